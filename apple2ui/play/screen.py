"""What the playing screens of all the games have in common."""

from apple2ui.machine.keys import Signal
from apple2ui.play.app import GameApp
from apple2ui.play.pause import Pause
from apple2ui.play.session import Session
from apple2ui.ui.screen import Screen


class PlayScreen(Screen):
    """The screen of one game, whose clock runs only while it is in view."""

    pauses_on: tuple[Signal, ...] = (Signal.AWAY,)

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app.stack)
        self.app = app
        self.context = app.context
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
            self.stack.push(Pause(self.session, self))
