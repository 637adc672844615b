"""The one pass over a text that a person wrote: each line is a title, a ruler, a fence or a row.

A line that might be a row is never dropped, since that would change the field. It is kept, and
then read or refused by its number.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from io import StringIO
from itertools import accumulate, pairwise
from string import ascii_uppercase
from typing import NamedTuple

from apple2ui.engine.formats.notation import too_large
from apple2ui.errors import InputError

_LONGEST_LINE = 2000
_SPACING = re.compile(r"[\s,;]+")
_FENCE = re.compile(r"\s*(`{3,}|~~~)[a-z]*\s*|([+\s]*+[-=_~]){3,}+[+\s]*")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_SIZE_OR_DATE = re.compile(r"(?<![^\s(])\d+(( ?[xX\u00d7] ?\d+){1,2}|([-/]\d+){2})(?![^\s,:)])")
_NOTE_SIGN = re.compile(r"//|<-|\u2190")
_BEFORE_A_NOTE = re.compile(r"(?<=[\s,;])(#+|--?|[(\[\u2013\u2014])? ?([aAI] )?$")
# What may stand before a title's first word: a bullet, a heading's marks, a number or an initial.
_ORNAMENT = re.compile(r"(\*{0,6}|#{0,6}(\d\d?\.)?|\.\.\.|\d{1,4}\W?|[^\w*#.:?]+)([A-Z]=?)?")
_ROW_LABEL = re.compile(r"\s*(\d{1,3}|[A-Za-z])[ ,;\t]")


class Kind(Enum):
    """What a line is."""

    BLANK = auto()
    FENCE = auto()  # markdown's, or a rule drawn across the page
    TITLE = auto()
    RULER = auto()  # it numbers the columns
    ROW = auto()


class Line(NamedTuple):
    """A line and its place in the file. A row's text stops short of any note after it."""

    number: int
    kind: Kind
    text: str
    note: str = ""

    @property
    def squares(self) -> str:
        return squeezed(self.text)


def squeezed(text: str) -> str:
    """In capitals, with nothing between the squares."""
    return _SPACING.sub("", text).upper()


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """One at a time, so that a reader pays only for those that it wants."""
    for number, line in enumerate(StringIO(text, newline=None), 1):
        if len(line) > _LONGEST_LINE + 1:
            raise too_large(f"has {len(line.rstrip(chr(10)))} characters in line {number}")
        # Word processors rewrite spaces and dots.
        yield number, line.rstrip("\n").replace("\xa0", " ").replace("\u2026", "...")


def classed(number: int, text: str, symbols: str) -> Line:
    """What a line is by itself, where the squares are written with those symbols."""
    if not text.strip(" "):
        return Line(number, Kind.BLANK, text)
    if not squeezed(text).strip(symbols) and not _SIZE_OR_DATE.search(text):
        if not any(_is_word(letters, symbols) for letters in _LETTERS.findall(text)):
            return Line(number, Kind.ROW, text)
    elif _FENCE.fullmatch(text):
        return Line(number, Kind.FENCE, text)
    words_at = _first_word(text, symbols)
    sign = _NOTE_SIGN.search(text, 0, words_at)
    if sign and text[: sign.start()].strip():
        return Line(number, Kind.ROW, text[: sign.start()].rstrip(" "), text[sign.start() :])
    if words_at == len(text):
        return Line(number, Kind.ROW, text)
    if _ORNAMENT.fullmatch(squeezed(text[:words_at])):
        return Line(number, Kind.TITLE, text)
    if not (gap := _BEFORE_A_NOTE.search(text, 0, words_at)):
        return Line(number, Kind.ROW, text)
    return Line(number, Kind.ROW, text[: gap.start()].rstrip(" "), text[gap.start() :].strip())


def in_context(lines: Sequence[Line], symbols: str) -> list[Line]:
    """One field's lines, with what only its rows can show: labels, rulers, and false titles."""
    lines = _without_row_labels(lines)
    rows = [line for line in lines if line.kind is Kind.ROW and line.squares]
    if not rows:
        return list(lines)
    width = len(rows[len(rows) // 2].squares)
    rulers = {
        edge.number
        for edge, inner in ((rows[0], rows[1:2]), (rows[-1], rows[-2:-1]))
        if inner and _counts_up_to(edge.squares) >= max(len(inner[0].squares), 2)
    }
    settled = []
    for line in lines:
        if line.number in rulers:
            line = line._replace(kind=Kind.RULER)
        elif line.kind is Kind.TITLE and _is_row_like_a_size(line, symbols, width):
            line = line._replace(kind=Kind.ROW)
        elif line.kind is Kind.TITLE and _may_hold_a_row(line.text, symbols, width):
            raise InputError(
                f"line {line.number} may be a title or a row, since part of it is as wide as "
                "one; remove it, mend its squares, or put // before its note"
            )
        settled.append(line)
    return settled


def rows_in(lines: Sequence[Line]) -> list[Line]:
    """The rows, which no title or markdown fence may come between."""
    rows = [line for line in lines if line.kind is Kind.ROW]
    for line in lines if rows else ():
        is_break = line.kind is Kind.TITLE or line.text.lstrip().startswith("```")
        if is_break and rows[0].number < line.number < rows[-1].number:
            raise InputError(f"line {line.number} is no row, but lies between two rows")
    return rows


def _is_word(letters: str, symbols: str) -> bool:
    """As against a run of squares, perhaps with a slip in it."""
    capitals = letters.upper()
    if len(set(capitals)) == 1 or re.search(r"(.)\1\1", capitals):
        return False
    return bool(capitals.strip(symbols)) or (letters.istitle() and len(set(capitals)) > 2)


def _first_word(text: str, symbols: str) -> int:
    """Where it begins, or the line's length. A size or a date counts as one."""
    words = (found for found in _LETTERS.finditer(text) if _is_word(found[0], symbols))
    firsts = (next(words, None), _SIZE_OR_DATE.search(text))
    return min((found.start() for found in firsts if found), default=len(text))


def _counts_up_to(digits: str) -> int:
    """How many columns these number, from 0 or 1. No mines fit rising numbers along an edge."""
    for first in (0, 1):
        numbers = [str(first + column) for column in range(len(digits))]
        for spelled in (numbers, [number[-1] for number in numbers]):
            if digits in (beginnings := list(accumulate(spelled))):
                return beginnings.index(digits) + 1
    return 0


def _without_row_labels(lines: Sequence[Line]) -> list[Line]:
    """Rows may be numbered or lettered in order, at the left or at both ends."""
    rows = [line for line in lines if line.kind is Kind.ROW and line.squares]
    lettered = [row for row in rows if row.squares.strip("0123456789.!")]
    for candidates, first in ((rows, ""), (rows[1:], ""), (lettered, "A")):
        labels = {row.number: _ROW_LABEL.match(row.text) for row in candidates}
        names = [found[1].upper() if found else "?" for found in labels.values()]
        if len(names) > 1 and _are_in_order(names, first):
            return [_unlabelled(line, labels, is_lettered=bool(first)) for line in lines]
    return list(lines)


def _are_in_order(names: list[str], first_letter: str) -> bool:
    if first_letter:
        return names == list(ascii_uppercase[: len(names)])
    numbers = [int(name) if name.isdecimal() else -1 for name in names]
    return numbers[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(numbers))


def _unlabelled(line: Line, labels: dict[int, re.Match[str] | None], *, is_lettered: bool) -> Line:
    if not (label := labels.get(line.number)):
        # Above lettered rows the columns' numbers may take any form, even two lines.
        return line._replace(kind=Kind.RULER) if is_lettered and line.kind is Kind.ROW else line
    text = line.text[label.end() :]
    return line._replace(text=text.rstrip().removesuffix(f" {label[1]}") if is_lettered else text)


def _is_row_like_a_size(line: Line, symbols: str, width: int) -> bool:
    """A solved board whose mines are X can have a row such as 1X1."""
    fits = len(line.squares) == width and not line.squares.strip(symbols)
    return fits and not line.squares.startswith(f"{width}X")


def _may_hold_a_row(title: str, symbols: str, width: int) -> bool:
    """Whether it begins with a row that has at most one slip, or ends with a labelled one."""
    first, *others = _SPACING.split(title.upper().strip())
    if _SIZE_OR_DATE.match(first) or (others and others[-1] == first and not first.isalnum()):
        return False  # a size, or a banner with the same ornament at both ends
    for start in accumulate([first, *others]):
        slips = sum(symbol not in symbols for symbol in start)
        if slips <= 1 and len(start) in (width, width + slips) and len(start) > 2 * slips:
            return True
    end = squeezed(title.partition(": ")[2])
    is_figure = re.fullmatch(r"\w+([.:]\d+)?", end)
    return len(end) == width and not end.strip(symbols) and not is_figure
