"""What the playing screens of all the games have in common."""

from apple2ui.engine.game import Outcome
from apple2ui.machine.keys import Signal
from apple2ui.programs.app import GameApp
from apple2ui.programs.controls import COACH_KEYS
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Session

_VERDICTS = {Outcome.WON: "YOU WIN", Outcome.LOST: "BOOM", Outcome.ABANDONED: "ABORTED"}


class PlayScreen(Screen):
    """The clock runs only while this screen is in view."""

    pauses_on: tuple[Signal, ...] = (Signal.AWAY,)

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app.context)
        self.app = app
        self.session = session
        self.game = session.game

    def set_visible(self, visible: bool) -> None:
        self.session.set_paused(not visible)

    def on_signal(self, signal: Signal) -> None:
        if signal in self.pauses_on and self.game.started:
            self.pause()

    def wake_at(self) -> float | None:
        return self.session.wake_at()

    def tick(self) -> None:
        self.session.tick()

    def pause(self) -> None:
        if not self.game.outcome:
            self.app.pause(self.session, self)


def verdict(session: Session) -> str:
    """How the game ended; nothing while it goes on."""
    outcome = session.game.outcome
    return (_VERDICTS[outcome] if outcome else "") + (" - BEST TIME!" if session.best_time else "")


def headline(session: Session) -> str:
    """The verdict, for a screen with no other room to mention undo."""
    return verdict(session) + (" - U UNDOES" if session.can_undo_loss else "")


def message(session: Session) -> str:
    """The latest remark, or else a reminder of the coach's keys."""
    if session.remark:
        return session.remark.text
    return COACH_KEYS if session.context.coach and not session.game.outcome else ""
