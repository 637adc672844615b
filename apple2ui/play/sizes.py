"""The sizes of field that the games offer. The command line checks its flags against these."""

from typing import NamedTuple

from apple2ui.engine.grid import Grid
from apple2ui.errors import InputError


class Sizes(NamedTuple):
    """The widths and heights that a screen has room for."""

    widths: range
    heights: range

    def has_room_for(self, grid: Grid) -> bool:
        """A given field may be smaller than any that is offered."""
        return grid.width <= self.widths[-1] and grid.height <= self.heights[-1]

    def require_room_for(self, grid: Grid) -> None:
        if not self.has_room_for(grid):
            raise InputError(
                f"too large: the board is {grid.width}x{grid.height}; "
                f"the limit is {self.widths[-1]}x{self.heights[-1]}"
            )


CUSTOM = Sizes(range(5, 37), range(5, 19))
"""For the games that need room for labels or menus around the field."""

_LARGEST_OPENING = 9


def custom_mines(width: int, height: int) -> range:
    return range(1, width * height - _LARGEST_OPENING)
