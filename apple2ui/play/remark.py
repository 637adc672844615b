"""What the coach says, and what it shows on the field."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from apple2ui.engine.grid import Square, Squares


class Sign(Enum):
    """Something shown on a square for the length of a remark."""

    NUMBER = auto()  # one that the remark speaks of
    SHARED = auto()  # a square that two such numbers both touch
    MINE = auto()  # known already
    SAFE = auto()
    NEW_MINE = auto()  # the remark's conclusion
    NEW_SAFE = auto()
    WRONG_MARK = auto()
    BEST_GUESS = auto()
    UNLIKELY = auto()  # the odds of a mine, from low to high
    POSSIBLE = auto()
    EVEN = auto()
    LIKELY = auto()


class Remark(NamedTuple):
    """A line for the player that lasts until the next move."""

    text: str
    square: Square | None = None
    signs: Sequence[tuple[Sign, Squares]] = ()
    more: str = ""
    """A second line, for the screen to find room for."""
    following: Sequence["Remark"] | None = None
    """For a step of a proof, the steps after it."""
