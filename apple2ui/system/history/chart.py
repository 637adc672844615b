"""The chart of times and win rate, a bar for each week."""

from collections.abc import Sequence

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import Page
from apple2ui.records.results import Week
from apple2ui.ui.text import QUIET

WEEKS = 11
_LEFT, _PITCH = 7, 3
_DATE_ROW = 21


def draw_chart(page: Page, weeks: Sequence[Week], *, with_times: bool) -> None:
    if not weeks:
        return
    rates = [week.won / week.played if week.played else None for week in weeks]
    times = [week.total_seconds / week.timed if week.timed else None for week in weeks]
    slowest = max(filter(None, times), default=0)
    if with_times and slowest:
        page.write(1, 7, "AVERAGE WINNING TIME", color=QUIET)
        heights = [time and time / slowest for time in times]
        _draw_bars(page, range(8, 14), heights, f"{slowest:.0f}S", Color.LIGHT_BLUE)
    rows = range(16 if with_times and slowest else 9, _DATE_ROW)
    page.write(1, rows.start - 1, "WIN RATE", color=QUIET)
    _draw_bars(page, rows, rates, "100%", Color.GREEN)
    for index in (0, WEEKS // 2, WEEKS - 1):
        label = f"{weeks[index].monday:%b %d}".upper()
        column = _LEFT + index * _PITCH - 4 * index // (WEEKS - 1)
        page.write(column, _DATE_ROW, label, color=QUIET)


def _draw_bars(
    page: Page, rows: range, heights: Sequence[float | None], top_label: str, color: Color
) -> None:
    """Draw heights from 0 to 1. A week with no figure has a dot, and one at nought a line."""
    page.write(1, rows.start, f"{top_label:>5}", color=QUIET)
    page.write(5, rows[-1], "0", color=QUIET)
    for index, height in enumerate(heights):
        column = _LEFT + index * _PITCH
        page.write(column, rows[-1], "." if height is None else "__", color=ink(color))
        for row in rows[len(rows) - round((height or 0) * len(rows)) :]:
            page.write(column, row, "  ", Style.INVERSE, ink(color))
