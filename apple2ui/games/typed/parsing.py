"""What the player types: squares such as B8, and the size of a custom field."""

import re
from string import ascii_uppercase

from apple2ui.engine.grid import Grid, Square
from apple2ui.play import sizes


class TypingError(ValueError):
    """A line that is refused. The message is the reason, and fits on one line of the screen."""


def square_name(square: Square) -> str:
    return f"{ascii_uppercase[square.row]}{square.column + 1}"


def read_square(text: str, grid: Grid) -> Square:
    found = re.fullmatch(r"([A-Z])[ ,]*([0-9]+)|([0-9]+)[ ,]*([A-Z])", text.strip().upper())
    if not found:
        raise TypingError("TYPE A ROW AND A COLUMN, SUCH AS B3")
    square = Square(int(found[2] or found[3]) - 1, ascii_uppercase.index(found[1] or found[4]))
    if square.row >= grid.height:
        raise TypingError(f"THE ROWS GO FROM A TO {ascii_uppercase[grid.height - 1]}")
    if not 0 <= square.column < grid.width:
        raise TypingError(f"THE COLUMNS GO FROM 1 TO {grid.width}")
    return square


def read_size(text: str) -> tuple[int, int, int]:
    """Columns, rows and mines."""
    found = re.fullmatch(r"([0-9]+)[ ,X]+([0-9]+)[ ,]+([0-9]+)", text.strip().upper())
    if not found:
        raise TypingError("TYPE THREE NUMBERS, SUCH AS 20 12 40")
    width, height, mines = map(int, found.groups())
    _check("COLUMNS", width, sizes.CUSTOM.widths)
    _check("ROWS", height, sizes.CUSTOM.heights)
    _check("BOMBS", mines, sizes.custom_mines(width, height))
    return width, height, mines


def _check(what: str, value: int, allowed: range) -> None:
    if value not in allowed:
        raise TypingError(f"{what} MUST BE FROM {allowed[0]} TO {allowed[-1]}")
