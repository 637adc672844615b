"""The pause screen."""

from apple2ui.engine.game import Goal
from apple2ui.machine.page import Page
from apple2ui.play.session import Session
from apple2ui.ui.controls import Buttons
from apple2ui.ui.form import Form
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import draw_banner


class Pause(Form):
    """Lies over a game's screen, and so hides the field while the clock is halted."""

    def __init__(self, session: Session, game_screen: Screen, *, resumed: bool = False) -> None:
        buttons = Buttons({"RESUME": self.close, "ABORT": self._abort})
        super().__init__(game_screen.stack, [14], buttons)
        self.uses_mouse = game_screen.uses_mouse
        self._session = session
        self._resumed = resumed
        self.game_screen = game_screen
        session.set_paused(True)

    def draw(self, page: Page) -> None:
        draw_banner(page, 4, "PAUSED")
        if self._resumed:
            page.centre(11, "YOUR SAVED GAME, AS YOU LEFT IT")
        elif self._session.field.rules.goal is Goal.CROSS:
            page.centre(11, "THE WALK WILL WAIT FOR YOU")
        else:
            page.centre(11, "PAUSED, WITH THE CLOCK HALTED")
        super().draw(page)
        page.centre(18, "LEFT/RIGHT CHOOSE   RETURN PRESSES")
        if self.machine.joystick.used:
            page.centre(20, "START OPENS A MENU")
        self.game_screen.draw_status(page)

    def _abort(self) -> None:
        self.close()
        self._session.abandon()
