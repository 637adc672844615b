"""Positions as text: in our own symbols, as JSMinesweeper saves them, or as our screen shows."""

import re

from apple2ui.engine.formats.blanks import blank_beside_covered, drawn_rows, framed_rows
from apple2ui.engine.formats.lines import MOST_LINES, WORD, Lines, kept_lines, squares_in, squeezed
from apple2ui.engine.formats.rows import bare_rows, read_rows, rectangle, unspaced
from apple2ui.engine.formats.screens import is_screen, read_screen
from apple2ui.engine.formats.sheets import sheet_rows, unquoted
from apple2ui.engine.formats.text_boards import BOARD_SYMBOLS
from apple2ui.engine.grid import Counts, Grid
from apple2ui.engine.position import Position
from apple2ui.errors import InputError
from apple2ui.text import counted

_SYMBOLS = ":#.012345678"
_LEGEND = ": for covered, # for marked, 1 to 8, and . or 0 for empty"
_MINE_FILE_SYMBOLS = "HF?012345678"
_MINE_FILE_LEGEND = "H for covered, F for marked, 0 to 8, and ? for an exposed mine"
_MINE_FILE_HEADER = re.compile(r"(\d{1,9})X(\d{1,9})X(\d{1,9})")
_COVERED = ":#HF?"
_TELLING_CHARACTERS = 100_000


def is_position(text: str) -> bool:
    """Whether the rows are written in a position's symbols rather than a board's."""
    if is_screen(text):
        return True
    start = [line for line in text[:_TELLING_CHARACTERS].splitlines() if line.strip()][:MOST_LINES]
    if _mine_file_header(list(enumerate(start))):
        return True
    as_position = any(squares_in(line, _SYMBOLS).strip(".0") for line in start)
    as_board = any(squares_in(line, BOARD_SYMBOLS).strip(".") for line in start)
    if as_position != as_board:
        return as_position
    rows = "".join(line for line in start if not WORD.search(line.upper().replace("X", "*")))
    return sum(map(rows.count, ":#12345678")) > sum(map(rows.count, "*SsXxMm")) and (
        "*" not in rows or ":" in rows or "#" in rows
    )


def read_position(text: str, mine_count: int | None) -> Position:
    """`mine_count` is the total that the user gave, if any."""
    if screen := read_screen(text):
        rows = rectangle(screen.rows, _SYMBOLS, _LEGEND)
        return _position(rows, screen.mine_count if mine_count is None else mine_count)
    lines = unquoted(kept_lines(text))
    if header := _mine_file_header(lines):
        return _read_mine_file(lines, *header, mine_count)
    rows = _own_rows(lines)
    if mine_count is None:
        raise InputError("this is a position; give its total of mines with --mines N")
    return _position(rows, mine_count)


def _own_rows(lines: Lines) -> Lines:
    if framed := dict(framed_rows(lines)):
        for number, line in lines:
            if line.lstrip().startswith("!") and number not in framed:
                raise InputError(f"line {number}: a row in a frame must end with its side")
        # Any row outside the frame stays, with dots for blanks, to be read or refused.
        inside = [(n, framed[n].replace(" ", ".") if n in framed else line) for n, line in lines]
        unruled = [(number, line) for number, line in inside if line.strip("+- ")]
        return read_rows(unruled, _SYMBOLS, _LEGEND)
    if rows := sheet_rows(lines, _SYMBOLS):
        rectangle(rows, _SYMBOLS + " ", _LEGEND)
        if doubtful := blank_beside_covered(rows):
            raise InputError(
                f"line {doubtful}: an empty cell may be covered or open; use {_LEGEND}"
            )
        return rows
    bare = bare_rows(lines, _SYMBOLS)
    return rectangle(drawn_rows(bare) or unspaced(bare), _SYMBOLS + " ", _LEGEND)


def _mine_file_header(lines: Lines) -> tuple[int, re.Match[str]] | None:
    """A size above rows in other symbols is only a title."""
    for index, (_, line) in enumerate(lines):
        if header := _MINE_FILE_HEADER.fullmatch(squeezed(line)):
            rest = [line for _, line in lines[index + 1 :] if line.strip()]
            is_mine_file = not rest or any(
                squares_in(line, _MINE_FILE_SYMBOLS).strip("012345678") for line in rest
            )
            return (index, header) if is_mine_file else None
    return None


def _read_mine_file(lines: Lines, at: int, header: re.Match[str], given: int | None) -> Position:
    number = lines[at][0]
    width, height, stated = map(int, header.groups())
    rows = read_rows(lines[:at] + lines[at + 1 :], _MINE_FILE_SYMBOLS, _MINE_FILE_LEGEND)
    if (len(rows[0][1]), len(rows)) != (width, height):
        raise InputError(
            f"line {number} says {width}x{height}, but the rows are "
            f"{len(rows[0][1])}x{len(rows)}; the file may be truncated"
        )
    if given not in (None, stated):
        raise InputError(f"line {number} says {counted(stated, 'mine')}, but --mines says {given}")
    return _position(rows, stated)


def _position(lines: Lines, mine_count: int) -> Position:
    """Marks are read as covered squares, since they may be wrong."""
    rows = [row for _, row in lines]
    grid = Grid(len(rows[0]), len(rows))
    numbers = Counts()
    for number in range(1, 9):
        numbers = numbers.including(grid.find(rows, str(number)), number)
    return Position(grid, grid.squares & ~grid.find(rows, _COVERED), numbers, mine_count)
