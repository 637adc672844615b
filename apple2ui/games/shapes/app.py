"""Runs the shapes game: shows its title, and leads from each screen to the next."""

from collections.abc import Callable
from functools import cached_property

from apple2ui.games.shapes import BOARD
from apple2ui.games.shapes.play import ShapesPlay
from apple2ui.games.shapes.setup import ShapesSetUp
from apple2ui.games.shapes.shape import Shape, built_in, read_own_shape
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.app import RULES, GameApp
from apple2ui.play.session import Session
from apple2ui.play.waiting import Standing
from apple2ui.ui.cards import Title
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import draw_blocks

_GUIDE = f"""{RULES}
Only the small tiles hide mines. The
rest of the picture is scenery.

[finger] Tap a tile, or use the arrows, to put the cursor on it. Then tap Open or Flag.

[keys] A click, or SPACE, opens a tile.
A right click, or RETURN, flags it.
The arrows, A and Z move.

Flag every mine and nothing else, and
you win that way too.
"""

_SKYLINE = [
    "..........................@.@.....@.@.",
    "..........................@@@.....@@@.",
    "........@@................@@@.@.@.@@@.",
    "......@@@@@@..............@@@@@@@@@@@.",
    "....@@@@@@@@@@.....@@.....@@@@@@@@@@@.",
    "..@@@@@@@@@@@@@@.@@@@@@...@@@@...@@@@.",
    "@@@@@@@@@@@@@@@@@@@@@@@@@.@@@@...@@@@.",
]


class ShapesTitle(Title):
    """Draws the title screen, which shows a skyline of the boards."""

    banner = "MINE FIELD"
    stripes = (Color.GREEN, Color.YELLOW, Color.ORANGE, Color.RED, Color.PURPLE)
    name = "MINE FIELD VGA"
    credit = "AFTER THE 1991 GAME BY CHARLES A. HARDY"

    def draw(self, page: Page) -> None:
        super().draw(page)
        draw_blocks(page, 8, _SKYLINE, [Color.GREY])
        page.write(0, 15, '"' * COLUMNS, color=ink(Color.GREEN, Color.DARK_GREEN))


class Shapes(GameApp):
    """Runs Hardy's game. The set-up screen keeps its choices from one game to the next."""

    guide = _GUIDE
    displaced_standing = Standing.REPLACED
    _own: Shape | None = None

    def read_file(self, text: str, name: str) -> None:
        self._own = read_own_shape(text, name)

    def title(self, then: Callable[[], None]) -> Screen:
        return ShapesTitle(self.stack, then)

    def show_menu(self) -> None:
        self.go(self._set_up)

    def play_screen(self, session: Session) -> Screen:
        return ShapesPlay(self, session)

    @cached_property
    def _set_up(self) -> ShapesSetUp:
        shapes = [self._own, *built_in()] if self._own else built_in()
        last_chosen = (shape for shape in shapes if shape.name == self.context.settings[BOARD])
        return ShapesSetUp(self, shapes, self._own or next(last_chosen, shapes[0]))
