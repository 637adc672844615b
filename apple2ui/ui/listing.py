"""A screen that is mostly a list."""

from abc import ABC, abstractmethod
from functools import partial

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Button
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.ui.commands import CONFIRM, PAGE_DOWN, PAGE_UP, Commands
from apple2ui.ui.screen import Screen
from apple2ui.ui.scrolling import Viewport
from apple2ui.ui.text import QUIET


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
            line = f"^ UP   {self.viewport.selected + 1} OF {self.viewport.count}   DOWN V"
            page.write(0, self.rows.stop, line.center(COLUMNS), color=QUIET)
            self.make_clickable(self.rows.stop, line, {"^ UP": PAGE_UP, "DOWN V": PAGE_DOWN})

    def commands(self) -> Commands:
        if not self.viewport.count:
            return {}
        return {**self.viewport.commands(), CONFIRM: partial(self.open, self.viewport.selected)}

    def scroll(self, notches: int) -> None:
        self.viewport.move(notches)

    def _click(self, place: int, _: Button) -> None:
        self.viewport.select(place)
        self.open(place)
