"""Reads the fields in a text that a person has written or saved."""

from apple2ui.engine.formats.lines import (
    MOST_LINES,
    Lines,
    kept_lines,
    squares_in,
    too_large,
)
from apple2ui.engine.formats.notation import LARGEST_SIDE, layout_from
from apple2ui.engine.formats.rows import bare_rows, rectangle, unspaced
from apple2ui.engine.formats.sheets import EMPTY_CELL, sheet_rows, unquoted
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError

BOARD_SYMBOLS = "*XM.S"
_MINES = "*XM"
_LEGEND = "* for a mine, . for safe, S for the start"
_MOST_FIELDS = 1000
_SHORTEST_LIKELY_FIELD = 3


def playable(layout: Layout) -> Layout:
    if not layout.safe:
        raise InputError("the board is all mines; it needs at least one safe square")
    return layout


def read_boards(text: str) -> list[Layout]:
    """One field, or several with blank lines between them."""
    lines = unquoted(kept_lines(text, _MOST_FIELDS * (LARGEST_SIDE + 1)))
    blocks = _blocks(lines)
    if not _are_several_fields(blocks):
        return [_read_field(lines)]
    return [_read_field(block) for block in blocks]


def _blocks(lines: Lines) -> list[Lines]:
    """Parted at each blank line that follows a row, so that a title stays with its field."""
    blocks: list[Lines] = [[]]
    previous, has_rows = 0, False
    for number, line in lines:
        if line.isspace() and "\t" not in line:
            continue
        if has_rows and number > previous + 1:
            blocks.append([])
            has_rows = False
        blocks[-1].append((number, line))
        previous, has_rows = number, has_rows or bool(squares_in(line, BOARD_SYMBOLS))
        if len(blocks[-1]) > MOST_LINES:
            raise too_large(f"has over {MOST_LINES} lines")
        if len(blocks) > _MOST_FIELDS + 1:
            raise _too_many_fields()
    if len(blocks) > 1 and not has_rows:
        blocks[-2:] = [blocks[-2] + blocks[-1]]
    if len(blocks) > _MOST_FIELDS:
        raise _too_many_fields()
    return blocks


def _too_many_fields() -> InputError:
    return InputError(f"too large: the limit is {_MOST_FIELDS} fields in a file")


def _are_several_fields(blocks: list[Lines]) -> bool:
    """Blank lines may also fall inside one field, so the starts decide."""
    if len(blocks) == 1:
        return False
    fields = [[row for _, line in b if (row := squares_in(line, BOARD_SYMBOLS))] for b in blocks]
    if all(any("S" in row for row in rows) for rows in fields):
        return True
    measures = {
        (len(rows[-1]), len(rows), sum(map("".join(rows).count, _MINES))) for rows in fields
    }
    if len(measures) == 1 and len(fields[0]) >= _SHORTEST_LIKELY_FIELD:
        raise InputError(
            f"line {blocks[1][0][0]} may begin another field or go on with the first; "
            "remove the blank line above it, or give each field an S"
        )
    return False


def _read_field(lines: Lines) -> Layout:
    if len(lines) > 2 * MOST_LINES:
        raise too_large(f"has {len(lines)} lines")
    if cells := sheet_rows(lines, BOARD_SYMBOLS):
        rows = [(number, row.replace(EMPTY_CELL, ".")) for number, row in cells]
    else:
        bare = bare_rows(lines, BOARD_SYMBOLS)
        rows = rectangle(unspaced(bare), BOARD_SYMBOLS, _LEGEND)
        _refuse_blanks_for_safe_squares(bare)
    rectangle(rows, BOARD_SYMBOLS, _LEGEND)
    _require_one_symbol_for_mines(rows)
    starts = [number for number, row in rows for _ in range(row.count("S"))]
    if len(starts) > 1:
        raise InputError(
            f"line {starts[1]}: a second S; a field has one start, and a blank line parts fields"
        )
    return playable(layout_from([row.replace("X", "*").replace("M", "*") for _, row in rows]))


def _refuse_blanks_for_safe_squares(lines: Lines) -> None:
    """In a field with no dots, the spaces may be its safe squares."""
    if not any("." in line for _, line in lines):
        for number, line in lines:
            if " " in line and line.strip():
                raise InputError(f"line {number}: a space may be a square; use {_LEGEND}")


def _require_one_symbol_for_mines(rows: Lines) -> None:
    """Beside stars, an X is a slip or means something else."""
    used = [(number, mine) for mine in _MINES for number, row in rows if mine in row]
    for number, mine in used:
        if mine != used[0][1]:
            raise InputError(
                f"line {number}: {mine!r} is not a square where {used[0][1]!r} is a mine"
            )
