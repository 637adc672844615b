"""The title screen."""

from collections.abc import Callable
from pathlib import Path

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.page import Page
from apple2ui.machine.sprites import sheet
from apple2ui.play.context import Context
from apple2ui.ui.canvas import Align, PaintedCanvas
from apple2ui.ui.cards import Title
from apple2ui.ui.commands import Command, Commands
from apple2ui.ui.layout import Stack
from apple2ui.ui.parts import Keys, Words
from apple2ui.ui.text import draw_blocks

SECONDS_ALONE = 20
"""How long the title waits before the coach plays a game."""
_ANY = Command("ANY KEY", word="Play")
_TWO = [
    "@@@@@@@@@@@@@@",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "@@@@@@@@@@@@@@",
]


class SequelTitle(Title):
    """A painted field at dusk, or in text a large II."""

    banner = "MINEFIELD"
    stripes = (Color.YELLOW, Color.YELLOW, Color.ORANGE, Color.RED, Color.PURPLE)
    name = "MINEFIELD II"
    credit = "THE SEQUEL THAT AARON HEISS ANNOUNCED"
    disclaimer = "THE IDEA IS HIS; THE DESIGN IS OURS"

    def __init__(self, context: Context, then: Callable[[], None]) -> None:
        super().__init__(context.stack, then)
        self._context = context
        self._shown_at = self.machine.now

    def set_visible(self, visible: bool) -> None:
        self._shown_at = self.machine.now

    def wake_at(self) -> float | None:
        return self._shown_at + SECONDS_ALONE if self.machine.can_flash else None

    def tick(self) -> None:
        if self.machine.can_flash and self.machine.now >= self._shown_at + SECONDS_ALONE:
            from apple2ui.games.sequel.show import Show  # it brings in the whole solver

            self.stack.push(Show(self._context, self.then))

    def draw(self, page: Page) -> None:
        super().draw(page)
        draw_blocks(page, 8, _TWO, [Color.LIGHT_BLUE])

    def paint(self, bitmap: Bitmap) -> bool:
        art = sheet(Path(__file__).parent, "title", in_color=bitmap.in_color)
        bitmap.put_rows(0, 0, art["title"].rows)
        canvas, top = PaintedCanvas(self, bitmap), art["title"].height
        credit = "The sequel that Aaron Heiss announced.\nThe idea is his; the design is ours."
        words = Stack(Words(credit, align=Align.CENTRE), Keys(_ANY))
        words.draw(canvas, canvas.area._replace(y=top + 2, height=canvas.area.bottom - top))
        return True

    def commands(self) -> Commands:
        return {**super().commands(), _ANY: self.then}
