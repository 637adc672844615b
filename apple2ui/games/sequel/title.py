"""The title screen."""

from pathlib import Path

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.page import Page
from apple2ui.machine.sprites import Sprite, sheet
from apple2ui.ui.cards import Title
from apple2ui.ui.text import draw_blocks

_TWO = [
    "@@@@@@@@@@@@@@",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "..@@@....@@@..",
    "@@@@@@@@@@@@@@",
]


def art(bitmap: Bitmap, name: str) -> Sprite:
    return sheet(Path(__file__).parent / "art", "screens", in_color=bitmap.in_color)[name]


class SequelTitle(Title):
    """A painted field at dusk, or in text a large II."""

    banner = "MINEFIELD"
    stripes = (Color.YELLOW, Color.YELLOW, Color.ORANGE, Color.RED, Color.PURPLE)
    name = "MINEFIELD II"
    credit = "THE SEQUEL THAT AARON HEISS ANNOUNCED"
    disclaimer = "THE IDEA IS HIS; THE DESIGN IS OURS"

    def draw(self, page: Page) -> None:
        super().draw(page)
        draw_blocks(page, 8, _TWO, [Color.LIGHT_BLUE])

    def paint(self, bitmap: Bitmap) -> bool:
        bitmap.put_rows(0, 0, art(bitmap, "title").rows)
        bitmap.centre(157, self.credit)
        bitmap.centre(167, self.disclaimer)
        bitmap.centre(182, " PRESS ANY KEY ", Style.INVERSE)
        return True
