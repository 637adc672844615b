"""The chart of one figure, win by win."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from apple2ui.engine.played import Measures
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Box
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.layout import Part, Row, Stack
from apple2ui.ui.parts import Line

AVERAGED = 5
_WIDEST_BAR = 56


class Figure(NamedTuple):
    """Something to measure a win by."""

    of: Callable[[Measures], float]
    form: str
    better: Callable[[Sequence[float]], float]


FIGURES = {
    "Time": Figure(lambda win: win.seconds, "{:.1f} s", min),
    "3BV/s": Figure(lambda win: win.rate or 0, "{:.2f}", max),
    "Efficiency": Figure(lambda win: win.efficiency, "{:.0%}", max),
}


def trend_of(wins: Sequence[Measures], figure: Figure) -> Part:
    values = [*map(figure.of, wins)]
    averages = [fmean(values[:count][-AVERAGED:]) for count in range(1, len(values) + 1)]
    is_best = [
        figure.better(values[: count + 1]) == value and value not in values[:count]
        for count, value in enumerate(values)
    ]
    best, lately = map(figure.form.format, (figure.better(values), averages[-1]))
    return Stack(
        _Bars(list(zip(values, averages, is_best, strict=True))),
        Row(
            Line(f"Best {best}", color=Color.GREEN),
            Line(f"Last {AVERAGED}: {lately}", align=Align.RIGHT, color=Color.YELLOW),
        ),
    )


class _Bars(Part):
    """As many of the latest as fit, each with the running average across it."""

    stretches = True

    def __init__(self, wins: list[tuple[float, float, bool]]) -> None:
        self._wins = wins

    def height(self, canvas: Canvas, width: int) -> int:
        return 2 * canvas.row_height

    def draw(self, canvas: Canvas, box: Box) -> None:
        across, down = canvas.grain
        wins = self._wins[-(box.width // across) :]
        pitch = min(box.width // len(wins), _WIDEST_BAR) // across * across
        highest = max(max(value, average) for value, average, _ in wins) or 1

        def top_of(value: float) -> int:
            return box.bottom - max(round(value / highest * box.height / down), 1) * down

        for place, (value, average, is_best) in enumerate(wins):
            slot = box.cut(place * pitch, pitch)
            bar = Box(
                slot.x, top_of(value), max(pitch - across, across), box.bottom - top_of(value)
            )
            canvas.fill(bar, Color.GREEN if is_best else Color.BLUE)
            canvas.rule(slot._replace(y=top_of(average), height=down), Color.YELLOW)
