"""Lists that may be longer than their room on the screen."""

from abc import ABC, abstractmethod
from functools import partial

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Button
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.ui.commands import CONFIRM, DOWN, PAGE_DOWN, PAGE_UP, UP, Caption, Commands
from apple2ui.ui.screen import Screen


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
        """Move the selection, which stops at the ends."""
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


class Listing(Screen, ABC):
    """Lines that scroll, of which RETURN or a click opens one."""

    rows: range
    viewport: Viewport

    @abstractmethod
    def lines(self, places: range) -> list[tuple[str, int]]:
        """The text and the colour of each of those lines."""

    @abstractmethod
    def open(self, place: int) -> None: ...

    def draw(self, page: Page) -> None:
        shown = self.viewport.shown
        for row, place, (text, color) in zip(self.rows, shown, self.lines(shown), strict=False):
            style = Style.INVERSE if place == self.viewport.selected else Style.NORMAL
            page.write(0, row, f" {text}".ljust(COLUMNS), style, color)
            self.clickable(0, row, COLUMNS, partial(self._click, place))
        if self.viewport.count > len(shown):
            count = f"   {self.viewport.selected + 1} OF {self.viewport.count}   "
            caption = Caption(("^ UP", PAGE_UP), count, ("DOWN V", PAGE_DOWN))
            self.draw_caption(page, self.rows.stop, caption)

    def commands(self) -> Commands:
        if not self.viewport.count:
            return {}
        return {**self.viewport.commands(), CONFIRM: partial(self.open, self.viewport.selected)}

    def scroll(self, notches: int) -> None:
        self.viewport.move(notches)

    def _click(self, place: int, _: Button) -> None:
        self.viewport.select(place)
        self.open(place)
