"""The screen for a short wait, while a field is made or a large file is read."""

from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from apple2ui.machine.colors import Color
from apple2ui.ui.canvas import Canvas, CanvasScreen
from apple2ui.ui.commands import BACK, Commands
from apple2ui.ui.screen import ScreenStack

Result = TypeVar("Result")


class Busy(CanvasScreen, Generic[Result]):
    """Does some work a slice at a time, and then gives way to its result. ESC drops it.

    If the work yields the share that is done, a meter shows that.
    """

    def __init__(
        self,
        stack: ScreenStack,
        heading: str,
        work: Generator[float | None, None, Result],
        then: Callable[[Result], object] = lambda _: None,
    ) -> None:
        super().__init__(stack)
        self._heading = heading
        self._slices = work
        self._then = then
        self._share = 0.0

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading(self._heading)
        canvas.centre(10, "One moment")
        if self._share:
            canvas.meter(range(8, 32), 12, self._share, Color.GREEN)
        canvas.keys([BACK])

    def commands(self) -> Commands:
        return {BACK: self.close}

    def on_close(self) -> None:
        self._slices.close()

    def wake_at(self) -> float | None:
        return self.machine.now

    def tick(self) -> None:
        try:
            self._share = max(self._share, next(self._slices) or 0)
        except StopIteration as stop:
            self.close()
            self._then(stop.value)
