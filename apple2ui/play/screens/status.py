"""These functions make the words and figures that tell a player how a game stands."""

from apple2ui.engine.game import Outcome
from apple2ui.machine.keys import SHORTCUTS_LINE
from apple2ui.play.screens.controls import BRING_BACK, HINT, ODDS, SHADE, UNDO, WHY
from apple2ui.play.session import Session
from apple2ui.ui.commands import Caption

_COUNTER_DIGITS = 3
_LONGEST_TIME_SHOWN = 99 * 60 + 59
RESULTS = {None: "", Outcome.WON: "YOU WIN", Outcome.LOST: "BOOM", Outcome.ABANDONED: "ABORTED"}
WAY_BACK = Caption(("B BRINGS BACK THE GAME YOU LEFT", BRING_BACK))
START = Caption("START ON THE LIT SQUARE: IT IS SAFE")
_START_OR_WAY_BACK = Caption("START ON THE LIT SQUARE  ", ("B: OLD GAME", BRING_BACK))
_COACH_KEYS = Caption(
    ("H HINT", HINT), "  ", ("W WHY", WHY), "  ", ("P ODDS", ODDS), "  ",
    ("V VIEW", SHADE), "  ", ("U UNDO", UNDO),
)  # fmt: skip


def message(session: Session, *, offers_way_back: bool = False) -> Caption:
    """Say where to start, how to get the old game back, or what the coach's keys are.

    The message is empty while the coach has a remark to show.
    """
    scene = session.scene
    if scene.remark:
        return Caption()
    if scene.shown_start:
        return _START_OR_WAY_BACK if offers_way_back else START
    if offers_way_back:
        return WAY_BACK
    return _COACH_KEYS if session.has_coach and not scene.outcome else Caption()


def verdict(session: Session) -> str:
    """Say how the game ended, or return "" while it goes on."""
    return RESULTS[session.game.outcome] + (" - BEST TIME!" if session.is_best_time else "")


def headline(session: Session) -> str:
    """Return the verdict with any offer of undo, for a screen with no other room for that."""
    return verdict(session) + (" - U UNDOES" if session.can_undo_loss else "")


def border(session: Session) -> str:
    """Return the words to show in the border, outside the screen."""
    if session.field.day and not session.game.started:
        return session.worth.value
    return SHORTCUTS_LINE if session.game.outcome else ""


def mine_counter(mines: int, total: int = 0) -> str:
    """Show the mines left in Heiss's three digits, or in more if the total needs them.

    With more flags than mines, the count rolls over to 999.
    """
    digits = max(len(str(total)), _COUNTER_DIGITS)
    return f"{mines % 10**digits:0{digits}}"


def minutes_and_seconds(seconds: float) -> str:
    return "{:02}:{:02}".format(*divmod(min(int(seconds), _LONGEST_TIME_SHOWN), 60))


def counters_line(session: Session) -> str:
    game, time = session.game, minutes_and_seconds(session.clock.seconds)
    return f"MINES {mine_counter(game.mines_left)}  SQUARES {game.squares_left:03}  TIME {time}"
