"""Reads boards and positions from text: typed, saved from a spreadsheet, posted or copied.

A board shows its mines, and a position covers them. A field here is either.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from apple2ui.engine.formats.dashes import with_dashes_covered
from apple2ui.engine.formats.lines import MOST_LINES, SIZE, LineKind, SourceLine, numbered_lines
from apple2ui.engine.formats.notation import LARGEST_SIDE, layout_from, playable, too_large
from apple2ui.engine.formats.squares import (
    COUNTER,
    COVERED,
    EMPTY,
    MARKED,
    MINES,
    NUMBERS,
    PLAIN_TILE,
    START,
    Rows,
    drawn_in,
    field_line,
    is_screen,
    rectangle,
    without_decoration,
)
from apple2ui.engine.grid import Counts, Grid, Squares
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.errors import InputError
from apple2ui.text import counted

_BOARD_LEGEND = "* for a mine, . for safe, S for the start"
_POSITION_LEGEND = ": for covered, # for marked, 1 to 8, and . or 0 for empty"

_MINE_FILE_HEADER = re.compile(r"(\d{1,9})X(\d{1,9})X(\d{1,9})")
_COUNTER_ROLLS_AT = 1000
_MOST_FIELDS = 1000
_WIDEST_WRITTEN = 2 * LARGEST_SIDE  # a ruler has more digits than columns
_FEWEST_SHAPE_SQUARES = 20


class SeenPosition(NamedTuple):
    """Holds a position read from a text, which need not say how many mines there are."""

    position: Position
    has_total: bool
    marked: Squares


def fields_in(text: str) -> Iterator[list[SourceLine]]:
    """Yield the lines of each field. Blank lines part two fields only if each has a start, S."""
    blocks = _blocks(with_dashes_covered(text))
    first_two = list(islice(blocks, 2))
    if len(first_two) == 2 and all(map(_has_start, first_two)):
        for count, block in enumerate(chain(first_two, blocks), 1):
            if count > _MOST_FIELDS:
                raise InputError(f"too large: the limit is {_MOST_FIELDS} fields in a file")
            if not _has_start(block):
                raise InputError(f"line {block[0].number}: of several fields, each needs an S")
            yield block
        return
    lines: list[SourceLine] = []
    for block in chain(first_two, blocks):
        lines += block
        _require_few(lines)
    if len(first_two) == 2 and _may_be_two(*first_two):
        raise InputError(
            f"line {first_two[1][0].number} may begin another field or go on with the first; "
            "remove the blank line above it, or give each field an S"
        )
    yield lines


def is_shape(lines: list[SourceLine]) -> bool:
    """Tell whether many squares are drawn as #, with no symbol of a board or a position."""
    drawn = drawn_in(lines)
    is_other = set(drawn) & set("*XM:?HF01")
    return drawn.count("#") >= _FEWEST_SHAPE_SQUARES and not is_other


def is_position(lines: list[SourceLine]) -> bool:
    """Tell a position from a board by most of its symbols, so that one stray cannot mislead."""
    drawn = drawn_in(without_decoration(_with_known_mines_marked(lines)))
    shown, hidden = (sum(map(drawn.count, kind)) for kind in (MINES + START, COVERED + MARKED))
    return hidden > shown or (not shown and any(digit in drawn for digit in NUMBERS))


def read_board(lines: list[SourceLine]) -> Layout:
    rows = rectangle(lines, MINES + EMPTY + NUMBERS + START + PLAIN_TILE, _BOARD_LEGEND)
    mines = [(number, mine) for mine in MINES for number, row in rows.items() if mine in row]
    for number, mine in mines:
        if mine != mines[0][1]:  # beside stars, an X is a slip or means something else
            raise InputError(
                f"line {number}: {mine!r} is not a square where {mines[0][1]!r} is a mine"
            )
    starts = [number for number, row in rows.items() for _ in range(row.count(START))]
    if len(starts) > 1:
        raise InputError(
            f"line {starts[1]}: a second S; a field has one start, and a blank line parts fields"
        )
    plain = [re.sub("[^*S]", ".", re.sub("[XM]", "*", row)) for row in rows.values()]
    layout = playable(layout_from(plain))
    if not layout.mines and not layout.start:
        raise InputError(f"line {min(rows)}: this is no field, since it has no mine and no S")
    _check_numbers(layout, rows)
    return layout


def read_position(lines: list[SourceLine], given_total: int | None) -> SeenPosition:
    """Read a position. Its marks count as covered squares, since they may be wrong."""
    lines = _with_known_mines_marked(lines)
    cells = rectangle(lines, COVERED + MARKED + EMPTY + NUMBERS, _POSITION_LEGEND)
    rows, drawn = list(cells.values()), set(drawn_in(without_decoration(lines)))
    if drawn >= {".", "0"} and not drawn & set(COVERED):
        rows = [row.replace(".", ":") for row in rows]
    elif not drawn & set(COVERED + MARKED):
        raise InputError(f"line {min(cells)}: no square is covered; use {_POSITION_LEGEND}")
    grid, numbers = Grid(len(rows[0]), len(rows)), Counts()
    for digit in NUMBERS:
        numbers = numbers.including(grid.find(rows, digit), int(digit))
    total = _total(lines, rows, given_total)
    opened = grid.squares & ~grid.find(rows, COVERED + MARKED)
    position = Position(grid, opened, numbers, total or 0)
    return SeenPosition(position, total is not None, grid.find(rows, MARKED))


def _with_known_mines_marked(lines: list[SourceLine]) -> list[SourceLine]:
    """Turn each * among numbers and covered squares into a mark: the player found that mine."""
    drawn = set(drawn_in(without_decoration(lines)))
    if START in drawn or is_screen(lines) or not (drawn & set(NUMBERS) and drawn & set(":?H")):
        return lines
    return [
        line._replace(text=line.text.replace("*", "#")) if line.kind is LineKind.ROW else line
        for line in lines
    ]


def _blocks(text: str) -> Iterator[list[SourceLine]]:
    """Split the text at each gap that follows a row, so that a title stays with its field."""
    block: list[SourceLine] = []
    gap_at = 0
    for number, written in numbered_lines(text):
        line = field_line(number, written)
        if line.kind is LineKind.ROW and line.squares and gap_at:
            yield block[:gap_at]
            block, gap_at = block[gap_at:], 0
        if line.kind is LineKind.ROW and len(line.squares) > _WIDEST_WRITTEN:
            raise too_large(f"has {len(line.squares)} squares in line {number}")
        block.append(line)
        if line.kind in (LineKind.BLANK, LineKind.FENCE) and not gap_at:
            drawn = drawn_in(block)
            gap_at = len(block) if drawn and not SIZE.fullmatch(drawn) else 0
        _require_few(block)
    yield block


def _require_few(lines: list[SourceLine]) -> None:
    if len(lines) > MOST_LINES:
        raise too_large(f"has over {MOST_LINES} lines")


def _has_start(block: list[SourceLine]) -> bool:
    return START in drawn_in(block)


def _may_be_two(*blocks: list[SourceLine]) -> bool:
    """Tell whether each block could be a field by itself. One start shows that they are one."""
    fields = [
        [line for line in block if line.kind is LineKind.ROW and line.squares] for block in blocks
    ]
    has_several_rows = all(len(rows) > 1 for rows in fields)
    return has_several_rows and not any(map(_has_start, blocks))


def _check_numbers(layout: Layout, rows: Rows) -> None:
    """Refuse a solved board whose numbers are wrong. If 0 is the only digit, it just means safe."""
    grid, picture = layout.grid, list(rows.values())
    if not grid.find(picture, NUMBERS):
        return
    for square in grid.members(grid.find(picture, "0" + NUMBERS)):
        written, mines = picture[square.row][square.column], layout.numbers.at(grid.only(square))
        if int(written) != mines:
            # Too many suggests a position, whose covered squares were taken for mines.
            mine = next((symbol.lower() for symbol in MINES if symbol in "".join(picture)), "")
            cure = f"; {mine} is a mine here, and : a covered square" * (mines > int(written))
            raise InputError(
                f"line {list(rows)[square.row]}: the {written} at {square} "
                f"touches {counted(mines, 'mine')}{cure}"
            )


def _total(lines: list[SourceLine], rows: list[str], given: int | None) -> int | None:
    """Find the total of mines: from the user, a game's counter, or JSMinesweeper's first line."""
    for line in lines:
        if (counter := COUNTER.fullmatch(line.text)) and given is None:
            return (int(counter[1]) + "".join(rows).count("#")) % _COUNTER_ROLLS_AT
        if (header := _MINE_FILE_HEADER.fullmatch(line.squares)) and set("HF") & set("".join(rows)):
            width, height, stated = map(int, header.groups())
            if (width, height) != (len(rows[0]), len(rows)):
                raise InputError(
                    f"line {line.number} says {width}x{height}, but the rows are "
                    f"{len(rows[0])}x{len(rows)}; the file may be truncated"
                )
            if given not in (None, stated):
                raise InputError(
                    f"line {line.number} says {counted(stated, 'mine')}, but --mines says {given}"
                )
            return stated
    return given
