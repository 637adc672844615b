"""Describes what the player can see. The coach and the odds are given this and nothing else.

`Squares` is an int used as a set of bits, one for each square (see `engine.grid`).
"""

from typing import NamedTuple

from apple2ui.engine.grid import Counts, Grid, Squares
from apple2ui.engine.layout import Layout


class Position(NamedTuple):
    """Holds the open squares, their numbers and the total of mines."""

    grid: Grid
    opened: Squares
    numbers: Counts
    mine_count: int
    start: Squares = 0
    """The field's start while it is covered: safe, whatever the numbers say."""

    @classmethod
    def of(cls, layout: Layout, opened: Squares) -> "Position":
        return cls(layout.grid, opened, layout.numbers.within(opened), layout.mines.bit_count())

    @classmethod
    def in_play(cls, layout: Layout, opened: Squares) -> "Position":
        """Make the position as a player sees it, who is also told where the field starts."""
        return cls.of(layout, opened)._replace(start=layout.safe_start & ~opened)

    @property
    def covered(self) -> Squares:
        return self.grid.squares & ~self.opened

    def showing(self, square: Squares, number: int | None) -> "Position":
        """Return the position in which a square shows that number, or is covered if it is None."""
        opened, numbers = self.opened & ~square, self.numbers.within(~square)
        if number is not None:
            opened, numbers = opened | square, numbers.including(square, number)
        return self._replace(opened=opened, numbers=numbers)

    def chord(self, square: Squares, marked: Squares) -> Squares:
        """Find what a chord opens: a number's unmarked neighbours, if its marks match it."""
        neighbours = self.grid.around(square)
        if square & self.opened and self.numbers.at(square) == (neighbours & marked).bit_count():
            return neighbours & self.covered & ~marked
        return 0
