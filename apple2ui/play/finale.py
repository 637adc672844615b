"""The moment after a game: a rainbow that sweeps over a win, and a blast from a fatal mine.

Only the lighting changes, so the characters on the screen stay as they are.
"""

from math import hypot

from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.ending import headline
from apple2ui.play.session import Session
from apple2ui.play.view import FieldView
from apple2ui.ui.text import BRIGHT

_SECONDS = {Outcome.WON: 1.5, Outcome.LOST: 0.8}
_FRAME_SECONDS = 0.05
_RAINBOW = (Color.GREEN, Color.YELLOW, Color.ORANGE, Color.RED, Color.PURPLE, Color.BLUE)
_FIRE = (Color.WHITE, Color.YELLOW, Color.ORANGE, Color.RED, Color.BROWN)
_BAND = 2  # cells across each stripe
_BANNERS: dict[Outcome | None, tuple[str, int]] = {
    Outcome.WON: ("+ ", ink(Color.GREEN)),
    Outcome.LOST: ("* ", ink(Color.WHITE, Color.RED)),
}


class Finale:
    """The animation over one game's field. It is still when flashing is off."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._machine = session.context.machine
        self._frame_at = 0.0

    @property
    def progress(self) -> float | None:
        """How far it has gone, from 0 to 1, if it is going."""
        began, outcome = self._session.ended_at, self._session.game.outcome
        if began is None or outcome not in _SECONDS or not self._machine.can_flash:
            return None
        return min((self._machine.now - began) / _SECONDS[outcome], 1)

    def skip(self) -> None:
        self._session.ended_at = None

    def wake_at(self) -> float | None:
        if self.progress is None:
            return None
        return max(self._frame_at, self._session.ended_at or 0) + _FRAME_SECONDS

    def tick(self) -> None:
        self._frame_at = self._machine.now
        if self.progress == 1:
            self.skip()

    def draw(self, page: Page, view: FieldView) -> None:
        if not (progress := self.progress):
            return
        game = self._session.game
        won = game.outcome is Outcome.WON
        left, top = view.cell_of(Square(0, 0) if won else game.grid.square(game.state.exploded))
        stripes = _RAINBOW if won else _FIRE
        distances = {
            (x, y): x - left + y - top if won else hypot(x - left, y - top)
            for y in range(view.top, view.bottom)
            for x in range(view.left, view.right)
        }
        front = progress * (max(distances.values()) + _BAND * len(stripes))
        for cell, distance in distances.items():
            if 0 <= (stripe := int((front - distance) // _BAND)) < len(stripes):
                page.light_up(*cell, ink(stripes[stripe]))


def draw_banner(page: Page, row: int, session: Session) -> None:
    """The verdict, across the whole row: a win and a loss must never look alike."""
    words = headline(session)
    if session.game.outcome in _BANNERS:
        ornament, color = _BANNERS[session.game.outcome]
        line = f"{ornament * 2} {words} {ornament[::-1] * 2}".center(COLUMNS)
        won = session.game.outcome is Outcome.WON
        page.write(0, row, line, Style.INVERSE if won else Style.NORMAL, color)
    else:
        page.centre(row, words, color=BRIGHT)
