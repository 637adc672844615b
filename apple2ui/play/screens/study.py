"""A position to think about, as in a review or a drill."""

from abc import ABC, abstractmethod

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.keys import Mouse
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.video import HEIGHT
from apple2ui.play.context import Context
from apple2ui.play.pane import Pane
from apple2ui.play.pane.picture import PictureView, paint_remark
from apple2ui.play.pane.skins import BLUE_SKIN
from apple2ui.play.pane.text import TextView
from apple2ui.play.scene import Remark, Scene
from apple2ui.play.screens.controls import ODDS
from apple2ui.ui.canvas import PaintedCanvas
from apple2ui.ui.commands import Command
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT, draw_bar

_WIDEST_DOUBLED = COLUMNS // 2
_PICTURE_LINES = range(CELL_HEIGHT, HEIGHT - 3 * CELL_HEIGHT)
_MOST_FOOT_ROWS = 4


class StudyScreen(Screen, ABC):
    """A heading, a field with the coach's signs, its words, and what keys there is room for."""

    in_color: bool | None = True
    keys: tuple[dict[Command, str], dict[Command, str]]

    def __init__(self, context: Context, scene: Scene) -> None:
        super().__init__(context.stack)
        self.context = context
        self.show(scene)

    @property
    @abstractmethod
    def heading(self) -> str: ...

    def show(self, scene: Scene) -> None:
        grid = scene.grid
        self._foot_rows = min(ROWS - 1 - grid.height, _MOST_FOOT_ROWS)
        text = TextView.centred(grid, range(1, ROWS - self._foot_rows), _WIDEST_DOUBLED)
        is_rectangle = grid.area == grid.width * grid.height
        picture = PictureView.fitted(grid, _PICTURE_LINES) if is_rectangle else None
        self.scene = scene
        self._pane = Pane(self.machine, scene, BLUE_SKIN, text, picture=picture)

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        draw_bar(page, 0, self.heading, BRIGHT)
        self._pane.draw(page)
        remark, foot = self.scene.remark or Remark(""), self._foot_rows
        for row, line in enumerate([remark.text, remark.more][: (foot + 1) // 2], ROWS - foot):
            page.centre(row, line, color=BRIGHT)
        for row, keys in zip(range(ROWS - foot // 2, ROWS), self.keys, strict=False):
            self.draw_commands(page, row, keys)

    def paint(self, bitmap: Bitmap) -> bool:
        if not self._pane.picture:
            return False
        canvas = PaintedCanvas(self, bitmap)
        bitmap.centre(0, self.heading)
        self._pane.paint(bitmap)
        paint_remark(bitmap, _PICTURE_LINES.stop, self.scene.remark or Remark(""))
        canvas.keys([*self.keys[0], *self.keys[1]])
        return True

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed and (square := self._pane.square_at(mouse.point)):
            self.scene.move_cursor(square)
            self.on_square_clicked(mouse)
        else:
            super().on_mouse(mouse)

    def on_square_clicked(self, mouse: Mouse) -> None:
        """A button went down on the square that now has the cursor."""
        self.obey(ODDS)
