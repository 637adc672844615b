"""Playing on a shaped board."""

from functools import partial

from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.games.shapes.shape import TALLEST, Shape, read_drawing
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import ink
from apple2ui.machine.keys import Button, Mouse, Point
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play import coach, controls
from apple2ui.play.app import GameApp
from apple2ui.play.screen import ColorPlayScreen
from apple2ui.play.session import Session
from apple2ui.play.stopwatch import minutes_and_seconds
from apple2ui.play.view import FieldView
from apple2ui.ui.commands import FIRE, Command, Commands
from apple2ui.ui.text import BRIGHT, QUIET, fitted

_ACTIONS = {Button.LEFT: Action.REVEAL, Button.RIGHT: Action.MARK}
_RESTART = Command("R", restarts=True)
_SET_UP = Command("S")


def draw_scenery(page: Page, shape: Shape, view: FieldView) -> None:
    for row, line in enumerate(shape.rows, view.top):
        for column, symbol in enumerate(line, view.left):
            if symbol not in shape.colors:
                tile = shape.scenery(symbol)
                page.write(column, row, tile.text, tile.style, tile.color)


class ShapesPlay(ColorPlayScreen):
    """The field amid its scenery."""

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app, session)
        self._shape = read_drawing(session.field)
        self._view = FieldView.centred(self.game.grid, range(2, 2 + TALLEST))
        self._pointed: Square | None = None

    def draw(self, page: Page) -> None:
        session, view = self.session, self._view
        skin, over = self._shape.skin, self.game.outcome
        page.use_alternate_set()
        view.draw(page, session, skin)
        draw_scenery(page, self._shape, view)
        if session.cursor not in self.game.grid and not over:
            page.write(*view.cell_of(session.cursor), "+", Style.FLASH, ink(skin.cursor))
        self.finale.draw(page, view)
        self.draw_status(page)
        self.draw_verdict(page, 20)
        self.draw_message(page, 21)
        if not over:
            page.centre(22, "ARROWS MOVE  SPACE STEPS  RETURN MARKS", color=QUIET)
        coach.draw_more(page, 22, session)
        keys = {_RESTART: "RESTART", _SET_UP: "SET-UP", controls.PAUSE: "PAUSE"}
        self.draw_commands(page, 23, keys)

    def draw_status(self, page: Page) -> None:
        page.write(0, 0, fitted(self._shape.name, 13), color=QUIET)
        page.centre(0, f" MINES {self.game.mines_to_find} ", Style.INVERSE, BRIGHT)
        page.write(COLUMNS - 5, 0, minutes_and_seconds(self.session.clock.seconds), color=QUIET)

    def commands(self) -> Commands:
        return {
            **controls.field_commands(self.session),
            _RESTART: lambda: self.app.play_like(self.session.field),
            _SET_UP: self._set_up,
            **({FIRE: partial(self.obey, _RESTART)} if self.game.outcome else {}),
            **super().commands(),
        }

    def on_mouse(self, mouse: Mouse) -> None:
        super().on_mouse(mouse)
        square = self._view.square_at(mouse.point)
        if square and mouse.pressed and mouse.button in _ACTIONS:
            self.session.using_mouse = True
            controls.act(self.session, _ACTIONS[mouse.button], square)
        elif mouse.pressed and mouse.cell in self.hotspots:
            self.hotspots[mouse.cell](mouse.button)

    def on_point(self, point: Point | None) -> bool:
        square = self._view.square_at(point)
        moved, self._pointed = square != self._pointed, square
        if moved:
            controls.point_at(self.session, square)
        return moved

    def _set_up(self) -> None:
        self.app.set_all_aside()
        self.app.show_menu()
