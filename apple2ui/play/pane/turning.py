"""A field may be shown turned a quarter clockwise, to suit an upright phone.

Only the view knows of the turn. Squares, moves and records keep the field's own columns and rows. A
square's "place" is its column and row as shown.
"""

import re
from typing import NamedTuple

from apple2ui.engine.grid import Grid, Square, Squares

_TURNED_PLACES = {"left": "upper", "upper": "right", "right": "lower", "lower": "left"}
_PLACE_OF_A_NUMBER = re.compile(rf"(?<=[Tt]he )({'|'.join(_TURNED_PLACES)})(?= \d)")


class Orientation(NamedTuple):
    """This translates between a field's squares and their places as they are shown."""

    grid: Grid
    is_turned: bool = False

    @property
    def extent(self) -> tuple[int, int]:
        """Return how many squares are shown across and down."""
        width, height = self.grid.width, self.grid.height
        return (height, width) if self.is_turned else (width, height)

    def place_of(self, square: Square) -> Square:
        return (
            Square(self.grid.height - 1 - square.row, square.column) if self.is_turned else square
        )

    def square_at(self, place: Square) -> Square:
        return Square(place.row, self.grid.height - 1 - place.column) if self.is_turned else place

    def bounds_of(self, squares: Squares) -> tuple[range, range]:
        """Return the columns and rows, as shown, of the smallest box that holds some squares."""
        columns, rows = zip(*map(self.place_of, self.grid.members(squares)), strict=True)
        return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)

    def step_for(self, across: int, down: int) -> tuple[int, int]:
        """Turn a step as it is seen on the screen into a step on the field."""
        return (down, -across) if self.is_turned else (across, down)

    def reworded(self, words: str) -> str:
        """Change phrases such as "the left 1" in the coach's words to match a turned field."""
        if not self.is_turned:
            return words
        return _PLACE_OF_A_NUMBER.sub(lambda place: _TURNED_PLACES[place[0]], words)
