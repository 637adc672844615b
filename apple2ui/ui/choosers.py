"""These controls choose a value: a number in a range, or one of several options."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import CELL, Box, Button, Mouse, Point
from apple2ui.machine.speech import SpokenButton
from apple2ui.machine.touch import Drag
from apple2ui.settings import Setting, Settings, Value
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.control import Control
from apple2ui.ui.finger_canvas import FingerCanvas


class Slider(Control):
    """Chooses a number in a range, on one line."""

    def __init__(
        self,
        label: str,
        allowed: Callable[[], range],
        get: Callable[[], int],
        put: Callable[[int], None],
    ) -> None:
        self.label = label
        self._allowed, self._get, self._put = allowed, get, put
        self._track = Box(0, 0, 0, 0)

    @property
    def spoken(self) -> str:
        return f"{self.label}: {self._get()}"

    def spoken_buttons(self) -> list[SpokenButton]:
        ways = {"Less": -1, "More": 1}
        return [
            SpokenButton(f"{self.spoken}. {word}", partial(self.adjust, step))
            for word, step in ways.items()
        ]

    @property
    def _share(self) -> float:
        allowed = self._allowed()
        return (self._get() - allowed.start) / max(len(allowed) - 1, 1)

    def show(self, canvas: Canvas, box: Box) -> None:
        value = str(self._get())
        if not canvas.bitmap:
            figure = canvas.write(self.show_label(canvas, box), f"<{value:^4}>", Align.RIGHT)
            self._track = Box(0, 0, 0, 0)
            for step, half in ((-1, figure.cut(0, 3 * CELL.x)), (1, figure.cut(3 * CELL.x))):
                canvas.screen.clickable(half, partial(self._step, step))
            return
        self.show_label(canvas, box)
        canvas.write(box, value, Align.RIGHT)
        start = canvas.width_of("DIFFICULTY") + 8
        track = box.cut(start, box.width - start - canvas.width_of("0000") - 12)
        if isinstance(canvas, FingerCanvas):
            track = self._show_steppers(canvas, track)
        self._track = track
        canvas.meter(track, self._share, Color.LIGHT_BLUE)
        knob = track.cut(int(self._share * (track.width - 8)), 8)
        knob_height = max(box.height // 2, canvas.row_height - 3)
        top = box.y + (box.height - knob_height + 1) // 2
        canvas.fill(knob._replace(y=top, height=knob_height), Color.YELLOW)

    def slide(self, drag: Drag) -> bool:
        is_own = drag.is_sideways and self._track.grown(CELL.x, 0).holds(drag.start)
        if is_own:
            self.drag(drag.now)
        return is_own

    def click(self, mouse: Mouse) -> None:
        if mouse.point and self._track.holds(mouse.point):
            self.drag(mouse.point)

    def drag(self, point: Point) -> bool:
        track, allowed, before = self._track, self._allowed(), self._get()
        if track.width:
            share = (point.x - track.x - CELL.x // 2) / (track.width - CELL.x)
            value = allowed[round(min(max(share, 0), 1) * (len(allowed) - 1))]
            if value != before:
                self._put(value)
        return self._get() != before

    def adjust(self, step: int) -> bool:
        allowed = self._allowed()
        if (value := min(max(self._get() + step, allowed[0]), allowed[-1])) != self._get():
            self._put(value)
        return True

    def _show_steppers(self, canvas: FingerCanvas, room: Box) -> Box:
        """Draw - and + for a finger, which cannot aim at a value. Return the room between them."""
        width = canvas.fingertip.x
        for step, sign, left in ((-1, "-", 0), (1, "+", room.width - width)):
            button = room.cut(left, width)
            canvas.write(button, sign, Align.CENTRE)
            canvas.frame(button.grown(-canvas.grain.x, -canvas.padding), Color.LIGHT_BLUE)
            canvas.screen.clickable(button, partial(self._step, step))
        return room.grown(-width - 2 * canvas.grain.x, 0)

    def _step(self, step: int, mouse: Mouse) -> None:
        self.adjust(step)


class WideSlider(Slider):
    """Draws a slider as Heiss's game does, with a track of characters under its label."""

    def height(self, canvas: Canvas, width: int) -> int:
        return max(canvas.height_of(2), canvas.fingertip.y)

    def show(self, canvas: Canvas, box: Box) -> None:
        if canvas.bitmap:
            super().show(canvas, box._replace(height=canvas.control_height))
            return
        line = canvas.line(box, 0)
        canvas.write(line.cut(CELL.x), ">" if self.is_selected else "")
        label = canvas.write(line.cut(2 * CELL.x), f" {self.label} ")
        canvas.write(line.cut(label.right - box.x), str(self._get()))
        line, cells = canvas.line(box, 1), box.width // CELL.x - 2
        knob, self._track = round(self._share * (cells - 1)), line.grown(-CELL.x, 0)
        canvas.write(line, f"<{'=' * knob + '+':-<{cells}}>")
        for lit in [self._track.cut(knob * CELL.x, CELL.x)] + [label] * self.is_selected:
            canvas.invert(lit)
        for step, start in ((-1, 0), (1, box.width - CELL.x)):
            canvas.screen.clickable(line.cut(start, CELL.x), partial(self._step, step))


class Choice(Control, Generic[Value]):
    """Cycles through several values. A left click goes forwards, and a right click goes back."""

    def __init__(
        self,
        label: str,
        options: Sequence[Value],
        get: Callable[[], Value],
        put: Callable[[Value], None],
        show: Callable[[Value], str] = lambda value: str(value).upper(),
    ) -> None:
        self.label = label
        self._options, self._get, self._put, self._show = options, get, put, show

    @property
    def spoken(self) -> str:
        return f"{self.label}: {self._show(self._get())}"

    def show(self, canvas: Canvas, box: Box) -> None:
        room = self.show_label(canvas, box)
        value = canvas.fitted(self._show(self._get()), room.width)
        # A finger can only go on to the next.
        with_arrows = f"{value}  >" if canvas.glass.finger else f"< {value} >"
        wants_arrows = self.is_selected or canvas.glass.finger
        has_arrows = wants_arrows and canvas.width_of(with_arrows) <= room.width
        canvas.write(room, with_arrows if has_arrows else value, Align.RIGHT)

    def adjust(self, step: int) -> bool:
        self._put(self._options[(self._options.index(self._get()) + step) % len(self._options)])
        return True

    def click(self, mouse: Mouse) -> None:
        if mouse.button is Button.RIGHT:
            self.adjust(-1)
        else:
            self.press()

    def press(self) -> None:
        self.adjust(1)


def control_for(
    settings: Settings, setting: Setting[Any], slider: type[Slider] = Slider
) -> Control:
    """Make the control that suits a setting: a slider for a range, and otherwise a choice."""
    label, values = setting.label, setting.values
    get, put = partial(settings.__getitem__, setting), partial(settings.change, setting)
    control: Control
    if isinstance(values, range):
        control = slider(label, lambda: values, get, put)
    else:
        control = Choice(label, values, get, put, setting.spell)
    control.about = setting.about
    return control
