"""Sorts each line of a text that a person wrote into a title, a ruler, a fence or a row.

A line that might be a row is never dropped, since that would change the field. It is kept, and
then either read, or refused in an error that gives its line number.

A ruler numbers the columns. A fence is markdown's, or a line drawn across the page. A note is some
words after a row, and a slip is a mistyped square.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise
from string import ascii_uppercase
from typing import NamedTuple

from apple2ui.engine.formats.notation import too_large
from apple2ui.errors import InputError

_LINE = re.compile(r"(?!\Z)([^\r\n]*)\r?\n?")
_LONGEST_LINE, MOST_LINES = 2000, 1000
_SPACING = re.compile(r"[\s,;]+")
_FENCE = re.compile(r"\s*(`{3,}|~~~)[a-z]*\s*|([+:\s]*+[-=_~\u2500-\u257f]){3,}+[+:\s]*")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_LETTERS_APART = re.compile(rf"(?<!\S){_LETTERS.pattern}")
SIZE = re.compile(r"\d+(X\d+){1,2}")
_SIZE_OR_DATE = re.compile(r"(?<![^\s(*])\d+(( ?[xX\u00d7] ?\d+){1,2}|([-/]\d+){2})(?![^\s,:/)*])")
_NOTE_SIGN = re.compile(r"//|<-|\u2190")
_BEFORE_A_NOTE = re.compile(r"(?<=[\s,;])(#+|--?|[(\[\u2013\u2014])? ?([aAI] )?$")
# What may begin a title, though it is all squares: a bullet, a heading's marks, a number or a time.
_ORNAMENT = re.compile(r".?.?|\*{3,6}|\*\*\d+\*\*|#{1,6}(\d\d?\.?)?|\.\.\.|\d{1,4}\W?|\d\d?:\d\d")
_ROW_LABEL = re.compile(r"\s*(\d{1,3}|[A-Za-z])[ ,;\t]")


class LineKind(Enum):
    """Says what a line is."""

    BLANK = auto()
    FENCE = auto()  # markdown's, or a rule drawn across the page
    TITLE = auto()
    RULER = auto()  # it numbers the columns
    ROW = auto()


class SourceLine(NamedTuple):
    """Holds a line and its place in the file. A row's text stops short of any note after it."""

    number: int
    kind: LineKind
    text: str
    note: str = ""
    is_framed: bool = False
    """Whether the row stood between two bars, which show where it begins and ends."""

    @property
    def squares(self) -> str:
        return squeezed(self.text)


def squeezed(text: str) -> str:
    """Return the text in capitals, with nothing between the squares."""
    return _SPACING.sub("", text).upper()


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines one at a time, so that a reader pays only for those it wants."""
    for number, match in enumerate(_LINE.finditer(text), 1):
        if len(line := match[1]) > _LONGEST_LINE:
            raise too_large(f"has {len(line)} characters in line {number}")
        # Word processors rewrite spaces and dots.
        yield number, line.replace("\xa0", " ").replace("\u2026", "...")


def classed(number: int, text: str, symbols: str) -> SourceLine:
    """Decide what a line is, seen by itself, where squares are written with those symbols."""
    if not text.strip(" "):
        return SourceLine(number, LineKind.BLANK, text)
    is_all_squares = not squeezed(text).strip(symbols)
    if not is_all_squares and _FENCE.fullmatch(text):
        return SourceLine(number, LineKind.FENCE, text)
    words_at = _first_word(text, symbols, is_all_squares=is_all_squares)
    sign = _NOTE_SIGN.search(text, 0, words_at)
    if words_at == len(text) and not sign:
        return SourceLine(number, LineKind.ROW, text)
    note = sign or _BEFORE_A_NOTE.search(text, 0, words_at)
    head = text[: note.start()] if note else ""
    squares = squeezed(head)
    is_marked_note = sign or text[len(head) :].startswith("#")
    is_ornament = _ORNAMENT.fullmatch(head.replace(" ", "").upper()) and not is_marked_note
    if not squares or squares.strip(symbols) or is_ornament:
        return SourceLine(number, LineKind.TITLE, text)
    return SourceLine(number, LineKind.ROW, head.rstrip(" "), text[len(head) :].strip())


def in_context(lines: Sequence[SourceLine], symbols: str) -> list[SourceLine]:
    """Use a whole field's lines to drop labels, find rulers and refuse doubtful titles."""
    lines = _without_row_labels(_with_size_as_title(lines))
    rows = _filled_rows(lines)
    for line in lines if rows else ():
        width = len(rows[len(rows) // 2].squares)
        if line.kind is LineKind.TITLE and may_hold_a_row(line.text, symbols, width):
            raise InputError(
                f"line {line.number} may be a title or a row, since part of it is as wide as "
                "one; remove it, mend its squares, or put // before its note"
            )
    rulers = {
        edge.number
        for edge, inner in zip(rows[:1] + rows[-1:], rows[1:2] + rows[-2:-1], strict=False)
        if not edge.is_framed and _counts_up_to(edge.squares) >= max(len(inner.squares), 2)
    }
    return [line._replace(kind=LineKind.RULER) if line.number in rulers else line for line in lines]


def may_hold_a_row(title: str, symbols: str, width: int) -> bool:
    """Tell whether a title begins with a row, perhaps with a slip, or ends with a labelled one."""
    first, *others = _SPACING.split(title.upper().strip())
    is_banner = others[-1:] == [first] and not first.isalnum()
    if is_banner or _SIZE_OR_DATE.match(title.strip("* ")) or first.startswith("["):
        return False
    for start in accumulate([first, *others]):
        slips = sum(symbol not in symbols for symbol in start)
        drawn = sum(symbol in symbols and not symbol.isalpha() for symbol in start)
        is_mostly_squares = (slips <= 1 and len(start) - slips > 1) or drawn > len(start) / 2
        if is_mostly_squares and len(start) in (width, width + min(slips, 1)):
            return True
    labelled = squeezed(title.partition(": ")[2])
    return any(
        len(part) == width and not part.strip(symbols) and not re.fullmatch(r"\w+([.:]\d+)?", part)
        for part in (first[:width], labelled)
    )


def rows_in(lines: Sequence[SourceLine]) -> list[SourceLine]:
    """Return the rows, and refuse a title or a markdown fence that comes between them."""
    rows = [line for line in lines if line.kind is LineKind.ROW]
    for line in lines if rows else ():
        is_break = line.kind is LineKind.TITLE or line.text.lstrip().startswith("```")
        if is_break and rows[0].number < line.number < rows[-1].number:
            raise InputError(f"line {line.number} is no row, but lies between two rows")
    return rows


def _filled_rows(lines: Sequence[SourceLine]) -> list[SourceLine]:
    return [line for line in lines if line.kind is LineKind.ROW and line.squares]


def _is_word(letters: str, symbols: str) -> bool:
    """Tell a word from a run of squares, which may have a slip in it."""
    capitals = letters.upper()
    if letters.istitle() and len(letters) > 2:
        return True
    is_run = len(set(capitals)) == 1 or re.search(r"(.)\1\1", capitals)
    return not is_run and bool(capitals.strip(symbols))


def _first_word(text: str, symbols: str, *, is_all_squares: bool) -> int:
    """Find where the first word begins, or else return the line's length.

    In a line that is all squares, a word must begin the line or follow a space.
    """
    runs = (_LETTERS_APART if is_all_squares else _LETTERS).finditer(text)
    words = (found for found in runs if _is_word(found[0], symbols))
    firsts = (next(words, None), None if is_all_squares else _SIZE_OR_DATE.search(text))
    return min((found.start() for found in firsts if found), default=len(text))


def _counts_up_to(labels: str) -> int:
    """Count the columns that these labels name in order, or return 0.

    Such a line cannot be a row, because no mines fit rising numbers along an edge.
    """
    if ascii_uppercase.startswith(labels):
        return len(labels)
    for first in (0, 1):
        numbers = [str(first + column) for column in range(len(labels))]
        for spelled in (numbers, [number[-1] for number in numbers]):
            if labels in (beginnings := list(accumulate(spelled))):
                return beginnings.index(labels) + 1
    return 0


def _with_size_as_title(lines: Sequence[SourceLine]) -> Sequence[SourceLine]:
    """Make a title of a first row such as 3X2, unless it fits a solved board whose mines are X."""
    rows = _filled_rows(lines)
    if len(rows) < 2 or not SIZE.fullmatch(rows[0].squares):
        return lines
    first, *others = rows
    width = len(others[-1].squares)
    if len(first.squares) == width and not first.squares.startswith(f"{width}X{len(others)}"):
        return lines
    return [line._replace(kind=LineKind.TITLE) if line is first else line for line in lines]


def _without_row_labels(lines: Sequence[SourceLine]) -> list[SourceLine]:
    """Remove the numbers or letters that label the rows in order, at the left or at both ends."""
    rows = _filled_rows(lines)
    lettered = [row for row in rows if row.squares.strip("0123456789.!")]
    for candidates, first in ((rows, ""), (rows[1:], ""), (lettered, "A")):
        labels = {r.number: None if r.is_framed else _ROW_LABEL.match(r.text) for r in candidates}
        names = [found[1].upper() if found else "?" for found in labels.values()]
        if len(names) > 1 and _are_in_order(names, first):
            return [_unlabelled(line, labels, is_lettered=bool(first)) for line in lines]
    return list(lines)


def _are_in_order(names: list[str], first_letter: str) -> bool:
    if first_letter:
        return names == list(ascii_uppercase[: len(names)])
    numbers = [int(name) if name.isdecimal() else -1 for name in names]
    return numbers[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(numbers))


def _unlabelled(
    line: SourceLine, labels: dict[int, re.Match[str] | None], *, is_lettered: bool
) -> SourceLine:
    if not (label := labels.get(line.number)):
        # Above lettered rows the columns' numbers may take any form, even two lines.
        return (
            line._replace(kind=LineKind.RULER)
            if is_lettered and line.kind is LineKind.ROW
            else line
        )
    text = line.text[label.end() :]
    return line._replace(text=text.rstrip().removesuffix(f" {label[1]}") if is_lettered else text)
