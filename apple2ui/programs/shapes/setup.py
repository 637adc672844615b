"""The set-up screen: the board, its mines and the sound, and the way to the credits and rules."""

from functools import partial

from apple2ui.engine.game import Face
from apple2ui.machine.keys import Button
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.machine.switches import Toggle
from apple2ui.programs.app import GameApp
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Field
from apple2ui.programs.shapes.play import draw_scenery
from apple2ui.programs.shapes.shape import TALLEST, Shape
from apple2ui.programs.widgets.cards import Card
from apple2ui.programs.widgets.field import COLOR_SKIN, FieldView
from apple2ui.programs.widgets.form import VALUE_COLUMN, Buttons, Choice, Clickable, Control, Form
from apple2ui.programs.widgets.text import QUIET, fitted

_TENS = {"+": 10, "=": 10, "-": -10}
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
THE GRAY SQUARES : MAY HIDE MINES.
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
    """The left button moves it by one and the right by ten."""

    label = "MINES"

    def __init__(self, shape: Shape) -> None:
        self.preset(shape)

    def preset(self, shape: Shape) -> None:
        self.value, self._allowed = shape.mines, shape.allowed_mines

    def draw(self, page: Page, row: int, selected: bool, clickable: Clickable) -> None:
        super().draw(page, row, selected, clickable)
        page.write(VALUE_COLUMN, row, str(self.value))
        for column, arrow, step in ((VALUE_COLUMN + 5, "[V]", -1), (VALUE_COLUMN + 9, "[^]", 1)):
            page.write(column, row, arrow)
            clickable(column, row, len(arrow), partial(self._click, step))

    def adjust(self, step: int) -> None:
        self.value = min(max(self.value + step, self._allowed[0]), self._allowed[-1])

    def on_key(self, key: str) -> None:
        self.adjust(_TENS.get(key, 0))

    def _click(self, step: int, button: Button) -> None:
        self.adjust(step * (10 if button is Button.RIGHT else 1))


class SetUp(Screen):
    def __init__(self, app: GameApp, shapes: list[Shape], first: Shape) -> None:
        super().__init__(app.context)
        self._app = app
        self._shapes = shapes
        self._shape = first
        self._mines = MineCount(first)
        self._board = Choice("BOARD", shapes, lambda: self._shape, self._choose, self._describe)
        machine = self.machine
        sound = Choice(
            "SOUND", list(Toggle), lambda: machine.switches.sound, partial(machine.flip, "sound")
        )
        buttons = Buttons({"PLAY": self._play, "ABOUT": self._about, "QUIT": app.quit})
        self._form = Form(self, {19: self._board, 20: self._mines, 21: sound, 22: buttons})

    def draw(self, page: Page) -> None:
        grid = self._shape.grid
        view = FieldView.centred(grid, range(TALLEST))
        view.draw_faces(page, grid.picture([(grid.squares, Face.COVERED)]), COLOR_SKIN)
        draw_scenery(page, self._shape, view)
        for row in range(TALLEST):
            self.clickable(0, row, COLUMNS, self._board.click)
        self._form.draw(page)
        last = "+/- BY 10" if self._form.selected is self._mines else "RETURN"
        page.centre(23, f"A/Z MOVE  LEFT/RIGHT CHANGE  {last}", color=QUIET)

    def on_key(self, key: str) -> None:
        self._form.on_key(key)

    def _describe(self, shape: Shape) -> str:
        return f"{fitted(shape.name, 13)} {self._shapes.index(shape) + 1}/{len(self._shapes)}"

    def _choose(self, shape: Shape) -> None:
        self._shape = shape
        self._mines.preset(shape)
        self.context.settings.change("shapes.board", shape.name)

    def _play(self) -> None:
        shape, mines = self._shape, self._mines.value
        self._app.play(
            Field(f"{shape.name.lower()} with {mines}", shape.grid, mines, scene=shape.text)
        )

    def _about(self) -> None:
        go = self._app.go
        rules = Card(self.context, "RULES", _RULES, partial(go, self))
        go(Card(self.context, "ABOUT", _CREDITS, partial(go, rules)))
