"""Turns presses of the two mouse buttons into moves, as the competitive programs do.

To chord is to open all the unmarked neighbours of a number whose marks match it.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from apple2ui.engine.grid import TOP_LEFT, Square
from apple2ui.engine.moves import Action


class Side(Enum):
    """Names a button of the mouse."""

    LEFT = auto()
    RIGHT = auto()


class ButtonMove(NamedTuple):
    """Holds the move that one click makes."""

    action: Action
    square: Square


class TwoButtons:
    """Follows the two buttons, and says which move each press or release makes.

    The right button marks as it goes down, and the left reveals as it comes up. With both down,
    releasing either one chords, and the other may stay down for the next chord. A press that only
    begins a chord is not a click of its own. A square of None is off the field.
    """

    def __init__(self, is_covered: Callable[[Square], bool]) -> None:
        self._is_covered = is_covered
        self.down: set[Side] = set()
        self._left_is_spent = False
        self._last_square = TOP_LEFT
        self._idle_right: ButtonMove | None = None
        """A right press that marked nothing, until it proves to be a click or part of a chord."""

    @property
    def pending(self) -> Action | None:
        """Say what releasing a button over the field would do now."""
        if len(self.down) == len(Side):
            return Action.CHORD
        return Action.REVEAL if Side.LEFT in self.down and not self._left_is_spent else None

    def press(self, side: Side, square: Square | None) -> ButtonMove | None:
        self.down.add(side)
        self._last_square = square or self._last_square
        if side is Side.LEFT:
            self._left_is_spent = False
        if self.down != {Side.RIGHT}:
            return None
        if square and self._is_covered(square):
            return ButtonMove(Action.MARK, square)
        self._idle_right = self._click(Action.MARK, square)
        return None

    def release(self, side: Side, square: Square | None) -> ButtonMove | None:
        if side not in self.down:
            return None
        action, idle_right, self._idle_right = self.pending, self._idle_right, None
        self.down.remove(side)
        if action is None:
            return idle_right
        self._left_is_spent = True
        return self._click(action, square) if square or action is Action.REVEAL else None

    def _click(self, action: Action, square: Square | None) -> ButtonMove:
        return ButtonMove(action, square) if square else ButtonMove(Action.MISS, self._last_square)
