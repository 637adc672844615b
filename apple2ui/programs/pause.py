"""The pause screen, which hides the field while the clock is halted."""

from collections.abc import Callable

from apple2ui.machine.page import Page
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Session
from apple2ui.programs.widgets.banner import draw_banner
from apple2ui.programs.widgets.form import Buttons, Form


class Pause(Screen):
    def __init__(self, session: Session, game_screen: Screen, go_back: Callable[[], None]) -> None:
        super().__init__(session.context)
        self._game_screen = game_screen

        def abort() -> None:
            session.abandon()
            self.machine.ignore_held_key()
            go_back()

        self._form = Form(self, {14: Buttons({"RESUME": go_back, "ABORT": abort})})

    def draw(self, page: Page) -> None:
        draw_banner(page, 4, "PAUSED")
        page.centre(11, "PAUSED, WITH THE CLOCK HALTED")
        self._form.draw(page)
        page.centre(18, "LEFT/RIGHT CHOOSE   RETURN PRESSES")
        self._game_screen.draw_status(page)

    def on_key(self, key: str) -> None:
        self._form.on_key(key)
