"""The end of a game: the one path that every game takes, and the words for it."""

from apple2ui.engine.game import Outcome
from apple2ui.machine.speaker import Sound
from apple2ui.play import coach, ranking
from apple2ui.play.autosave import Autosave
from apple2ui.play.session import Session

_SOUNDS: dict[Outcome | None, Sound] = {Outcome.WON: Sound.TUNE, Outcome.LOST: Sound.EXPLOSION}
_VERDICTS = {Outcome.WON: "YOU WIN", Outcome.LOST: "BOOM", Outcome.ABANDONED: "ABORTED"}


def conclude(session: Session, autosave: Autosave) -> None:
    """Rank and save the game, and announce its result unless nobody is looking."""
    session.best_time = ranking.is_best_time(session)
    autosave.save()
    if not session.paused:
        machine = session.context.machine
        if sound := _SOUNDS.get(session.game.outcome):
            machine.play(sound)
        session.context.stack.strays.note_ending()
        session.ended_at = machine.now
        coach.comment_on_ending(session)


def verdict(session: Session) -> str:
    """How the game ended; nothing while it goes on."""
    outcome = session.game.outcome
    return (_VERDICTS[outcome] if outcome else "") + (" - BEST TIME!" if session.best_time else "")


def headline(session: Session) -> str:
    """The verdict, for a screen with no other room to mention undo."""
    return verdict(session) + (" - U UNDOES" if session.can_undo_loss else "")


def border(session: Session) -> str:
    return "F4 Look back at this game   F3 Disk" if session.game.outcome else ""
