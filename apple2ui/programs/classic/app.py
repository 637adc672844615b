"""How the screens lead to one another."""

from apple2ui.engine.game import Game
from apple2ui.engine.grid import Square
from apple2ui.programs.app import GameApp
from apple2ui.programs.classic.configuration import Configuration
from apple2ui.programs.classic.playfield import Playfield
from apple2ui.programs.classic.title import ClassicTitle
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Session


class Classic(GameApp):
    name = "classic"
    colorful = False
    uses_mouse = False

    def title(self) -> Screen:
        return ClassicTitle(self.context, self.leave_title)

    def show_menu(self) -> None:
        self.go(Configuration(self))

    def first_cursor(self, game: Game) -> Square:
        return Square(0, 0)

    def play_screen(self, session: Session) -> Screen:
        return Playfield(self, session)
