"""The games that are made for the mouse share this playing screen."""

from abc import ABC, abstractmethod
from functools import partial

from apple2ui.engine.moves import Action
from apple2ui.machine.keys import Mouse
from apple2ui.play.app import GameApp
from apple2ui.play.pane import Pane
from apple2ui.play.pane.mouse import ChordingMouse
from apple2ui.play.pane.skins import BLUE_SKIN
from apple2ui.play.screens.controls import NEW
from apple2ui.play.screens.dashboard import Dashboard, Readings
from apple2ui.play.screens.playing import FieldScreen
from apple2ui.play.session import Session
from apple2ui.ui.clicks import Interclicks
from apple2ui.ui.commands import Commands
from apple2ui.ui.laid_out import LaidOut
from apple2ui.ui.layout import Part


class TiledScreen(FieldScreen, LaidOut, ABC):
    """This screen shows a field on which the mouse can chord, under counters and a smiley."""

    chords = True

    def __init__(self, app: GameApp, session: Session, *, middle: Action) -> None:
        self.mouse = ChordingMouse(session.scene, session.play, middle=middle)
        pane = Pane(app.machine, session.scene, BLUE_SKIN, mouse=self.mouse, animated=True)
        super().__init__(app, session, pane)
        self._clicks = Interclicks()

    @property
    def has_flag_button(self) -> bool:
        return not self.game.outcome and self.machine.in_graphics

    @abstractmethod
    def readings(self) -> tuple[str, str]:
        """Return the mines left and the time, as the counters show them."""

    @abstractmethod
    def field_name(self) -> str: ...

    def dashboard(self) -> Part:
        readings = Readings(*self.readings(), self.game.squares_left)
        names = (self.field_name(), self.session.player)
        return Dashboard(readings, self.game.outcome, names, is_tense=bool(self.pane.pressed))

    def commands(self) -> Commands:
        return {**super().commands(), NEW: partial(self.app.play_like, self.session.field)}

    def on_mouse(self, mouse: Mouse) -> None:
        self.pane.on_mouse(mouse)
        click = self._clicks.follow(mouse)
        if click and len(click.buttons) == 1 and not self.pane.square_at(click.began):
            self.follow_click(click)
