"""Lets the player choose the board, its mines and the sound, or read the credits and rules."""

from functools import partial

from apple2ui.engine.game import Face
from apple2ui.games.shapes import BOARD
from apple2ui.games.shapes.shape import TALLEST, Shape
from apple2ui.machine.keys import CELL, Box, Button, Mouse
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.machine.switches import SOUND
from apple2ui.play.app import GameApp
from apple2ui.play.pane.text import TextView
from apple2ui.play.screens.controls import BRING_BACK
from apple2ui.play.screens.status import WAY_BACK
from apple2ui.ui.buttons import Buttons
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.cards import Card
from apple2ui.ui.choosers import Choice
from apple2ui.ui.commands import Command, Commands
from apple2ui.ui.control import Control
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Row, Stack
from apple2ui.ui.text import BRIGHT, fitted

_TEN_MORE = Command("+", "=", word="Ten more")
_TEN_FEWER = Command("-", word="Ten fewer")
_CREDITS = """
MINE FIELD WAS WRITTEN BY CHARLES A.
HARDY FOR THE PC WITH VGA, AND
PUBLISHED BY EXPERT SOURCE CODE, INC.
IN 1990 AND 1991.

THIS IS AN INDEPENDENT RECREATION,
MADE FROM ITS MANUAL. THE BOARDS, THE
MUSIC AND THESE WORDS ARE OUR OWN.


THE RULES ARE ON THE NEXT SCREEN.
"""
_RULES = """
THE SMALL TILES MAY HIDE MINES.
ALL THE REST IS SCENERY.

THE LEFT BUTTON, OR SPACE, STEPS ON
A SQUARE. IF IT IS NO MINE, IT SHOWS
HOW MANY OF ITS NEIGHBORS ARE.

THE RIGHT BUTTON, OR RETURN, PUTS A
RED FLAG # ON A SQUARE, OR TAKES IT
OFF. YOU CANNOT STEP ON A FLAG.

YOU WIN BY UNCOVERING EVERY SAFE
SQUARE, OR BY FLAGGING EXACTLY THE
MINES. ONE FLAG TOO MANY, AND THE
GAME GOES ON.
"""


class MineCount(Control):
    """Sets how many mines to lay. The left button moves it by one, and the right by ten."""

    label = "MINES"

    def __init__(self, shape: Shape) -> None:
        self.preset(shape)

    def preset(self, shape: Shape) -> None:
        self.value, self._allowed = shape.mine_count, shape.allowed_mines

    def show(self, canvas: Canvas, box: Box) -> None:
        room = self.show_label(canvas, box)
        canvas.write(room, str(self.value))
        arrows = canvas.write(room, "[V][^]", Align.RIGHT)
        for step, left in ((-1, 0), (1, arrows.width // 2)):
            canvas.screen.clickable(arrows.cut(left, arrows.width // 2), partial(self._click, step))

    def adjust(self, step: int) -> bool:
        self.value = min(max(self.value + step, self._allowed[0]), self._allowed[-1])
        return True

    def commands(self) -> Commands:
        return {_TEN_MORE: partial(self.adjust, 10), _TEN_FEWER: partial(self.adjust, -10)}

    def _click(self, step: int, mouse: Mouse) -> None:
        self.adjust(step * (10 if mouse.button is Button.RIGHT else 1))


class ShapesSetUp(Form):
    """Shows the chosen board, above its settings and buttons."""

    def __init__(self, app: GameApp, shapes: list[Shape], first: Shape) -> None:
        self._settings = settings = app.context.settings
        self._app = app
        self._shapes = shapes
        self._shape = first
        self._mines = MineCount(first)
        self._board = Choice("BOARD", shapes, lambda: self._shape, self._choose, self._describe)
        sound = Choice(
            "SOUND", SOUND.values, lambda: settings[SOUND], partial(settings.change, SOUND)
        )
        buttons = Buttons({"PLAY": self._play, "ABOUT": self._about, "QUIT": app.close})
        super().__init__(app.stack, self._board, self._mines, sound, buttons)

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        grid = self._shape.grid
        view = TextView.centred(grid, range(TALLEST))
        view.draw_faces(page, grid.picture([(grid.squares, Face.COVERED)]), self._shape.skin)
        self.clickable(Box.of_cells(0, 0, COLUMNS, TALLEST), self._board.click)
        if self._app.in_hand.replaced():
            self.draw_caption(page, TALLEST, WAY_BACK, BRIGHT)
        board, mines, sound, buttons = self.controls
        canvas, top = Canvas(self, page), (TALLEST + 1) * CELL.y
        controls = Stack(board, Row(mines, sound, apart=2 * CELL.x), buttons)
        controls.draw(canvas, canvas.area._replace(y=top, height=canvas.area.bottom - top))

    @property
    def border(self) -> str:
        last = "+ and - change by 10" if self.selected is self._mines else "RETURN presses"
        return f"A and Z move   Left and right change   {last}"

    def commands(self) -> Commands:
        commands = super().commands()
        if replaced := self._app.in_hand.replaced():
            commands[BRING_BACK] = partial(self._app.bring_back, replaced)
        return commands

    def _describe(self, shape: Shape) -> str:
        return (
            f"{fitted(shape.name, 13).upper()} {self._shapes.index(shape) + 1}/{len(self._shapes)}"
        )

    def _choose(self, shape: Shape) -> None:
        self._shape = shape
        self._mines.preset(shape)
        self._settings.change(BOARD, shape.name)

    def _play(self) -> None:
        self._app.play(self._shape.field(self._mines.value))

    def _about(self) -> None:
        """Show the credits, with the rules waiting beneath them."""
        self.stack.push(Card(self.stack, "RULES", _RULES))
        self.stack.push(Card(self.stack, "ABOUT", _CREDITS))
