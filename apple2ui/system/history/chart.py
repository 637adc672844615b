"""The chart of times and win rate, a bar for each week."""

from collections.abc import Sequence

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Box
from apple2ui.records.results import Week
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.layout import Part, Space, Stack
from apple2ui.ui.parts import Line

WEEKS = 12


def chart_of(weeks: Sequence[Week], *, with_times: bool) -> Part:
    if not weeks:
        return Space()
    rates = [week.won / week.played if week.played else None for week in weeks]
    times = [week.total_seconds / week.timed if week.timed else None for week in weeks]
    parts: list[Part] = []
    if with_times and (slowest := max(filter(None, times), default=0)):
        parts.append(Line("Average winning time", f"up to {slowest:.0f} s", color=Color.GREY))
        parts.append(_Bars([time and time / slowest for time in times], Color.LIGHT_BLUE))
    parts += [Line("Win rate", "up to 100%", color=Color.GREY), _Bars(rates, Color.GREEN)]
    first, last = (f"{week.monday:%b %d}" for week in (weeks[0], weeks[-1]))
    return Stack(*parts, Line(first, last, color=Color.GREY))


class _Bars(Part):
    """Heights from 0 to 1. A week with no figure has nothing, and one at nought a line."""

    stretches = True

    def __init__(self, heights: Sequence[float | None], color: Color) -> None:
        self._heights, self._color = heights, color

    def height(self, canvas: Canvas, width: int) -> int:
        return 4 * canvas.grain.y if not canvas.bitmap else canvas.row_height

    def draw(self, canvas: Canvas, box: Box) -> None:
        across, down = canvas.grain
        pitch = box.width // len(self._heights) // across * across
        box = box.cut((box.width - pitch * len(self._heights)) // 2 // across * across + across)
        for place, share in enumerate(self._heights):
            bar = box.cut(place * pitch, pitch - max(across, 8))
            canvas.rule(bar._replace(y=bar.bottom - down, height=down), Color.DARK_BLUE)
            if share is not None:
                height = max(round(share * box.height / down) * down, 1)
                canvas.fill(bar._replace(y=bar.bottom - height, height=height), self._color)
