"""From a finger to the machine's mouse: taps, long presses and drags."""

from math import dist

from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Button, Mouse, Point

_LONG_PRESS_SECONDS = 0.35
_TREMOR = 14  # dots across, which is about 10 points on a phone
_DOTS_A_LINE = 2.3


class Finger:
    """One touch at a time. Nothing is pressed until it is clear that the touch is no drag."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._at: Point | None = None
        """Where it came down; or in a drag, the place that the screen has followed it to."""
        self._is_dragging = False
        self.presses_at: float | None = None
        """When it will have become a long press."""

    def down(self, point: Point | None) -> None:
        self._at, self._is_dragging = point, False
        self.presses_at = self._machine.now + _LONG_PRESS_SECONDS if point else None

    def move(self, point: Point | None) -> None:
        if not self._at:
            return
        if not point or _distance(point, self._at) > _TREMOR:
            self._is_dragging, self.presses_at = True, None
        if point and self._is_dragging:
            left_over = self._machine.drag(Point(point.x - self._at.x, point.y - self._at.y))
            self._at = Point(point.x - left_over.x, point.y - left_over.y)

    def up(self) -> None:
        if not self._is_dragging:
            self._click(Button.LEFT)
        self.cancel()

    def cancel(self) -> None:
        self._at = self.presses_at = None

    def tick(self) -> None:
        if self.presses_at is not None and self._machine.now >= self.presses_at:
            self._click(Button.RIGHT)
            self.cancel()

    def _click(self, button: Button) -> None:
        for pressed in (True, False) if self._at else ():
            self._machine.mouse(Mouse(button, pressed, self._at))


def _distance(point: Point, other: Point) -> float:
    return dist((point.x, point.y * _DOTS_A_LINE), (other.x, other.y * _DOTS_A_LINE))
