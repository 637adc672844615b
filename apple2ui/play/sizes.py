"""The sizes of field that the games offer. The command line checks its flags against these."""

from typing import NamedTuple

from apple2ui.engine.grid import Grid
from apple2ui.errors import InputError


class Sizes(NamedTuple):
    """The widths and heights that a screen has room for."""

    widths: range
    heights: range

    def require_room_for(self, grid: Grid) -> None:
        """A given field may be smaller than any that is offered."""
        widest, tallest = self.widths[-1], self.heights[-1]
        if grid.width > widest or grid.height > tallest:
            raise InputError(
                f"too large: the board is {grid.width}x{grid.height}; "
                f"the limit is {widest}x{tallest}"
            )


CUSTOM = Sizes(range(5, 37), range(5, 19))
"""For the games that need room for labels or menus around the field."""

_LARGEST_OPENING = 9


def custom_mines(width: int, height: int) -> range:
    return range(1, width * height - _LARGEST_OPENING)
