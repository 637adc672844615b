"""The short wait while a field of the day is made."""

from collections.abc import Callable
from datetime import date

from apple2ui.engine.field import Field
from apple2ui.engine.solver.generation import daily
from apple2ui.machine.colors import Color
from apple2ui.ui.canvas import Canvas, CanvasScreen
from apple2ui.ui.commands import BACK, Commands
from apple2ui.ui.screen import ScreenStack


class Laying(CanvasScreen):
    """Shows how far the search has come, and then hands the field over."""

    def __init__(self, stack: ScreenStack, day: date, play: Callable[[Field], object]) -> None:
        super().__init__(stack)
        self._day = day
        self._play = play
        self._search = daily.lay(day)
        self._share = 0.0

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading(f"{self._day:%A}'s field")
        canvas.centre(10, "Laying the mines")
        canvas.meter(range(8, 32), 12, self._share, Color.GREEN)
        canvas.keys([BACK])

    def commands(self) -> Commands:
        return {BACK: self.close}

    def wake_at(self) -> float | None:
        return self.machine.now

    def tick(self) -> None:
        try:
            self._share = max(self._share, next(self._search))
        except StopIteration as stop:
            self._play(stop.value)
