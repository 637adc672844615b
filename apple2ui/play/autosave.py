"""Keeps the records up with a game."""

from apple2ui.play.session import Session
from apple2ui.play.settings import PLAYER
from apple2ui.records.games import SavedGame
from apple2ui.records.recording import Progress, Recording


class Autosave:
    """Saves a session whenever it changes."""

    def __init__(self, session: Session, resumed: SavedGame | None) -> None:
        self._session = session
        self._recording = Recording(session.context.games, resumed)
        self._ending_is_saved = False

    def save(self, *, letting_go: bool = False) -> None:
        """An ending is saved once. `letting_go` leaves the game for later."""
        session = self._session
        ended = session.game.outcome is not None
        if not (ended and self._ending_is_saved):
            progress = Progress(
                session.player,
                session.program,
                session.field,
                session.game,
                session.clock.seconds,
                name_was_chosen=session.player == session.context.settings[PLAYER],
            )
            self._recording.save(progress, letting_go=letting_go)
            self._ending_is_saved = ended
