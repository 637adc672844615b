"""The title, and how the screens lead to one another."""

from apple2ui.engine import crossing
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import Page
from apple2ui.machine.switches import Toggle
from apple2ui.programs.app import GameApp
from apple2ui.programs.crossing.lobby import Lobby
from apple2ui.programs.crossing.walk import SCORE_RETRACED, Walk
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Field, Session
from apple2ui.programs.widgets.cards import Title
from apple2ui.programs.widgets.text import BRIGHT, draw_lines, fitted

_TRAIL = """
::::::::::::*::::::::::::::::: FINISH
::::::*:::::::::. . . X :::*:::::::::
::::::::::. . . :::*:::::::::::::::::
START . . :::*::::::::::::*::::::::::
"""


class CrossingTitle(Title):
    banner = "CROSSING"
    stripes = (Color.YELLOW, Color.YELLOW, Color.GREEN, Color.GREEN, Color.DARK_GREEN)
    name = "MINE FIELD"
    credit = "AFTER THE 1990 DOOR BY JOHN PARLIN"

    def draw(self, page: Page) -> None:
        super().draw(page)
        draw_lines(page, 8, _TRAIL, ink(Color.GREEN))
        page.write(23, 9, "X", Style.INVERSE)
        page.centre(14, f"WELCOME, {fitted(self.context.player, 30)}", color=BRIGHT)


class Crossing(GameApp):
    name = "crossing"
    rules = crossing.RULES

    def title(self) -> Screen:
        return CrossingTitle(self.context, self.leave_title)

    def show_menu(self) -> None:
        self.go(Lobby(self, self.plant))

    def play_screen(self, session: Session) -> Screen:
        return Walk(self, session)

    def plant(self, mines: int) -> bool:
        context = self.context
        layout = crossing.plant(mines, context.dice(context.seed))
        retraced = context.settings.choice("score_retraced", Toggle.OFF)
        scene = SCORE_RETRACED if retraced else ""
        self.play(Field(f"{mines} mines", layout.grid, mines, layout, scene))
        return True
