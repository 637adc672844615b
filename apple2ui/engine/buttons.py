"""What the two mouse buttons mean, as every competitive minesweeper has it."""

from enum import Enum, auto

from apple2ui.engine.moves import Action


class Side(Enum):
    """A button of the mouse."""

    LEFT = auto()
    RIGHT = auto()


class TwoButtons:
    """The right marks as it goes down, the left reveals as it comes up, and both chord.

    A chord fires when either comes up, and the other may stay down for the next.
    """

    def __init__(self) -> None:
        self.down: set[Side] = set()
        self._left_is_spent = False

    @property
    def pending(self) -> Action | None:
        """What a release would do now."""
        if len(self.down) == len(Side):
            return Action.CHORD
        return Action.REVEAL if Side.LEFT in self.down and not self._left_is_spent else None

    def press(self, side: Side) -> Action | None:
        self.down.add(side)
        if side is Side.LEFT:
            self._left_is_spent = False
        return Action.MARK if self.down == {Side.RIGHT} else None

    def release(self, side: Side) -> Action | None:
        action = self.pending if side in self.down else None
        self.down.discard(side)
        self._left_is_spent = self._left_is_spent or action is not None
        return action
