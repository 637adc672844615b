"""The pause screen."""

from collections.abc import Callable
from functools import partial

from apple2ui.engine.game import Goal
from apple2ui.engine.race import Rival
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.page import Page
from apple2ui.play.session import Session
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.controls import Buttons
from apple2ui.ui.form import Form
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import draw_banner, fitted


def time_to_beat(rival: Rival) -> str:
    return f"Beat {fitted(rival.name, 20)}: {rival.seconds:.2f} s"


class Pause(Form):
    """Lies over a game's screen, and so hides the field while the clock is halted."""

    def __init__(
        self,
        session: Session,
        game_screen: Screen,
        abort: Callable[[], None],
        *,
        resumed: bool = False,
    ) -> None:
        buttons = Buttons({"RESUME": self.close, "ABORT": partial(self._close_and, abort)})
        super().__init__(game_screen.stack, [14], buttons)
        self.uses_mouse = game_screen.uses_mouse
        self._session = session
        self._resumed = resumed
        self.game_screen = game_screen
        session.set_paused(True)

    def lay_out(self, canvas: Canvas) -> None:
        if canvas.bitmap:
            canvas.box(range(2, 38), range(5, 22), Color.BLUE)
            canvas.large(7, "PAUSED", Color.YELLOW)
        else:
            draw_banner(canvas.page, 4, "PAUSED")
        if self._resumed:
            reason = "YOUR SAVED GAME, AS YOU LEFT IT"
        elif self._session.field.rules.goal is Goal.CROSS:
            reason = "THE WALK WILL WAIT FOR YOU"
        else:
            reason = "PAUSED, WITH THE CLOCK HALTED"
        canvas.centre(11, reason)
        if rival := self._session.rival:
            canvas.centre(16, time_to_beat(rival))
        super().lay_out(canvas)
        canvas.note(18, "LEFT/RIGHT CHOOSE   RETURN PRESSES")
        if self.machine.joystick.used:
            canvas.note(20, "START OPENS A MENU")

    def draw(self, page: Page) -> None:
        super().draw(page)
        self.game_screen.draw_status(page)

    def paint(self, bitmap: Bitmap) -> bool:
        self.game_screen.paint_status(bitmap)
        return super().paint(bitmap)

    def _close_and(self, action: Callable[[], None]) -> None:
        self.close()
        action()
