"""The teacher's screen: a position to think about, with the coach's words under it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.machine.keys import Mouse, Point
from apple2ui.machine.page import COLUMNS, ROWS
from apple2ui.play.context import Context
from apple2ui.play.pane import Pane
from apple2ui.play.pane.mouse import FieldMouse
from apple2ui.play.pane.picture import DOUBLE, SIZES, SQUAT, PictureView
from apple2ui.play.pane.skins import BLUE_SKIN
from apple2ui.play.pane.text import TextView
from apple2ui.play.scene import Scene, Thinking
from apple2ui.play.screens.controls import lay_out_remark
from apple2ui.ui.canvas import KEY_ROW, Canvas, CanvasScreen
from apple2ui.ui.commands import STEPS, Command, Commands

_WIDEST_DOUBLED = COLUMNS // 2


class Room(NamedTuple):
    """Where the field lies and where the words begin, in text and in the picture."""

    rows: range
    lines: range
    text_words: int
    painted_words: int


LOW = Room(range(4, 16), range(29, 133), 17, 18)
"""It leaves a note above the field, and large letters under it."""
TALL = Room(range(1, 17), range(19, 147), 18, 20)
"""It holds Expert, and one row more under it. A larger field scrolls."""


class BoardScreen(CanvasScreen, ABC):
    """A heading, a field with the coach's signs, its words, and the keys."""

    in_color = paints = True
    rooms: Sequence[Room] = (LOW, TALL)

    def __init__(self, context: Context, scene: Scene) -> None:
        super().__init__(context.stack)
        self.context = context
        self._place(scene)

    @property
    def scene(self) -> Scene:
        return self.pane.scene

    @property
    @abstractmethod
    def heading(self) -> str: ...

    @property
    def note(self) -> str:
        """A line under the heading."""
        return ""

    @abstractmethod
    def listed_keys(self, *, painted: bool) -> Sequence[Command]: ...

    @abstractmethod
    def on_square(self, action: Action, square: Square) -> None:
        """The left button asks to reveal a square, or the right to mark it."""

    def show(self, scene: Scene) -> None:
        if scene.grid is self.scene.grid:
            self.pane.scene = scene
            self._follow_cursor()
        else:
            self._place(scene)

    def think(self, thinking: Thinking, *, comes_first: bool = True) -> None:
        """Say a remark as soon as it is worked out."""

        def say_it() -> Iterator[None]:
            self.scene.say((yield from thinking))

        self.work_on(say_it(), comes_first=comes_first)

    def cursor_commands(self, steps: Mapping[Command, tuple[int, int]] = STEPS) -> Commands:
        return {key: partial(self._move_cursor, *step) for key, step in steps.items()}

    def lay_out(self, canvas: Canvas) -> None:
        room, remark = self._room, self.scene.remark
        if remark and remark.square:
            self.pane.scroll_to(remark.square, room.rows)
        canvas.page.use_alternate_set()
        self.pane.lay_out(canvas)
        for row in range(room.rows.stop, ROWS):
            canvas.page.write(0, row, " " * COLUMNS)  # where a field that scrolls ran on
        canvas.heading(self.heading)
        if room is LOW:
            canvas.note(2, self.note)
        canvas.keys(self.listed_keys(painted=bool(canvas.bitmap)))
        rows = range(room.painted_words if canvas.bitmap else room.text_words, KEY_ROW)
        is_long = len(canvas.wrapped(self.pane.words(canvas), small=False)) > len(rows)
        lay_out_remark(canvas, self.pane, rows, small=room is TALL or is_long)

    def on_mouse(self, mouse: Mouse) -> None:
        self.pane.on_mouse(mouse._replace(point=self._over_the_field(mouse.point)))
        if not self.pane.square_at(self._over_the_field(mouse.point)):
            super().on_mouse(mouse)

    def on_point(self, point: Point | None) -> bool:
        return self.pane.on_point(self._over_the_field(point))

    def _over_the_field(self, point: Point | None) -> Point | None:
        is_hidden = point and not self.machine.in_graphics and point.cell.row not in self._room.rows
        return None if is_hidden else point

    def _place(self, scene: Scene) -> None:
        grid, sizes = scene.grid, (DOUBLE, *SIZES, *SQUAT)
        fitting = (room for room in self.rooms if grid.height * SIZES[-1].height <= len(room.lines))
        self._room = room = next(fitting, TALL)
        picture = PictureView.fitted(grid, room.lines, sizes=sizes)
        self.pane = Pane(
            self.machine,
            scene,
            BLUE_SKIN,
            TextView.centred(grid, room.rows, _WIDEST_DOUBLED),
            picture=picture or PictureView.clipped(grid, room.lines, SQUAT[-1]),
            mouse=FieldMouse(self.on_square),
        )
        self._follow_cursor()

    def _move_cursor(self, across: int, down: int) -> None:
        self.pane.show_cursor()
        self.scene.move_cursor(self.scene.cursor.moved(across, down))
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        self.pane.scroll_to(self.scene.cursor, self._room.rows)
