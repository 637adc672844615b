"""How the screens lead to one another."""

from collections.abc import Callable

from apple2ui.engine.game import Game
from apple2ui.engine.grid import TOP_LEFT, Square
from apple2ui.games.sequel.play import SequelPlay
from apple2ui.games.sequel.set_up import SetUp
from apple2ui.games.sequel.title import SequelTitle
from apple2ui.play.app import RULES, GameApp
from apple2ui.play.session import Session
from apple2ui.play.waiting import Standing
from apple2ui.ui.screen import Screen

_GUIDE = f"""{RULES}
A click or SPACE opens a square. A
right click or RETURN flags it. On a
pad, those are the A and B buttons.

When a number has all its flags, open
the number to open the rest around it.

The arrow keys or the stick move.
ESC or Start pauses.
"""


class Sequel(GameApp):
    """The classic rules, with pictures, the mouse and the joystick."""

    guide = _GUIDE
    displaced_standing = Standing.REPLACED
    paints = True

    def title(self, then: Callable[[], None]) -> Screen:
        return SequelTitle(self.context, then)

    def show_menu(self) -> None:
        self.go(SetUp(self))

    def first_cursor(self, game: Game) -> Square:
        return TOP_LEFT

    def play_screen(self, session: Session) -> Screen:
        return SequelPlay(self, session)
