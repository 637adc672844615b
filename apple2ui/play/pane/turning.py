"""How a field lies on the glass: as it is, or turned a quarter clockwise to suit an upright phone.

Only the view knows of it. Squares, moves and records keep the field's own columns and rows.
"""

import re
from typing import NamedTuple

from apple2ui.engine.grid import Grid, Square, Squares

_TURNED_PLACES = {"left": "upper", "upper": "right", "right": "lower", "lower": "left"}
_PLACE_OF_A_NUMBER = re.compile(rf"(?<=[Tt]he )({'|'.join(_TURNED_PLACES)})(?= \d)")


class Orientation(NamedTuple):
    """Translates between a field's squares and their places as they are shown."""

    grid: Grid
    is_turned: bool = False

    @property
    def extent(self) -> tuple[int, int]:
        """The squares across and down, as shown."""
        width, height = self.grid.width, self.grid.height
        return (height, width) if self.is_turned else (width, height)

    def place_of(self, square: Square) -> Square:
        return (
            Square(self.grid.height - 1 - square.row, square.column) if self.is_turned else square
        )

    def square_at(self, place: Square) -> Square:
        return Square(place.row, self.grid.height - 1 - place.column) if self.is_turned else place

    def bounds_of(self, squares: Squares) -> tuple[range, range]:
        """The columns and the rows, as shown, of the least box that holds some squares."""
        columns, rows = zip(*map(self.place_of, self.grid.members(squares)), strict=True)
        return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)

    def step_for(self, across: int, down: int) -> tuple[int, int]:
        """The step on the field that looks like that one."""
        return (down, -across) if self.is_turned else (across, down)

    def reworded(self, words: str) -> str:
        """The coach's words, with "the left 1" and its like made true of what is shown."""
        if not self.is_turned:
            return words
        return _PLACE_OF_A_NUMBER.sub(lambda place: _TURNED_PLACES[place[0]], words)
