"""Playing on a shaped board."""

from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.games.shapes.shape import SQUARE, TALLEST, Shape, read_shape
from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Button, Mouse
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play import controls
from apple2ui.play.app import GameApp
from apple2ui.play.coach import message
from apple2ui.play.ending import headline
from apple2ui.play.screen import PlayScreen
from apple2ui.play.session import Session
from apple2ui.play.stopwatch import minutes_and_seconds
from apple2ui.play.view import COLOR_SKIN, FieldView
from apple2ui.ui.commands import Command, Commands
from apple2ui.ui.text import BRIGHT, QUIET, fitted

_ACTIONS = {Button.LEFT: Action.REVEAL, Button.RIGHT: Action.MARK}
_RESTART = Command("R")
_SET_UP = Command("S")


def draw_scenery(page: Page, shape: Shape, view: FieldView) -> None:
    for row, line in enumerate(shape.rows, view.top):
        for column, symbol in enumerate(line, view.left):
            if symbol != SQUARE:
                tile = shape.scenery(symbol)
                page.write(column, row, tile.text, tile.style, tile.color)


class ShapesPlay(PlayScreen):
    """The field amid its scenery."""

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app, session)
        self._shape = read_shape(session.field.drawing, "")
        self._view = FieldView.centred(self.game.grid, range(2, 2 + TALLEST))

    def draw(self, page: Page) -> None:
        session, view = self.session, self._view
        view.draw(page, session, COLOR_SKIN)
        draw_scenery(page, self._shape, view)
        if session.cursor not in self.game.grid and not self.game.outcome:
            column, row = Square(view.left, view.top).moved(*session.cursor)
            page.write(column, row, "+", Style.FLASH, COLOR_SKIN.cursor_color)
        self.draw_status(page)
        page.centre(20, headline(session), Style.INVERSE, BRIGHT)
        page.centre(21, message(session), color=BRIGHT)
        page.centre(22, "ARROWS MOVE  SPACE STEPS  RETURN MARKS", color=QUIET)
        self.draw_commands(
            page, 23, {_RESTART: "RESTART", _SET_UP: "SET-UP", controls.PAUSE: "PAUSE"}
        )

    def draw_status(self, page: Page) -> None:
        page.write(0, 0, fitted(self._shape.name, 13), color=QUIET)
        page.centre(0, f" MINES {self.game.mines_left} ", Style.INVERSE, BRIGHT)
        page.write(COLUMNS - 5, 0, minutes_and_seconds(self.session.clock.seconds), color=QUIET)

    def commands(self) -> Commands:
        return {
            **controls.field_commands(self.session),
            _RESTART: lambda: self.app.play(self.session.field),
            _SET_UP: self._set_up,
            controls.PAUSE: self.pause,
        }

    def on_mouse(self, mouse: Mouse) -> None:
        square = self._view.square_at(mouse.cell)
        if square and mouse.pressed and mouse.button in _ACTIONS:
            self.session.using_mouse = True
            controls.act(self.session, _ACTIONS[mouse.button], square)
        super().on_mouse(mouse)

    def _set_up(self) -> None:
        self.app.discard_all()
        self.app.show_menu()
