"""Seeded choices that come out the same on every Python version."""

import random

from apple2ui.engine.grid import Squares, nth


class Dice:
    """Built on `Random.random` alone, the only method whose sequence Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def one_of(self, squares: Squares) -> Squares:
        return nth(squares, self.below(squares.bit_count()))

    def some_of(self, squares: Squares, count: int) -> Squares:
        """`count` members, every choice being equally likely."""
        left, span = squares, squares.bit_length()
        wanted = squares.bit_count() - count
        # While members are dense, throwing at the whole span is quicker than counting along it.
        for size in range(squares.bit_count(), wanted, -1):
            square = 0
            while not square:
                square = left & 1 << self.below(span) if size * 8 > span else self.one_of(left)
            left ^= square
        return squares ^ left
