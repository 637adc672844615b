"""Writes and reads fields in our own notation: a line for each row, a character for each square."""

from apple2ui.engine.grid import Grid
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError

LARGEST_SIDE = 100


def write_layout(layout: Layout) -> str:
    """Write a field as text: `*` a mine, `.` safe, `S` the start, `O` open, a space no square."""
    grid = layout.grid
    start = grid.only(layout.start) if layout.start else 0
    # Mines go on last, because a risky first move can start on one.
    layers = [(grid.squares, "."), (start, "S"), (layout.opened, "O"), (layout.mines, "*")]
    return "\n".join(grid.picture(layers))


def layout_from(rows: list[str]) -> Layout:
    """Read what `write_layout` writes. The rows must be known to be well formed."""
    grid = Grid.drawn(rows, "*.SO")
    start = grid.find(rows, "S")
    return Layout(
        grid, grid.find(rows, "*"), grid.square(start) if start else None, grid.find(rows, "O")
    )


def too_large(how: str) -> InputError:
    return InputError(f"too large: the board {how}; the limit is {LARGEST_SIDE}x{LARGEST_SIDE}")


def playable(layout: Layout) -> Layout:
    """Return the layout as it is, or refuse it if it has no safe square."""
    if not layout.safe:
        raise InputError("the board is all mines; it needs at least one safe square")
    return layout
