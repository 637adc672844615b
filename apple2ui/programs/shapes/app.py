"""The title, and how the screens lead to one another."""

from apple2ui.engine.game import Rules
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.programs.app import GameApp
from apple2ui.programs.context import Context
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Session
from apple2ui.programs.shapes.play import ShapesPlay
from apple2ui.programs.shapes.setup import SetUp
from apple2ui.programs.shapes.shape import Shape, built_in
from apple2ui.programs.widgets.banner import draw_blocks
from apple2ui.programs.widgets.cards import Title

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
    banner = "SHAPES"
    stripes = (Color.GREEN, Color.YELLOW, Color.ORANGE, Color.RED, Color.PURPLE)
    name = "MINE FIELD"
    credit = "AFTER THE 1991 GAME BY CHARLES A. HARDY"

    def draw(self, page: Page) -> None:
        super().draw(page)
        draw_blocks(page, 8, _SKYLINE, [Color.GREY])
        page.write(0, 15, '"' * COLUMNS, color=ink(Color.GREEN, Color.DARK_GREEN))


class Shapes(GameApp):
    name = "shapes"
    rules = Rules(marks_win=True)

    def __init__(self, context: Context, own: Shape | None = None) -> None:
        super().__init__(context)
        shapes = [own, *built_in()] if own else built_in()
        last_chosen = context.settings.text("shapes.board", "")
        first = own or next((shape for shape in shapes if shape.name == last_chosen), shapes[0])
        self._set_up = SetUp(self, shapes, first)

    def title(self) -> Screen:
        return ShapesTitle(self.context, self.leave_title)

    def show_menu(self) -> None:
        self.go(self._set_up)

    def play_screen(self, session: Session) -> Screen:
        return ShapesPlay(self, session)
