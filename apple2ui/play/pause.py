"""The pause screen hides a game's field while its clock is halted."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, runtime_checkable

from apple2ui.engine.race import Rival
from apple2ui.machine.colors import Color
from apple2ui.machine.page import Page
from apple2ui.play.session import Session
from apple2ui.ui.buttons import Buttons
from apple2ui.ui.canvas import Align
from apple2ui.ui.commands import BACK, CONFIRM
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.parts import Keys, Large, Words
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import QUIET, draw_banner, fitted

Answers = dict[str, Callable[[], object]]


def time_to_beat(rival: Rival) -> str:
    return f"Beat {fitted(rival.name, 20)}: {rival.seconds:.2f} s"


@runtime_checkable
class HasDashboard(Protocol):
    """A game's screen offers this if its counters should stay in view during a pause."""

    def dashboard(self) -> Part: ...


class Pause(Form):
    """A pause lies over a game's screen, and so hides the field while the clock is halted."""

    closes_on_escape = True

    def __init__(
        self,
        session: Session,
        game_screen: Screen,
        reason: str,
        resume: str,
        others: Answers,
        leave: Callable[[], None] | None = None,
    ) -> None:
        """Halt the game's clock, and offer a button labelled `resume` and then the `others`.

        Each of the `others` closes the pause before it acts. A phone's Back must not resume the
        game, so it calls `leave`, or else leaves the program.
        """
        actions = {label: partial(self._close_and, action) for label, action in others.items()}
        super().__init__(game_screen.stack, Buttons({resume: self.close, **actions}))
        self.uses_mouse = game_screen.uses_mouse
        self.game_screen = game_screen
        self._session, self._reason, self._leave = session, reason, leave
        session.set_paused(True)

    def parts(self) -> Sequence[Part | None]:
        rival = self._session.rival
        words = self._reason + (f"\n{time_to_beat(rival)}" if rival else "")
        return [
            self.game_screen.dashboard() if isinstance(self.game_screen, HasDashboard) else None,
            Space(),
            Large("Paused", Color.YELLOW),
            Words(words, align=Align.CENTRE),
            *self.controls,
            Space(),
            Keys(CONFIRM, BACK, buttons=()),
        ]

    def way_back(self) -> Callable[[], object] | None:
        return self._leave

    def _close_and(self, action: Callable[[], object]) -> None:
        self.close()
        action()


class VintagePause(Pause):
    """The old games share this pause screen, which is in the style of Heiss's game."""

    closes_on_escape = False

    def draw(self, page: Page) -> None:
        draw_banner(page, 4, "PAUSED")
        page.centre(11, self._reason)
        self.draw_controls(page, [14])
        page.centre(18, "LEFT/RIGHT CHOOSE   RETURN PRESSES", color=QUIET)
        if self.machine.joystick.used:
            page.centre(20, "START OPENS A MENU", color=QUIET)
        self.game_screen.draw_status(page)
