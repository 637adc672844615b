"""The chart of times and win rate, a bar for each week."""

from collections.abc import Sequence

from apple2ui.machine.colors import Color, ink
from apple2ui.records.results import Week
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.text import QUIET

WEEKS = 11
_LEFT, _PITCH = 7, 3
_DATE_ROW = 21


def lay_out_chart(canvas: Canvas, weeks: Sequence[Week], *, with_times: bool) -> None:
    if not weeks:
        return
    rates = [week.won / week.played if week.played else None for week in weeks]
    times = [week.total_seconds / week.timed if week.timed else None for week in weeks]
    slowest = max(filter(None, times), default=0)
    if with_times and slowest:
        canvas.section(10, "Average winning time")
        heights = [time and time / slowest for time in times]
        _draw_bars(canvas, range(11, 15), heights, f"{slowest:.0f}s", Color.LIGHT_BLUE)
    rows = range(17 if with_times and slowest else 11, _DATE_ROW)
    canvas.section(rows.start - 1, "Win rate")
    _draw_bars(canvas, rows, rates, "100%", Color.GREEN)
    for index in (0, WEEKS // 2, WEEKS - 1):
        label = f"{weeks[index].monday:%b %d}"
        column = _LEFT + index * _PITCH - 4 * index // (WEEKS - 1)
        canvas.write(column, _DATE_ROW, label, color=QUIET)


def _draw_bars(
    canvas: Canvas, rows: range, heights: Sequence[float | None], top_label: str, color: Color
) -> None:
    """Draw heights from 0 to 1. A week with no figure has a dot, and one at nought a line."""
    canvas.write(1, rows.start, f"{top_label:>5}", color=QUIET)
    canvas.write(5, rows[-1], "0", color=QUIET)
    for index, height in enumerate(heights):
        column = _LEFT + index * _PITCH
        if height is None:
            canvas.write(column, rows[-1], ".", color=ink(color))
        else:
            canvas.column(column, rows, height, color)
