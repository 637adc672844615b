"""Shows Minefield II's title screen."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Box, Point
from apple2ui.machine.page import Page
from apple2ui.machine.sprites import DOTS_A_PIXEL, Sprite, sheet
from apple2ui.play.context import Context
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.cards import Title
from apple2ui.ui.commands import Command, Commands
from apple2ui.ui.laid_out import LaidOut
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.parts import Keys, Words
from apple2ui.ui.text import draw_blocks

SECONDS_ALONE = 20
"""How long the title waits before the coach plays a game."""
_ANY = Command("ANY KEY", word="Play")
_OVERHANG = 2
"""The lines of the top margin, which the painting covers."""
_UNDER_IT = 44
"""The lines that the credit and the key need."""
_TWO = [
    "@@@@@@@@@@@@@@",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "@@@@@@@@@@@@@@",
]


class _Painting(Part):
    """Draws the field at dusk, as large as the screen has room for."""

    def height(self, canvas: Canvas, width: int) -> int:
        return self._size(canvas).y - _OVERHANG

    def draw(self, canvas: Canvas, box: Box) -> None:
        assert canvas.bitmap
        width, height = self._size(canvas)
        left = (canvas.stage.width - width) // 2
        painting = _painting(width, height, in_color=canvas.bitmap.in_color)
        canvas.bitmap.put_rows(left - left % DOTS_A_PIXEL, box.y - _OVERHANG, painting.rows)

    def _size(self, canvas: Canvas) -> Point:
        drawn, stage = _drawing(in_color=True), canvas.stage
        times = max(min(stage.width / drawn.width, (stage.height - _UNDER_IT) / drawn.height), 1)
        width = int(drawn.width * times) // DOTS_A_PIXEL * DOTS_A_PIXEL
        return Point(width, int(drawn.height * times))


def _drawing(*, in_color: bool) -> Sprite:
    return sheet(Path(__file__).parent, "title", in_color=in_color)["title"]


@lru_cache(maxsize=1)
def _painting(width: int, height: int, *, in_color: bool) -> Sprite:
    return _drawing(in_color=in_color).stretched(width, height, DOTS_A_PIXEL)


class SequelTitle(Title, LaidOut):
    """Shows a painted field at dusk, or in text mode a large II."""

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

    def parts(self) -> Sequence[Part]:
        credit = "The sequel that Aaron Heiss announced.\nThe idea is his; the design is ours."
        return [Space(), _Painting(), Words(credit, align=Align.CENTRE), Space(), Keys(_ANY)]

    def commands(self) -> Commands:
        return {**super().commands(), _ANY: self.then}
