"""A position to think about, as in a review or a drill."""

from abc import ABC, abstractmethod

from apple2ui.engine.grid import Square
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Point
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.video import HEIGHT
from apple2ui.play.context import Context
from apple2ui.play.picture import FieldPicture, paint_remark
from apple2ui.play.remark import Remark
from apple2ui.play.session import Session
from apple2ui.play.tiles import color_skin
from apple2ui.play.view import FieldView
from apple2ui.ui.commands import Command
from apple2ui.ui.key_line import paint_keys
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT, draw_bar

_SKIN = color_skin(lambda _: Color.BLUE)
_WIDEST_DOUBLED = COLUMNS // 2
_PICTURE_LINES = range(CELL_HEIGHT, HEIGHT - 3 * CELL_HEIGHT)


class StudyScreen(Screen, ABC):
    """A heading, a field with the coach's signs, its words, and what keys there is room for."""

    in_color: bool | None = True
    session: Session
    keys: tuple[dict[Command, str], dict[Command, str]]

    def __init__(self, context: Context) -> None:
        super().__init__(context.stack)
        self.context = context

    @property
    @abstractmethod
    def heading(self) -> str: ...

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        draw_bar(page, 0, self.heading, BRIGHT)
        self._view.draw(page, self.session, _SKIN)
        remark = self.session.remark or Remark("")
        words = [remark.text, remark.more][: (self._foot + 1) // 2]
        for row, line in enumerate(words, ROWS - self._foot):
            page.centre(row, line, color=BRIGHT)
        for row, keys in zip(range(ROWS - self._foot // 2, ROWS), self.keys, strict=False):
            self.draw_commands(page, row, keys)

    def paint(self, bitmap: Bitmap) -> bool:
        if not (picture := self._picture):
            return False
        self.hotspots.clear()
        bitmap.centre(0, self.heading)
        picture.paint(bitmap, self.session, None)
        paint_remark(bitmap, _PICTURE_LINES.stop, self.session.remark or Remark(""))
        paint_keys(
            bitmap, self, {c: words.capitalize() for keys in self.keys for c, words in keys.items()}
        )
        return True

    def square_at(self, point: Point | None) -> Square | None:
        picture = self._picture if self.machine.in_graphics else None
        return (picture or self._view).square_at(point)

    def settle(self) -> None:
        # One thought may end by setting up another position, with a thought of its own.
        while self.session.is_thinking:
            self.session.finish_thinking()

    def wake_at(self) -> float | None:
        return self.session.wake_at()

    def tick(self) -> None:
        self.session.tick()

    @property
    def _foot(self) -> int:
        """The rows below the field."""
        return min(ROWS - 1 - self.session.game.grid.height, 4)

    @property
    def _view(self) -> FieldView:
        return FieldView.centred(
            self.session.game.grid, range(1, ROWS - self._foot), _WIDEST_DOUBLED
        )

    @property
    def _picture(self) -> FieldPicture | None:
        grid = self.session.game.grid
        is_rectangle = grid.area == grid.width * grid.height
        return FieldPicture.fitted(grid, _PICTURE_LINES) if is_rectangle else None
