"""An Oberon board's look and its buttons, in the full game and inside a text."""

from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Button, Mouse
from apple2ui.play import controls
from apple2ui.play.session import Session
from apple2ui.play.tiles import color_skin
from apple2ui.play.view import FieldView
from apple2ui.ui.clicks import Click, Interclicks
from apple2ui.ui.commands import Command

NEW = Command("N")
SCORES = Command("S")

SKIN = color_skin(lambda _: Color.BLUE)
_SMILEYS = {None: ":-)", Outcome.WON: "8-)", Outcome.LOST: ":-(", Outcome.ABANDONED: ":-("}


def smiley(session: Session) -> str:
    outcome = session.game.outcome
    return ":-|" if session.paused and not outcome else _SMILEYS[outcome]


class BoardMouse:
    """The mouse on a board: left reveals on release, right marks on press, and both chord."""

    def __init__(self) -> None:
        self._clicks = Interclicks()
        self._marked: Square | None = None

    def follow(self, mouse: Mouse, session: Session | None, view: FieldView | None) -> Click | None:
        """Play the left and right buttons. Returns a finished click, for the middle's sake."""
        begins = self._clicks.begins(mouse)
        click = self._clicks.follow(mouse)
        if not session or not view:
            return click
        square = view.square_at(mouse.cell)
        # The cursor shows which square the left button is holding down.
        session.using_mouse = not (begins and square and mouse.button is Button.LEFT)
        if begins:
            self._press(session, mouse.button, square)
        elif mouse.pressed and self._marked:
            # An interclick cancels, so the mark made on the way down is taken back.
            controls.act(session, Action.MARK, self._marked)
            self._marked = None
        elif click and square and view.square_at(click.began):
            if click.buttons == (Button.LEFT,):
                controls.act(session, Action.REVEAL, square)
            elif click.buttons in ((Button.LEFT, Button.RIGHT), (Button.RIGHT, Button.LEFT)):
                controls.act(session, Action.CHORD, square)
        return click

    def _press(self, session: Session, button: Button, square: Square | None) -> None:
        game = session.game
        self._marked = None
        if square and not game.outcome:
            session.cursor = square
            if button is Button.RIGHT and game.grid.only(square) & ~game.state.opened:
                self._marked = square
                controls.act(session, Action.MARK, square)
