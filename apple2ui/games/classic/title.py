"""The title screen: a mine in a clearing."""

from apple2ui.engine.formats.notation import layout_from
from apple2ui.games.classic.playfield import SKIN
from apple2ui.machine.page import Page
from apple2ui.play.view import FieldView
from apple2ui.ui.banner import draw_blocks
from apple2ui.ui.cards import Title

# A real field, so that its numbers stand up to a player's eye.
_FIELD = [
    ".*....*........................*...*..",
    "...*.*..........................*.....",
    "*...*.............................*..*",
    "..*................................*..",
    ".*.*.................................*",
    "..*...............................*.*.",
    "*...*............................*....",
    "..*.*...........................*..*..",
    ".*....*........................*.....*",
]
_MINE = [
    ".......@@.......",
    ".@@....@@....@@.",
    "...@.@@@@@@.@...",
    "....@@@@@@@@....",
    "@@@@@@@@@@@@@@@@",
    "....@@@@@@@@....",
    "...@.@@@@@@.@...",
    ".@@....@@....@@.",
    ".......@@.......",
]
_TOP = 7


class ClassicTitle(Title):
    """The front door."""

    uses_mouse = False
    banner = "MINEFIELD"
    name = "MINEFIELD"
    credit = "AFTER THE 2001 ORIGINAL BY AARON HEISS"

    def draw(self, page: Page) -> None:
        super().draw(page)
        layout = layout_from(_FIELD)
        grid = layout.grid
        covered = grid.squares & ~layout.opening(grid.only(grid.centre))
        faces = grid.picture([(covered, ":")], layout.numbers)
        FieldView(grid, 1, _TOP).draw_faces(page, faces, SKIN)
        draw_blocks(page, _TOP, _MINE)
