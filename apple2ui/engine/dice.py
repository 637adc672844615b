"""Makes seeded choices that come out the same on every Python version.

`Squares` is an int used as a set of bits, one for each square (see `engine.grid`).
"""

import random

from apple2ui.engine.grid import Squares, nth

_SPARSE = 8  # a set is sparse if it fills no more than one place in this many


class Dice:
    """Chooses random numbers and squares.

    It is built on `Random.random` alone, the only method whose sequence Python promises to keep.
    """

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def one_of(self, squares: Squares) -> Squares:
        return nth(squares, self.below(squares.bit_count()))

    def some_of(self, squares: Squares, count: int) -> Squares:
        """Choose `count` members, every choice being equally likely."""
        left, span = squares, squares.bit_length()
        for _ in range(count):
            dense = left.bit_count() * _SPARSE > span
            left ^= self._throw_at(left, span) if dense else self.one_of(left)
        return squares ^ left

    def _throw_at(self, squares: Squares, span: int) -> Squares:
        """Try random bits until one is a member. In a dense set that is quicker than counting."""
        while True:
            place = 1 << self.below(span)
            if place & squares:
                return place
