"""The time bar shows how far a replay has come, and where its mistakes are."""

from collections.abc import Callable, Mapping
from functools import partial

from apple2ui.machine.colors import Color, ink
from apple2ui.machine.keys import CELL, Box, Mouse
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.layout import Part

_WIDEST_FIGURES = "00.00 3BV/s 000%"


class TimeBar(Part):
    """This draws the bar, with figures at its right. A click goes to that mistake or that time."""

    def __init__(
        self,
        here: float,
        mistakes: Mapping[int, float],
        figures: str,
        seek: Callable[[float, int | None], None],
    ) -> None:
        """Make a bar. `here` is the share of the game's time that has passed, from 0 to 1.

        `mistakes` maps the index of each mistaken move to the share at which it was made.
        """
        self._here, self._mistakes, self._figures, self._seek = here, mistakes, figures, seek

    def height(self, canvas: Canvas, width: int) -> int:
        return max(canvas.height_of(1), canvas.fingertip.y)

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.write(box, self._figures, Align.RIGHT)
        bar = box.cut(0, box.width - canvas.width_of(_WIDEST_FIGURES) - CELL.x)
        canvas.meter(bar, self._here, Color.LIGHT_BLUE)
        canvas.screen.clickable(bar, partial(self._click, bar))
        for move, share in self._mistakes.items():
            mark = self._mark_at(canvas, bar, share)
            if canvas.bitmap:
                canvas.fill(mark.grown(0, (canvas.height_of(1) - mark.height) // 2), Color.ORANGE)
            else:
                canvas.page.write(*mark.cell, "X", color=ink(Color.ORANGE))
            canvas.small_target(mark, partial(self._click_mistake, move))

    def _mark_at(self, canvas: Canvas, bar: Box, share: float) -> Box:
        width = max(canvas.grain.x, 8)
        return bar.cut(round(share * (bar.width - width) / canvas.grain.x) * canvas.grain.x, width)

    def _click(self, bar: Box, mouse: Mouse) -> None:
        assert mouse.point
        self._seek(max(mouse.point.x - bar.x - CELL.x // 2, 0) / (bar.width - CELL.x), None)

    def _click_mistake(self, move: int, mouse: Mouse) -> None:
        self._seek(0, move)
