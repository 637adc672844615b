"""Decides whether a text's - or _ are covered squares, or only draw rules and frames.

A rule here is a line drawn across the page. No line shows by itself which is meant, so the whole
text is looked at first.
"""

import re
from itertools import islice

from apple2ui.engine.formats.lines import MOST_LINES, LineKind, SourceLine, numbered_lines, squeezed
from apple2ui.engine.formats.squares import (
    EMPTY,
    NUMBERS,
    SYMBOLS,
    drawn_in,
    field_line,
    without_decoration,
)
from apple2ui.engine.grid import Grid
from apple2ui.errors import InputError

_DASHES, _COVERED, _MARKS = "-_", "?", "#F*"
_COVERED_OR_START = set(":?S")
_MINES_OR_SCENERY = set("#*XMH")
"""Beside a line of nothing but dashes, any of these shows a board, a shape or another cover."""
_NOT_IN_A_DASHED_POSITION = set("XMH+")
"""A board's mines, another spelling of a covered square, and the corner of a frame."""
_DATE = re.compile(r"\s*20\d\d-\d\d-\d\d")  # no row begins with a 2 beside a 0
_SLIP = 2  # a line of dashes this near to a row's width is kept, to be read or refused


def with_dashes_covered(text: str) -> str:
    """Give the text with ? for each dash that is a covered square."""
    readings = (_reading(text, dash) for dash in _DASHES if dash in text)
    return next(filter(None, readings), text)


def _reading(text: str, dash: str) -> str | None:
    """Rewrite the text if it is a position whose covered squares are that dash."""
    written: dict[int, str] = {}
    lines: list[SourceLine] = []
    for number, as_written in islice(numbered_lines(text), MOST_LINES + 1):
        dashless = field_line(number, as_written.replace(dash, "0"))
        if _is_all_squares(dashless) and set(dashless.squares) & _COVERED_OR_START:
            return None  # it covers its squares in another way, or is a board
        line = field_line(number, as_written)
        is_border = line.kind is LineKind.FENCE and squeezed(line.text).strip(dash)
        covered = field_line(number, as_written.replace(dash, _COVERED))
        is_row = covered.kind is LineKind.ROW and not is_border and not _DATE.match(as_written)
        written[number] = as_written
        lines.append(covered if is_row else line)
    rows = _dashed_rows(lines)
    if not rows:
        return None
    lines = [line for line in lines if line.number in rows or not _is_all_covered(line)]
    if not _is_position(lines):
        return None
    _require_no_underline(lines, written)
    return "\n".join(
        line.replace(dash, _COVERED) if number in rows else line for number, line in written.items()
    )


def _is_all_squares(line: SourceLine) -> bool:
    return line.kind is LineKind.ROW and not line.squares.strip(SYMBOLS)


def _is_all_covered(line: SourceLine) -> bool:
    return line.kind is LineKind.ROW and set(line.squares) == {_COVERED}


def _dashed_rows(lines: list[SourceLine]) -> set[int]:
    """Find the lines that have dashes and are shaped like the rows with numbers."""
    rows = [line for line in lines if line.kind is LineKind.ROW]
    numbered = [row for row in rows if set(row.squares) & set(NUMBERS)]
    if not numbered or set(drawn_in(numbered)) & set(_DASHES):
        return set()
    model = numbered[len(numbered) // 2]

    def is_rule(row: SourceLine) -> bool:
        is_unlike = abs(len(row.squares) - len(model.squares)) > _SLIP
        return _is_all_covered(row) and (is_unlike or row.is_framed != model.is_framed)

    return {row.number for row in rows if _COVERED in row.squares and not is_rule(row)}


def _is_position(lines: list[SourceLine]) -> bool:
    """Tell whether the dashes cannot be rules, empty squares or a shape's scenery."""
    rows = [row for row in lines if row.kind is LineKind.ROW and row.squares]
    drawn = set(drawn_in([row for row in rows if _is_all_squares(row)]))
    if all(_is_all_covered(row) for row in rows if _COVERED in row.squares):
        return not (drawn & _MINES_OR_SCENERY or drawn >= set(EMPTY))
    if "#" in drawn and not drawn & set("01"):
        return False
    picture = [row.squares for row in without_decoration(lines) if row.kind is LineKind.ROW]
    drawn = set("".join(picture))
    if not drawn & set(NUMBERS) or drawn & _NOT_IN_A_DASHED_POSITION:
        return False
    # The dashes might yet be a board's empty squares. They cannot be if the text spells those in
    # another way, or if one touches a mine, since that square would show a number.
    grid = Grid(max(map(len, picture)), len(picture))
    marks, dashes = grid.find(picture, _MARKS), grid.find(picture, _COVERED)
    return not marks or bool(drawn & set(EMPTY) or dashes & grid.around(marks))


def _require_no_underline(lines: list[SourceLine], written: dict[int, str]) -> None:
    """Refuse a line of dashes that may as well underline a title or the head of a table."""
    rows = [line for line in lines if line.kind is LineKind.ROW]
    titles = {line.number: line.text.strip() for line in lines if line.kind is LineKind.TITLE}
    for row in rows[:2]:
        title = titles.get(row.number - 1, "")
        is_under_title = row.text.strip() == _COVERED * len(title)
        is_under_head = row.number == rows[0].number + 1 and written[row.number].count("|") > 2
        if _is_all_covered(row) and (is_under_title or is_under_head):
            raise InputError(
                f"line {row.number} may be a rule or a row; write : for each covered square"
            )
