"""Telling a title from a row. In doubt it is a row, since dropping one would change the field."""

import re

from apple2ui.engine.formats.lines import WORD, Lines, split_note, squares_in, squeezed
from apple2ui.errors import InputError

_BANNER = re.compile(r"(([*#])\2{0,99})(?!\2).*[^\W_].*(?<!\2)\1")
_BULLET = re.compile(r"\*{1,3}|#{1,6}(\d\d?\.)?|\.\.\.|[XM]|MS\.|\d{1,4}[.:]?|\d\d?:\d\d")
_SIZE_OR_DATE = re.compile(
    r"\s*(\d{1,3}( ?[x\u00d7] ?\d{1,4}){1,2}|\d{1,4}([-/]\d{1,4}){2})($|[\s,])", re.IGNORECASE
)
_LONGEST_BANNER = 200


def without_titles(lines: Lines, symbols: str) -> Lines:
    """Less the words above and below the rows, and any white lines beyond those words."""
    rows = [(not split_note(line)[1], squares_in(line, symbols)) for _, line in lines]
    plain = [row for bare, row in rows if row and bare] or [row for _, row in rows if row]
    if not plain:
        return lines
    width = len(plain[-1])
    below_titles = lines[_titles_end(lines, symbols, width) :]
    return below_titles[: len(below_titles) - _titles_end(below_titles[::-1], symbols, width)]


def _titles_end(lines: Lines, symbols: str, width: int) -> int:
    end = 0
    for index, (number, line) in enumerate(lines):
        if squeezed(line):
            if not _is_title(number, line, symbols, width):
                break
            end = index + 1
    return end


def _is_title(number: int, line: str, symbols: str, width: int) -> bool:
    head, note = split_note(line)
    start = squeezed(head)
    if _numbers_the_columns(start, width):
        return True
    may_be_a_slip = len(start) - width in (0, 1) and sum(s not in symbols for s in start) == 1
    if not may_be_a_slip and (_is_banner(line.strip()) or _SIZE_OR_DATE.match(line)):
        return True
    if note[:1].isalpha() and _BULLET.fullmatch(start) and squares_in(line, symbols):
        if len(start) == width or (start.isdigit() and line[0].isspace()):
            raise InputError(
                f"line {number} may be a title or a row with a note; "
                "remove it, or put // before the note"
            )
        return True
    if squares_in(line, symbols) or (may_be_a_slip and len(start) > 1):
        return False
    if _holds_a_row(line, symbols, width):
        return False
    if note and not note[0].isalpha() and any(symbol in symbols for symbol in start):
        return _reads_as_words(start, symbols, width)
    return _reads_as_words(squeezed(line), symbols, width)


def _numbers_the_columns(digits: str, width: int) -> bool:
    """No mines can fit such numbers along an edge, so it is never a row of a position."""
    counts = [[str(first + column) for column in range(width)] for first in (0, 1)]
    rulers = [*map("".join, counts), *("".join(n[-1] for n in count) for count in counts)]
    return width > 2 and digits in rulers


def _is_banner(line: str) -> bool:
    """Words between two like ornaments, as in `*** Mine ***`."""
    banner = len(line) <= _LONGEST_BANNER and _BANNER.fullmatch(line)
    if not banner:
        return False
    words = line.strip(banner[2] + " ")
    return bool(WORD.match(words) and words.upper().strip("SXM*. "))


def _holds_a_row(line: str, symbols: str, width: int) -> bool:
    """Most of a row before some words, or a whole row after them."""
    row = squeezed(split_note(line)[0])
    strays = [at for at, symbol in enumerate(row) if symbol not in symbols]
    start = row[: strays[1]] if len(strays) > 1 else row
    squares = "".join(symbol for symbol in start if symbol in symbols)
    if len(squares) > max(1, width // 2) and not squares.isalpha():
        return True
    ends = (squeezed(line.rpartition(" ")[2]), squeezed(line.partition(": ")[2]))
    return any(
        len(end) == width > 2 and not end.strip(symbols) and not end.isalnum() for end in ends
    )


def _reads_as_words(row: str, symbols: str, width: int) -> bool:
    strays = [symbol for symbol in row if symbol not in symbols]
    if len(row) == width:
        letters = {s for s in row if s.isalpha() and (s in strays or s in "XM")}
        return len(letters) >= 3 or not row.strip("-=_~")
    return len(strays) * 2 > len(row) or (len(strays) > 0 and bool(WORD.search(row)))
