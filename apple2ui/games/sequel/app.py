"""Runs Minefield II, and leads from each of its screens to the next."""

from collections.abc import Callable
from functools import partial

from apple2ui.engine.game import Game
from apple2ui.engine.grid import TOP_LEFT, Square
from apple2ui.games.sequel import custom
from apple2ui.games.sequel.play import SequelPlay
from apple2ui.games.sequel.title import SequelTitle
from apple2ui.play.app import RULES, GameApp
from apple2ui.play.catalog import Declaration
from apple2ui.play.context import Context
from apple2ui.play.pause import Answers, Pause
from apple2ui.play.session import Session
from apple2ui.play.waiting import Standing
from apple2ui.ui.screen import Screen

_GUIDE = f"""{RULES}
[keys] A click opens a square, and a right click flags it. On a pad, those are the A and B buttons.

[finger] Tap a square to open it, and hold it to put down a flag. The Flag button swaps the two.

When a number has all its flags, open the number to open the rest around it.

[finger] If the squares are small, spread two fingers or tap Zoom in. Then drag to move about.
"""


class Sequel(GameApp):
    """Plays the classic rules with pictures, the mouse and the joystick."""

    guide = _GUIDE
    displaced_standing = Standing.REPLACED
    paints = True

    def __init__(self, context: Context, declaration: Declaration) -> None:
        super().__init__(context, declaration)
        # This raises an error if --mines is too high, which is best done before a window opens.
        custom.is_asked_for(context.settings)

    def title(self, then: Callable[[], None]) -> Screen:
        return SequelTitle(self.context, then)

    def show_menu(self) -> None:
        from apple2ui.games.sequel.set_up import SetUp  # the title does not wait for it

        self.go(SetUp(self))

    def first_cursor(self, game: Game) -> Square:
        return TOP_LEFT

    def play_screen(self, session: Session) -> Screen:
        return SequelPlay(self, session)

    def pause_over(self, session: Session, screen: Screen, *, resumed: bool = False) -> Pause:
        reason = "Your saved game, as you left it" if resumed else "The clock is halted"
        assert isinstance(screen, SequelPlay)
        others: Answers = {"Give up": partial(self.abort, session), "Set-up": screen.leave}
        return Pause(session, screen, reason, "Resume", others, screen.leave)
