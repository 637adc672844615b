"""A list that may be longer than its room on the screen."""

from functools import partial

from apple2ui.ui.commands import DOWN, PAGE_DOWN, PAGE_UP, UP, Commands


class Viewport:
    """Which entries of a list are in view. It scrolls to keep the selected one among them."""

    def __init__(self, count: int, room: int) -> None:
        self.count = count
        self.room = room
        self.selected = 0
        self._first = 0

    @property
    def shown(self) -> range:
        return range(self._first, min(self._first + self.room, self.count))

    @property
    def more_above(self) -> bool:
        return self.shown.start > 0

    @property
    def more_below(self) -> bool:
        return self.shown.stop < self.count

    def select(self, index: int) -> None:
        """The selection stops at the ends."""
        self.selected = max(min(index, self.count - 1), 0)
        self._first = min(max(self._first, self.selected - self.room + 1), self.selected)

    def move(self, steps: int) -> None:
        self.select(self.selected + steps)

    def commands(self) -> Commands:
        return {
            UP: partial(self.move, -1),
            DOWN: partial(self.move, 1),
            PAGE_UP: partial(self.move, -self.room),
            PAGE_DOWN: partial(self.move, self.room),
        }
