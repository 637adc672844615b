"""What the playing screens of all the games have in common."""

from apple2ui.machine.keys import Mouse, Signal
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.machine.program import earliest
from apple2ui.play import coach, ending
from apple2ui.play.app import GameApp
from apple2ui.play.controls import (
    BRING_BACK,
    BRING_BACK_LINE,
    COACH_NAMES,
    MESSAGE_BUTTONS,
    PAUSE,
    START_OR_BRING_BACK_LINE,
    UNDO,
)
from apple2ui.play.finale import Finale, draw_banner
from apple2ui.play.pause import Pause
from apple2ui.play.session import Session
from apple2ui.ui.commands import Command, Commands
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT


class PlayScreen(Screen):
    """The screen of one game, whose clock runs only while it is in view."""

    pauses_on: tuple[Signal, ...] = (Signal.AWAY,)

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app.stack)
        self.app = app
        self.context = app.context
        self.session = session
        self.game = session.game
        self.names = dict(COACH_NAMES)

    @property
    def border(self) -> str:
        return ending.border(self.session)

    def set_visible(self, visible: bool) -> None:
        self.session.set_paused(not visible)

    def settle(self) -> None:
        self.session.finish_thinking()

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


class ColorPlayScreen(PlayScreen):
    """A game's screen with a finale, and a way back to a game that it has replaced."""

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app, session)
        self.finale = Finale(session)

    @property
    def message(self) -> str:
        if self.app.put_aside and not self.session.remark:
            return START_OR_BRING_BACK_LINE if self.session.marked_start else BRING_BACK_LINE
        return coach.message(self.session)

    def draw_message(self, page: Page, row: int) -> None:
        page.centre(row, self.message, color=BRIGHT)
        self.make_clickable(row, self.message, MESSAGE_BUTTONS)

    def draw_verdict(self, page: Page, row: int) -> None:
        draw_banner(page, row, self.session)
        if self.session.can_undo_loss:
            self.clickable(0, row, COLUMNS, self.obeys(UNDO))

    def commands(self) -> Commands:
        way_back: Commands = {BRING_BACK: self.app.show_put_aside} if self.app.put_aside else {}
        return way_back if self.game.outcome else {PAUSE: self.pause, **way_back}

    def obey(self, command: Command) -> None:
        self.finale.skip()
        super().obey(command)

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed:
            self.finale.skip()

    def wake_at(self) -> float | None:
        return earliest(super().wake_at(), self.finale.wake_at())

    def tick(self) -> None:
        super().tick()
        self.finale.tick()
