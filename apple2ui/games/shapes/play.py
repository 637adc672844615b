"""Shows a game in play on a shaped board."""

from functools import partial

from apple2ui.games.shapes.shape import TALLEST, read_drawing
from apple2ui.machine.charset import Style
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.play.app import GameApp
from apple2ui.play.pane import Pane
from apple2ui.play.pane.mouse import FieldMouse
from apple2ui.play.pane.text import TextView
from apple2ui.play.screens.controls import PAUSE, draw_remark
from apple2ui.play.screens.playing import FieldScreen
from apple2ui.play.screens.status import minutes_and_seconds
from apple2ui.play.session import Session
from apple2ui.ui.commands import FIRE, Command, Commands
from apple2ui.ui.text import BRIGHT, QUIET, fitted

_RESTART = Command("R", restarts=True)
_SET_UP = Command("S")


class ShapesPlay(FieldScreen):
    """Draws the field amid its scenery, and offers to restart or go to the set-up."""

    def __init__(self, app: GameApp, session: Session) -> None:
        self._shape = read_drawing(session.field)
        text = TextView.centred(session.game.grid, range(2, 2 + TALLEST))
        mouse = FieldMouse(session.play)
        pane = Pane(app.machine, session.scene, self._shape.skin, text, mouse=mouse, animated=True)
        super().__init__(app, session, pane)

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        self.pane.draw(page)
        self.draw_status(page)
        self.draw_verdict(page, 20)
        self.draw_caption(page, 21, self.message, BRIGHT)
        if not self.game.outcome:
            page.centre(22, "ARROWS MOVE  SPACE STEPS  RETURN MARKS", color=QUIET)
        keys = {_RESTART: "RESTART", _SET_UP: "SET-UP", PAUSE: "PAUSE"}
        self.draw_commands(page, 23, keys)
        rows = range(20, 20) if self.game.outcome else range(21, ROWS)  # the verdict and keys stay
        draw_remark(self, page, self.pane, rows)

    def draw_status(self, page: Page) -> None:
        page.write(0, 0, fitted(self._shape.name, 13).upper(), color=QUIET)
        page.centre(0, f" MINES {self.game.mines_to_find} ", Style.INVERSE, BRIGHT)
        page.write(COLUMNS - 5, 0, minutes_and_seconds(self.session.clock.seconds), color=QUIET)

    def commands(self) -> Commands:
        return {
            _RESTART: lambda: self.app.play_like(self.session.field),
            _SET_UP: self._set_up,
            **({FIRE: partial(self.obey, _RESTART)} if self.game.outcome else {}),
            **super().commands(),
        }

    def _set_up(self) -> None:
        self.app.make_games_wait()
        self.app.show_menu()
