"""A screen of controls, one above another."""

from collections.abc import Sequence
from functools import partial

from apple2ui.machine.keys import Button, Mouse, Point
from apple2ui.ui.canvas import Canvas, CanvasScreen
from apple2ui.ui.commands import BACK, CONFIRM, DOWN, LEFT, RIGHT, UP, Commands
from apple2ui.ui.controls import LONGEST_ENTRY, Control, Slider
from apple2ui.ui.screen import OnClick, ScreenStack


class Form(CanvasScreen):
    """Controls on the given rows, with one selected."""

    closes_on_escape = False
    wraps = False
    """Whether the selection goes round from the last control to the first."""

    def __init__(self, stack: ScreenStack, rows: Sequence[int], *controls: Control) -> None:
        super().__init__(stack)
        self._rows = rows
        self.controls = controls
        self._index = 0
        self._dragged_row: int | None = None

    @property
    def selected(self) -> Control:
        return self.controls[self._index]

    @property
    def reads_a_name(self) -> bool:
        return self.selected.typing

    def lay_out(self, canvas: Canvas) -> None:
        for index, (row, control) in enumerate(zip(self._rows, self.controls, strict=False)):
            control.draw(canvas, row, index == self._index, partial(self._clickable, index))

    def commands(self) -> Commands:
        index, control = self._index, self.selected
        if control.typing:  # which a controller cannot do, so its buttons give up
            return {CONFIRM: control.reset, BACK: control.reset}
        return {
            UP: partial(self.select, index - 1),
            DOWN: partial(self.select, index + 1),
            LEFT: partial(control.adjust, -1),
            RIGHT: partial(control.adjust, 1),
            **({BACK: self.close} if self.closes_on_escape else {}),
            **control.commands(),
            **{other.command: other.press for other in self.controls if other.command},
        }

    def on_key(self, key: str) -> None:
        if self.selected.typing:
            self.selected.type(key)
        else:
            super().on_key(key)

    def take_paste(self, text: str) -> bool:
        if self.selected.typing:
            for char in filter(str.isprintable, text.strip()[:LONGEST_ENTRY]):
                self.selected.type(char)
        return self.selected.typing

    def on_mouse(self, mouse: Mouse) -> None:
        super().on_mouse(mouse)
        is_held = mouse.pressed and mouse.cell in self.hotspots
        on_track = is_held and isinstance(self.selected, Slider)
        self._dragged_row = mouse.cell.row if on_track and mouse.cell else None

    def on_point(self, point: Point | None) -> bool:
        """Let a slider's knob follow a drag."""
        if self._dragged_row is None or not point or point.cell.column not in self.selected.columns:
            return False
        self.hotspots[point.cell._replace(row=self._dragged_row)](Button.LEFT)
        return True

    def scroll(self, notches: int) -> None:
        self.select(self._index + notches)

    def select(self, index: int) -> None:
        before, count = self.selected, len(self.controls)
        self._index = index % count if self.wraps else max(min(index, count - 1), 0)
        if self.selected is not before:
            before.reset()

    def _clickable(self, index: int, column: int, row: int, width: int, action: OnClick) -> None:
        def select_and_act(button: Button) -> None:
            self.select(index)
            action(button)

        self.clickable(column, row, width, select_and_act)
