"""This module shows how a player's wins on one field have gone, in a sentence and in a chart."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Box
from apple2ui.records.results import Win
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.layout import Part, Row, Stack
from apple2ui.ui.parts import Line

AVERAGED = 5
_WIDEST_BAR = 56
_FEWEST_COMPARED, _MOST_COMPARED = 5, 10
_STANDARD_ERRORS = 2.3  # so that chance alone makes a claim about one time in twenty
_LEAST_CHANGE = 0.5  # seconds: any less would be shown as "0 s"


class Figure(NamedTuple):
    """A figure is one way to measure a win. `better` picks the better of two values."""

    name: str
    of: Callable[[Win], float | None]
    form: str
    better: Callable[[float, float], float]


FIGURES = (
    Figure("time", lambda win: win.seconds, "{:.1f} s", min),
    Figure("3BV/s speed", lambda win: win.bbbv_per_second, "{:.2f}", max),
    Figure("efficiency", lambda win: win.efficiency, "{:.0%}", max),
)


def how_it_goes(wins: Sequence[Win]) -> str:
    """Compare the latest wins with those before, and claim only what chance would not explain."""
    times = [win.seconds for win in wins]
    count = min(len(times) // 2, _MOST_COMPARED)
    if count >= _FEWEST_COMPARED:
        lately, before = times[-count:], times[-2 * count : -count]
        gain = fmean(before) - fmean(lately)
        noise = sqrt((variance(before) + variance(lately)) / count)
        if abs(gain) > max(_STANDARD_ERRORS * noise, _LEAST_CHANGE):
            way = "faster" if gain > 0 else "slower"
            return f"your last {count} wins are {abs(gain):.0f} s {way} than the {count} before."
    if round(min(times)) < round(times[0]):
        return f"your best time has fallen from {times[0]:.0f} s to {min(times):.0f} s."
    return f"your best time is {min(times):.1f} s."


def chart_of(wins: Sequence[Win], figure: Figure) -> Part:
    """Make a chart with a bar for each win, a scale, and a key to its colours."""
    values = [value for win in wins if (value := figure.of(win)) is not None]
    if not values:
        return Line("These wins do not have that figure", align=Align.CENTRE)
    bests = [*accumulate(values, figure.better)]
    bars = [
        _Bar(
            value,
            average=fmean(values[max(place + 1 - AVERAGED, 0) : place + 1]),
            is_best=not place or bests[place] != bests[place - 1],
        )
        for place, value in enumerate(values)
    ]
    best, lately = map(figure.form.format, (bests[-1], bars[-1].average))
    average = f"Mean of {min(len(values), AVERAGED)}: {lately}"
    key = [_Swatch(Color.GREEN, f"Record {best}")]
    key += [_Swatch(Color.YELLOW, average)] * (len(values) > 1)
    return Stack(_Bars(bars, figure.form), Row(*key))


class _Bar(NamedTuple):
    """A bar stands for one win on a chart."""

    value: float
    average: float
    """This is the mean of this win and the few before it."""
    is_best: bool
    """Whether it was better than all before it."""


class _Swatch(Part):
    """A swatch shows one of the chart's colours, and says what it stands for."""

    def __init__(self, color: Color, words: str) -> None:
        self._color, self._words = color, words

    def width(self, canvas: Canvas) -> int:
        return canvas.width_of(f"WW {self._words}")

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(1)

    def draw(self, canvas: Canvas, box: Box) -> None:
        size = canvas.width_of("W") // canvas.grain.x * canvas.grain.x
        canvas.fill(box.cut(0, size).grown(0, -canvas.padding // 3), self._color)
        canvas.write(box.cut(2 * size + 2 * canvas.padding), self._words)


class _Bars(Part):
    """This draws as many of the latest wins as fit, each with the running average across it."""

    stretches = True

    def __init__(self, bars: Sequence[_Bar], form: str) -> None:
        self._bars, self._form = bars, form

    def height(self, canvas: Canvas, width: int) -> int:
        return 3 * canvas.row_height

    def draw(self, canvas: Canvas, box: Box) -> None:
        across, down = canvas.grain
        widest_label = self._form.format(max(bar.value for bar in self._bars))
        margin = (canvas.width_of(widest_label) + 4 * canvas.padding) // across * across + across
        plot = box.cut(margin)
        bars = self._bars[-(plot.width // across) :]
        pitch = min(plot.width // len(bars), _WIDEST_BAR) // across * across
        highest = max(max(bar.value, bar.average) for bar in bars) or 1

        def top_of(value: float) -> int:
            return plot.bottom - max(round(value / highest * plot.height / down), 1) * down

        for value in (highest, highest / 2, 0):
            top = min(top_of(value), plot.bottom - canvas.height_of(1))
            label = Box(box.x, top, margin - across - 3 * canvas.padding, canvas.height_of(1))
            canvas.write(label, self._form.format(value) if value else "0", Align.RIGHT, Color.GREY)
            canvas.rule(plot._replace(y=top_of(value), height=down), Color.DARK_GREY)
        for place, (value, average, is_best) in enumerate(bars):
            slot, top = plot.cut(place * pitch, pitch), top_of(value)
            bar = Box(slot.x, top, max(pitch - across, across), plot.bottom - top)
            canvas.fill(bar, Color.GREEN if is_best else Color.BLUE)
            if canvas.bitmap or top_of(average) < top:  # in text it would cut a hole in the bar
                canvas.rule(slot._replace(y=top_of(average), height=down), Color.YELLOW)
