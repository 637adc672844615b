"""An Oberon board's look and its commands, in the full game and inside a text."""

from apple2ui.engine.game import Outcome
from apple2ui.machine.colors import Color
from apple2ui.play.session import Session
from apple2ui.play.tiles import color_skin
from apple2ui.ui.commands import Command

SCORES = Command("S")

SKIN = color_skin(lambda _: Color.BLUE)
_SMILEYS = {None: ":-)", Outcome.WON: "8-)", Outcome.LOST: ":-(", Outcome.ABANDONED: ":-("}


def smiley(session: Session) -> str:
    outcome = session.game.outcome
    return ":-|" if session.paused and not outcome else _SMILEYS[outcome]
