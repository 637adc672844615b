"""Draws the emulated screen in the middle of a terminal, with notices in the border round it."""

import os
import textwrap
from functools import cache, partial

from apple2ui.hosts.ansi import CLEAR, Painter, move_to
from apple2ui.hosts.notices import GAP
from apple2ui.machine.colors import Rgb
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Cell
from apple2ui.machine.page import COLUMNS, ROWS
from apple2ui.machine.switches import Monitor, palette
from apple2ui.text import to_ascii

_NARROWEST_MARGIN = 12
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


class TerminalDisplay:
    """Remembers what a terminal of one size is showing, so that only changes are sent."""

    def __init__(self, columns: int, rows: int) -> None:
        self.size = (columns, rows)
        self.fits = columns >= COLUMNS and rows >= ROWS
        self._painter = self._new_painter()
        self._notice: list[tuple[int, int, str]] = []
        self._complained = False
        self._rest = ""

    def cell_at(self, column: int, row: int) -> Cell | None:
        cell = Cell(column - self._painter.left, row - self._painter.top)
        return cell if 0 <= cell.column < COLUMNS and 0 <= cell.row < ROWS else None

    def notice_at(self, column: int, row: int) -> tuple[str, int]:
        """Return the notice's line on that row, and how far along it the column is."""
        return next(((text, column - x) for x, y, text in self._notice if y == row), ("", 0))

    @property
    def has_border(self) -> bool:
        """Whether a notice has room beside or below the screen. If not, it covers the top rows."""
        return self.size[1] > ROWS or self._painter.left >= _NARROWEST_MARGIN

    def update(self, machine: Machine, notice: str) -> str:
        """Return the output that brings the terminal up to date with the machine."""
        if not self.fits:
            return self._complain()
        output = ""
        lines = self._lay_out(to_ascii(notice))
        changed = lines != self._notice
        if changed and self._notice and not self.has_border:
            self._painter = self._new_painter()
        elif changed:
            output = "".join(move_to(x, y) + " " * len(text) for x, y, text in self._notice)
        self._notice = lines
        monitor = None if os.environ.get("NO_COLOR") else machine.monitor
        painted = self._painter.paint(frame := machine.frame(), partial(_rendition, monitor))
        if changed or (painted and not self.has_border):
            painted += "".join(move_to(x, y) + text for x, y, text in lines)
        # A screen reader or a magnifier follows the terminal's own cursor, even a hidden one.
        column, row = frame.focus
        rest = move_to(self._painter.left + column, self._painter.top + row)
        if output or painted or rest != self._rest:
            painted += rest
        self._rest = rest
        return output + painted

    def _new_painter(self) -> Painter:
        return Painter((self.size[0] - COLUMNS) // 2, (self.size[1] - ROWS) // 2)

    def _lay_out(self, notice: str) -> list[tuple[int, int, str]]:
        """Place a notice below, beside or over the screen, as (column, row, text) for each line."""
        columns, rows = self.size
        below = self._painter.top + ROWS
        lines = textwrap.wrap(notice, columns - 1)
        if not self.has_border:
            return [(0, y, line.ljust(columns - 1)) for y, line in enumerate(lines[:ROWS])]
        if len(lines) <= rows - below or self._painter.left < _NARROWEST_MARGIN:
            places = range(below, rows)
            return [((columns - len(s)) // 2, y, s) for y, s in zip(places, lines, strict=False)]
        width = self._painter.left - 2
        lines = [line for part in notice.split(GAP) for line in textwrap.wrap(part, width)]
        return [(0, y, line) for y, line in enumerate(lines[:rows])]

    def _complain(self) -> str:
        """Return a message that the terminal is too small, but only the first time."""
        if self._complained:
            return ""
        self._complained = True
        columns, rows = self.size
        complaint = f"Needs {COLUMNS}x{ROWS}; this terminal is {columns}x{rows}. Ctrl+Q quits."
        return CLEAR + "\r\n".join(textwrap.wrap(complaint, max(columns - 1, 1)))


@cache
def _rendition(monitor: Monitor | None, inverse: bool, color: int) -> str:
    if monitor is None:
        return "0;7" if inverse else "0"
    foreground, background = (_nearest(palette(monitor)[shade]) for shade in divmod(color, 16))
    return f"0;38;5;{foreground};48;5;{background}" + (";7" if inverse else "")


def _nearest(rgb: Rgb) -> int:
    """The nearest colour in the 256-colour cube, which no theme changes."""
    red, green, blue = (min(range(6), key=lambda i: abs(_CUBE_LEVELS[i] - part)) for part in rgb)
    return 16 + 36 * red + 6 * green + blue  # the 6x6x6 cube follows the theme's 16 colours
