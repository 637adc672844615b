"""Positions drawn as the classic game draws them, with a blank for an empty square."""

from apple2ui.engine.formats.lines import MOST_LINES, Lines, squeezed, too_large
from apple2ui.engine.formats.notation import LARGEST_SIDE
from apple2ui.errors import InputError

_COVERED = frozenset(":#")
_WIDEST_DRAWING = 4 * LARGEST_SIDE  # room for indentation and spacing


def framed_rows(lines: Lines) -> Lines:
    """Whatever stands between the two sides of the classic game's frame."""
    stripped = ((number, line.strip()) for number, line in lines)
    return [(n, line[1:-1]) for n, line in stripped if len(line) > 2 and line[0] == line[-1] == "!"]


def drawn_rows(lines: Lines) -> Lines | None:
    """Rows of one length in which each blank is a square, or None if blanks are only spacing.

    An empty square opens its neighbours, so a blank beside a covered square is not one.
    """
    filled = [(number, line) for number, line in lines if squeezed(line)]
    if not filled or any(mark in line for _, line in filled for mark in ".0,;\t"):
        return None
    if (height := lines[-1][0] - lines[0][0] + 1) > MOST_LINES:
        raise too_large(f"has {height} lines")
    filled = [(number, line.replace("\xa0", " ")) for number, line in filled]
    if len({len(line) for _, line in filled}) > 1:
        filled = [(number, line.rstrip()) for number, line in filled]
    width = max(len(line) for _, line in filled)
    if width > _WIDEST_DRAWING:
        raise too_large(f"is {width} characters wide")
    drawn = {n: line for n, line in lines if line == " " * width} | dict(filled)
    with_gaps = [(n, drawn.get(n, "")) for n in range(min(drawn), max(drawn) + 1)]
    for choice in (with_gaps, filled):
        rows = _without_margins([(number, line.ljust(width)) for number, line in choice])
        if (doubtful := blank_beside_covered(rows)) is None:
            return rows
    if _is_evenly_spaced([line for _, line in filled]):
        return None
    raise InputError(
        f"line {doubtful}: a blank beside a covered square may be a square or a space; "
        "write . for each empty square"
    )


def blank_beside_covered(rows: Lines) -> int | None:
    """The number of the first line that has one."""
    for index, (number, row) in enumerate(rows):
        near = [other for _, other in rows[max(index - 1, 0) : index + 2]]
        for column in (at for at, symbol in enumerate(row) if symbol == " "):
            if any(_COVERED & set(other[max(column - 1, 0) : column + 2]) for other in near):
                return number
    return None


def _without_margins(rows: Lines) -> Lines:
    """Less the blanks on any side that has a covered square at its edge."""
    used = [index for index, (_, row) in enumerate(rows) if row.strip()]
    left = min(len(row) - len(row.lstrip()) for _, row in rows)
    right = max(len(row.rstrip()) for _, row in rows)
    columns = slice(
        left if any(row[left] in _COVERED for _, row in rows) else None,
        right if any(row[right - 1] in _COVERED for _, row in rows) else None,
    )
    top = used[0] if _COVERED & set(rows[used[0]][1]) else None
    bottom = used[-1] + 1 if _COVERED & set(rows[used[-1]][1]) else None
    return [(number, row[columns]) for number, row in rows[top:bottom]]


def _is_evenly_spaced(lines: list[str]) -> bool:
    patterns = {tuple(symbol.isspace() for symbol in line.rstrip()) for line in lines}
    return len(patterns) == 1
