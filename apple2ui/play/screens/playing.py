"""The games' playing screens are built on these two classes."""

from functools import partial

from apple2ui.engine.game import Outcome
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.keys import Box, Mouse, Point, Signal
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.machine.program import earliest
from apple2ui.play.app import GameApp
from apple2ui.play.pane import Pane
from apple2ui.play.screens import status
from apple2ui.play.screens.controls import BRING_BACK, PAUSE, UNDO, field_commands
from apple2ui.play.screens.pointing import PaneScreen
from apple2ui.play.session import Session
from apple2ui.ui.commands import Caption, Command, Commands
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT

_BANNERS: dict[Outcome | None, tuple[str, int]] = {
    Outcome.WON: ("+ ", ink(Color.GREEN)),
    Outcome.LOST: ("* ", ink(Color.WHITE, Color.RED)),
}


class PlayScreen(Screen):
    """This screen shows one game, whose clock runs only while the screen is in view."""

    pauses_on: tuple[Signal, ...] = (Signal.AWAY,)

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app.stack)
        self.app = app
        self.context = app.context
        self.session = session
        self.game = session.game
        self.scene = session.scene

    @property
    def border(self) -> str:
        return status.border(self.session)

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
            self.stack.push(self.app.pause_over(self.session, self))


class FieldScreen(PlayScreen, PaneScreen):
    """This screen plays a game in a pane, with the keys for the cursor and the coach."""

    chords = False
    """Whether revealing a number opens its neighbours."""
    queries = False
    """Whether a square can be given a question mark."""

    def __init__(self, app: GameApp, session: Session, pane: Pane) -> None:
        super().__init__(app, session)
        self.pane = pane

    @property
    def border(self) -> str:
        return self.pane.overflow or super().border

    @property
    def replaced(self) -> Session | None:
        """Return the game that this one has replaced, while it can still be brought back."""
        return self.app.in_hand.replaced()

    @property
    def message(self) -> Caption:
        return status.message(self.session, offers_way_back=bool(self.replaced))

    def draw_verdict(self, page: Page, row: int) -> None:
        """Say how the game ended. A win and a loss each fill the row, and never look alike."""
        words, outcome = status.headline(self.session), self.game.outcome
        if outcome in _BANNERS:
            ornament, color = _BANNERS[outcome]
            line = f"{ornament * 2} {words} {ornament[::-1] * 2}".center(COLUMNS)
            style = Style.INVERSE if outcome is Outcome.WON else Style.NORMAL
            page.write(0, row, line, style, color)
        else:
            page.centre(row, words, color=BRIGHT)
        if self.session.can_undo_loss:
            self.add_button(Box.of_cells(0, row, COLUMNS), UNDO)

    def commands(self) -> Commands:
        commands = field_commands(
            self, self.session, self.pane, chords=self.chords, queries=self.queries
        )
        if not self.game.outcome:
            commands[PAUSE] = self.pause
        if replaced := self.replaced:
            commands[BRING_BACK] = partial(self.app.bring_back, replaced)
        return commands | self.finger_commands()

    def obey(self, command: Command) -> None:
        self.pane.skip_finale()
        super().obey(command)

    def on_mouse(self, mouse: Mouse) -> None:
        self.pane.on_mouse(mouse)
        super().on_mouse(mouse)

    def on_point(self, point: Point | None) -> bool:
        return self.pane.on_point(point)

    def set_visible(self, visible: bool) -> None:
        super().set_visible(visible)
        self.pane.let_go()

    def wake_at(self) -> float | None:
        return earliest(super().wake_at(), self.pane.wake_at())

    def tick(self) -> None:
        super().tick()
        self.pane.tick()
