"""How the screens lead to one another."""

from apple2ui.engine.game import Game
from apple2ui.engine.grid import Square
from apple2ui.games.classic import SLIDERS
from apple2ui.games.classic.guide import GUIDE
from apple2ui.games.classic.playfield import Playfield
from apple2ui.games.classic.title import ClassicTitle
from apple2ui.play.app import GameApp
from apple2ui.play.configuration import Configuration
from apple2ui.play.session import Session
from apple2ui.ui.screen import Screen


class Classic(GameApp):
    """Heiss's game: in monochrome, and by the keyboard alone."""

    guide = GUIDE
    in_color = False

    def title(self) -> Screen:
        return ClassicTitle(self.stack, self.leave_title)

    def show_menu(self) -> None:
        configuration = Configuration(self, SLIDERS)
        configuration.uses_mouse = False
        self.go(configuration)

    def first_cursor(self, game: Game) -> Square:
        return Square(0, 0)

    def play_screen(self, session: Session) -> Screen:
        return Playfield(self, session)
