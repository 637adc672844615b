"""Fields and positions as text: a row a line, a character a square."""

import re
from itertools import islice

from apple2ui.engine.grid import Counts, Grid
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.errors import InputError
from apple2ui.text import counted

LARGEST_SIDE = 100
_MOST_LINES = 1000
_BOARD_SYMBOLS = "*.S"
_POSITION_SYMBOLS = ":#.012345678"
_SEPARATORS = re.compile(r"[\s,;\u200b]+")
_WORD = re.compile(r"[^\W\d_]{3}")

Lines = list[tuple[int, str]]
"""Each with its number in the file, for error messages."""


def write_layout(layout: Layout) -> str:
    """`*` a mine, `.` safe, `S` the start, `O` already open, and a space where no square is."""
    grid = layout.grid
    start = grid.only(layout.start) if layout.start else 0
    # Mines go on last, because a risky first move can start on one.
    layers = [(grid.squares, "."), (start, "S"), (layout.opened, "O"), (layout.mines, "*")]
    return "\n".join(grid.picture(layers))


def layout_from(rows: list[str]) -> Layout:
    """The reverse of `write_layout`, for rows that are known to be well formed."""
    grid = Grid.drawn(rows, "*.SO")
    start = grid.find(rows, "S")
    return Layout(
        grid, grid.find(rows, "*"), grid.square(start) if start else None, grid.find(rows, "O")
    )


def read_board(text: str) -> Layout:
    lines = read_rows(numbered(text), _BOARD_SYMBOLS, "* for a mine, . for safe, S for the start")
    starts = [number for number, row in lines for symbol in row if symbol == "S"]
    if len(starts) > 1:
        raise InputError(f"line {starts[1]}: a second S; a file holds one board with one start")
    return playable(layout_from([row for _, row in lines]))


def playable(layout: Layout) -> Layout:
    if not layout.safe:
        raise InputError("the board is all mines; it needs at least one safe square")
    return layout


def is_position(text: str) -> bool:
    """Whether the rows are written in a position's symbols rather than a board's."""
    rows = "".join(line for _, line in numbered(text) if not _WORD.search(line))
    return sum(map(rows.count, ":#12345678")) > sum(map(rows.count, "*Ss")) and (
        "*" not in rows or ":" in rows or "#" in rows
    )


def read_position(text: str, mine_count: int) -> Position:
    """Marks are read as covered squares, since they may be wrong."""
    legend = ": for covered, # for marked, 1 to 8, and . or 0 for empty"
    rows = [row for _, row in read_rows(numbered(text), _POSITION_SYMBOLS, legend)]
    grid = Grid(len(rows[0]), len(rows))
    numbers = Counts()
    for number in range(1, 9):
        numbers = numbers.including(grid.find(rows, str(number)), number)
    return Position(grid, grid.squares & ~grid.find(rows, ":#"), numbers, mine_count)


def numbered(text: str) -> Lines:
    """The lines that are not blank."""
    lines = text.splitlines()
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    kept = list(islice(filled, _MOST_LINES + 1))
    if len(kept) > _MOST_LINES:
        raise too_large(f"has {len(lines)} lines")
    return kept


def read_rows(lines: Lines, symbols: str, legend: str) -> Lines:
    """A rectangle of the symbols, less any title lines and any spacing between squares."""
    # Word processors turn three full stops into one character.
    rows = [(n, _SEPARATORS.sub("", line).replace("\u2026", "...").upper()) for n, line in lines]
    rows = [(number, row) for number, row in rows if row]
    while len(rows) > 1 and _is_title(rows[0][1], rows[-1][1], symbols):
        del rows[0]
    if not rows:
        raise InputError(f"there are no rows; write a row a line, with {legend}")
    first_line, width = rows[0][0], len(rows[0][1])
    for number, row in rows:
        if len(row) > LARGEST_SIDE or len(rows) > LARGEST_SIDE:
            raise too_large(f"is {len(row)}x{len(rows)}")
        if strays := [symbol for symbol in row if symbol not in symbols]:
            raise InputError(f"line {number}: {strays[0]!r} is not a square; use {legend}")
        if len(row) != width:
            raise InputError(
                f"line {number} has {counted(len(row), 'square')}, but line {first_line} has "
                f"{width}; every row must be the same length"
            )
    return rows


def too_large(how: str) -> InputError:
    return InputError(f"too large: the board {how}; the limit is {LARGEST_SIDE}x{LARGEST_SIDE}")


def _is_title(row: str, last_row: str, symbols: str) -> bool:
    """A row with a slip in it is not a title: skipping it would silently change the board."""
    strays = [symbol for symbol in row if symbol not in symbols]
    if len(row) == len(last_row):
        return len(set(filter(str.isalpha, strays))) >= 3 or set(row) <= set("-=_~")
    return bool(strays) and (len(strays) * 2 > len(row) or bool(_WORD.search(row)))
