"""Lists that may be longer than their room on the screen."""

from abc import ABC, abstractmethod
from functools import partial

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.keys import Button
from apple2ui.machine.page import COLUMNS
from apple2ui.ui.canvas import Canvas, CanvasScreen
from apple2ui.ui.commands import CONFIRM, DOWN, PAGE_DOWN, PAGE_UP, UP, Commands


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


class Listing(CanvasScreen, ABC):
    """Lines that scroll, of which RETURN or a click opens one."""

    rows: range
    viewport: Viewport

    @abstractmethod
    def lines(self, places: range) -> list[tuple[str, Color]]:
        """The text and the colour of each of those lines."""

    @abstractmethod
    def open(self, place: int) -> None: ...

    def lay_out(self, canvas: Canvas) -> None:
        shown = self.viewport.shown
        rows = self.rows[::2] if self.viewport.count <= len(self.rows[::2]) else self.rows
        for row, place, (text, color) in zip(rows, shown, self.lines(shown), strict=False):
            style = Style.INVERSE if place == self.viewport.selected else Style.NORMAL
            canvas.write(1, row, text.ljust(COLUMNS - 1), style, ink(color))
            if color is not Color.WHITE:
                canvas.chip(0, row, color)
            self.clickable(0, row, COLUMNS, partial(self._click, place))
        if self.viewport.count > len(shown):
            half, row = COLUMNS // 2, self.rows.stop
            count = f"{self.viewport.selected + 1} of {self.viewport.count}"
            canvas.note(row, f"^ Up     {count}     Down v")
            self.add_button(0, row, half, PAGE_UP)
            self.add_button(half, row, half, PAGE_DOWN)

    def commands(self) -> Commands:
        if not self.viewport.count:
            return {}
        return {**self.viewport.commands(), CONFIRM: partial(self.open, self.viewport.selected)}

    def scroll(self, notches: int) -> None:
        self.viewport.move(notches)

    def _click(self, place: int, _: Button) -> None:
        self.viewport.select(place)
        self.open(place)
