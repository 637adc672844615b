"""Lays a screen out once, on 40x24 cells, for both the text page and the picture."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from textwrap import wrap

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import PLAIN, Color, ink
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.sprites import DOTS_A_PIXEL
from apple2ui.machine.video import DOTS_A_BYTE, GRAPHICS_WIDTH
from apple2ui.ui.commands import Command
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT, QUIET, draw_bar

EVERY_COLUMN = range(COLUMNS)
KEY_ROW = ROWS - 1
CELL_DOTS = 2 * DOTS_A_BYTE
GOLD = (Color.WHITE, *[Color.YELLOW] * 4, Color.ORANGE, Color.ORANGE)
"""The stripes of the sequel's title, for large letters."""
THIRDS = ((range(13), Color.GREEN), (range(13, 27), Color.ORANGE), (range(27, 40), Color.PINK))
"""The columns and colours of three cards side by side."""
_BAND_LINES = 16
_WIDEST_KEY_GAP = 3
_LEADING = CELL_HEIGHT + 1


class Canvas:
    """The pieces that our own screens are made of, in text."""

    bitmap: Bitmap | None = None
    """For a screen that adds pictures of its own."""

    def __init__(self, screen: Screen, page: Page) -> None:
        self.screen = screen
        self.page = page

    def heading(self, text: str) -> None:
        """Name the screen, in rows 0 and 1."""
        self.page.use_alternate_set()
        draw_bar(self.page, 0, text.upper(), BRIGHT)

    def write(
        self, column: int, row: int, text: str, style: Style = Style.NORMAL, color: int = PLAIN
    ) -> None:
        self.page.write(column, row, text, style, color)

    def centre(
        self,
        row: int,
        text: str,
        style: Style = Style.NORMAL,
        color: int = PLAIN,
        columns: range = EVERY_COLUMN,
    ) -> None:
        self.write(columns.start + max(len(columns) - len(text), 0) // 2, row, text, style, color)

    def note(self, row: int, text: str, columns: range = EVERY_COLUMN) -> None:
        """A line that matters less than those around it."""
        self.centre(row, text, color=QUIET, columns=columns)

    def wrapped(self, text: str, *, small: bool) -> list[str]:
        """Running text in lines. Only the picture has `small` letters."""
        return wrap(text, COLUMNS, break_on_hyphens=False)

    def sentences(self, top: int, lines: Sequence[str], *, small: bool) -> None:
        """Lines of running text, in place of whatever their rows held."""
        for row, line in enumerate(lines, top):
            self.write(0, row, line.center(COLUMNS), color=BRIGHT)
        self._forget_buttons(range(top, top + len(lines)))

    def large(self, row: int, text: str, color: Color, columns: range = EVERY_COLUMN) -> None:
        """A few words that stand out, in two rows."""
        self.centre(row, f" {text.upper()} ", Style.INVERSE, ink(color), columns)

    def figures(self, *figures: tuple[str, str]) -> None:
        """Three large figures, each above its name, in rows 2 to 6."""
        for (figure, name), (columns, color) in zip(figures, THIRDS, strict=True):
            self.box(columns, range(2, 7), color)
            self.large(3, figure, color, columns)
            self.note(5, name, columns)

    def section(self, row: int, text: str, columns: range = EVERY_COLUMN) -> None:
        """Name the part of the screen that follows."""
        self.centre(row, f" {text} ".center(len(columns) - 2, "-"), color=QUIET, columns=columns)

    def table_head(self, row: int, text: str) -> None:
        """Name the columns of a list. The row above should be empty."""
        self.write(1, row, text, color=QUIET)

    def box(self, columns: range, rows: range, color: Color) -> None:
        """Clear some cells, and in the picture put a frame in the outermost."""
        for row in rows:
            self.write(columns.start, row, " " * len(columns))

    def tile(self, column: int, row: int, label: str, color: Color, *, chosen: bool) -> None:
        """A small button of some colour, with one more cell at each end."""
        style = Style.INVERSE if chosen else Style.NORMAL
        self.write(column, row, f" {label} ", style, PLAIN if color is Color.BLUE else ink(color))

    def button(self, column: int, row: int, label: str, *, chosen: bool) -> None:
        """A label with two more cells at each end. The rows above and below should be empty."""
        if chosen:
            self.write(column, row, f"> {label} <", Style.INVERSE)
        else:
            self.write(column, row, f"[ {label} ]")

    def chip(self, column: int, row: int, color: Color) -> None:
        """A spot of colour, in place of the coloured letters that the picture lacks."""

    def track(self, columns: range, row: int, share: float) -> None:
        """A slider's track and knob, between two arrows."""
        knob = round(share * (len(columns) - 1))
        self.write(columns.start - 1, row, f"<{'=' * knob:-<{len(columns)}}>")
        self.write(columns.start + knob, row, "+", Style.INVERSE)

    def meter(self, columns: range, row: int, share: float, color: Color) -> None:
        """A bar that fills from the left."""
        self.write(columns.start, row, "." * len(columns), color=QUIET)
        self.write(columns.start, row, " " * int(share * len(columns)), Style.INVERSE, ink(color))

    def column(self, column: int, rows: range, share: float, color: Color) -> None:
        """A bar, two cells wide, that fills from the bottom."""
        self.write(column, rows[-1], "__", color=ink(color))
        for row in rows[len(rows) - round(share * len(rows)) :]:
            self.write(column, row, "  ", Style.INVERSE, ink(color))

    def keys(self, commands: Iterable[Command]) -> None:
        """List the keys that work just now, as buttons, in the last row or the last two."""
        for row, words in self._key_lines(commands, COLUMNS):
            self.screen.draw_commands(self.page, row, words)

    def _key_lines(
        self, commands: Iterable[Command], room: int
    ) -> list[tuple[int, dict[Command, str]]]:
        offered = self.screen.commands()
        words = {c: self.screen.word_for(c) for c in commands if c in offered}
        entries = list(words.items())
        ends = list(accumulate(len(command.key_name + word) + 2 for command, word in entries))
        if not ends or ends[-1] <= room:
            return [(KEY_ROW, words)] if words else []
        half = min(range(len(ends)), key=lambda count: abs(2 * ends[count] - ends[-1])) + 1
        return [(KEY_ROW - 1, dict(entries[:half])), (KEY_ROW, dict(entries[half:]))]

    def _forget_buttons(self, rows: range) -> None:
        for cell in [cell for cell in self.screen.hotspots if cell.row in rows]:
            del self.screen.hotspots[cell]


class PaintedCanvas(Canvas):
    """The same pieces in double hi-res, where letters are white and colour keeps a cell away."""

    bitmap: Bitmap

    def __init__(self, screen: Screen, bitmap: Bitmap) -> None:
        super().__init__(screen, Page())
        self.bitmap = bitmap
        screen.hotspots.clear()  # the picture's buttons may not be where the text's are

    def heading(self, text: str) -> None:
        bitmap = self.bitmap
        if bitmap.in_color:
            bitmap.fill(0, 0, GRAPHICS_WIDTH, _BAND_LINES, Color.DARK_BLUE)
        bitmap.fill(0, _BAND_LINES, GRAPHICS_WIDTH, 1, Color.PURPLE)
        bitmap.headline(GRAPHICS_WIDTH // 2, 1, text, GOLD)

    def write(
        self, column: int, row: int, text: str, style: Style = Style.NORMAL, color: int = PLAIN
    ) -> None:
        self.bitmap.write(column * CELL_DOTS, row * CELL_HEIGHT, text, style)

    def note(self, row: int, text: str, columns: range = EVERY_COLUMN) -> None:
        line = max(row * CELL_HEIGHT, _BAND_LINES + 3)
        lift = 2 if row == KEY_ROW - 1 else 0  # clear of the keys' inverse letters
        self._small(line - lift, text, columns)

    def wrapped(self, text: str, *, small: bool) -> list[str]:
        return wrap(text, 2 * COLUMNS - 2 if small else COLUMNS - 2, break_on_hyphens=False)

    def sentences(self, top: int, lines: Sequence[str], *, small: bool) -> None:
        """They are a line further apart than rows are, and take the extra room from above."""
        bottom = (top + len(lines)) * CELL_HEIGHT - {ROWS: 0, KEY_ROW: 1}.get(top + len(lines), 3)
        start = max(bottom - len(lines) * _LEADING + 1, 1)
        self.bitmap.clear(range(start - 1, start + len(lines) * _LEADING - 1))
        for number, line in enumerate(lines):
            self.bitmap.centre(start + number * _LEADING, line, narrow=small)
        self._forget_buttons(range(top, top + len(lines)))

    def large(self, row: int, text: str, color: Color, columns: range = EVERY_COLUMN) -> None:
        middle = (columns.start + columns.stop) * CELL_DOTS // 2
        self.bitmap.headline(middle, row * CELL_HEIGHT, text, (Color.WHITE, *[color] * 6))

    def section(self, row: int, text: str, columns: range = EVERY_COLUMN) -> None:
        left, right = dots_at(columns.start + 1), dots_at(columns.stop - 1)
        reach = _whole_pixels((right - left - (len(text) + 5) * DOTS_A_BYTE) / 2)
        for start in (left, right - reach):
            self.bitmap.fill(start, row * CELL_HEIGHT + 3, reach, 1, Color.BLUE)
        self.note(row, text, columns)

    def table_head(self, row: int, text: str) -> None:
        self.bitmap.write(CELL_DOTS, row * CELL_HEIGHT - 4, text)
        self.bitmap.fill(0, row * CELL_HEIGHT + 5, GRAPHICS_WIDTH, 1, Color.BLUE)

    def box(self, columns: range, rows: range, color: Color) -> None:
        left, right = dots_at(columns.start) + DOTS_A_PIXEL, dots_at(columns.stop) - DOTS_A_PIXEL
        place = (left, rows.start * CELL_HEIGHT + 3, right - left, len(rows) * CELL_HEIGHT - 6)
        self.bitmap.fill(*place, Color.BLACK)
        self.bitmap.outline(*place, color)

    def tile(self, column: int, row: int, label: str, color: Color, *, chosen: bool) -> None:
        left, right = dots_at(column) + column % 2 * DOTS_A_PIXEL, dots_at(column + len(label) + 2)
        place = (left, row * CELL_HEIGHT - 4, right - left, 15)
        self.bitmap.fill(*place, Color.WHITE if chosen else Color.BLACK)
        self.bitmap.outline(*place, Color.YELLOW if chosen else color)
        self.write(column + 1, row, label, Style.INVERSE if chosen else Style.NORMAL)

    def button(self, column: int, row: int, label: str, *, chosen: bool) -> None:
        self.tile(column, row, f" {label} ", Color.BLUE, chosen=chosen)

    def chip(self, column: int, row: int, color: Color) -> None:
        self.bitmap.fill(dots_at(column), row * CELL_HEIGHT, DOTS_A_PIXEL, CELL_HEIGHT - 1, color)

    def track(self, columns: range, row: int, share: float) -> None:
        self.meter(columns, row, share, Color.LIGHT_BLUE)
        left, width = dots_at(columns.start), 3 * DOTS_A_PIXEL
        left += _whole_pixels(share * (dots_at(columns.stop) - left - width))
        self.bitmap.fill(left, row * CELL_HEIGHT, width, CELL_HEIGHT - 1, Color.YELLOW)

    def meter(self, columns: range, row: int, share: float, color: Color) -> None:
        left, top = dots_at(columns.start), row * CELL_HEIGHT + 1
        width = dots_at(columns.stop) - left
        self.bitmap.fill(left, top, width, 5, Color.DARK_BLUE)
        self.bitmap.fill(left, top, _whole_pixels(share * width), 5, color)

    def column(self, column: int, rows: range, share: float, color: Color) -> None:
        height = max(round(share * (len(rows) * CELL_HEIGHT - 2)), 1)
        top = rows.stop * CELL_HEIGHT - 1 - height
        self.bitmap.fill(dots_at(column), top, 2 * CELL_DOTS, height, color)

    def keys(self, commands: Iterable[Command]) -> None:
        for row, words in self._key_lines(commands, 2 * COLUMNS):
            width = sum(len(command.key_name + word) + 1 for command, word in words.items())
            gap = min((2 * COLUMNS - width) // max(len(words) - 1, 1), _WIDEST_KEY_GAP)
            place = (2 * COLUMNS - width - gap * (len(words) - 1)) // 2
            top = KEY_ROW * CELL_HEIGHT - (KEY_ROW - row) * (_LEADING + 1)
            for command, word in words.items():
                key = command.key_name
                self.bitmap.write(place * DOTS_A_BYTE, top, f"{key} {word}", narrow=True)
                self.bitmap.write(place * DOTS_A_BYTE, top, key, Style.INVERSE, narrow=True)
                self.screen.add_button(place // 2, row, (len(key + word) + 3) // 2, command)
                place += len(key + word) + 1 + gap

    def _small(self, line: int, text: str, columns: range) -> None:
        place = columns.start * 2 + max(len(columns) * 2 - len(text), 0) // 2
        self.bitmap.write(place * DOTS_A_BYTE, line, text, narrow=True)


class CanvasScreen(Screen):
    """A screen that has one layout, which is painted if its program has pictures."""

    def lay_out(self, canvas: Canvas) -> None:
        """Put the whole screen on a blank canvas."""

    def draw(self, page: Page) -> None:
        self.lay_out(Canvas(self, page))

    def paint(self, bitmap: Bitmap) -> bool:
        self.lay_out(PaintedCanvas(self, bitmap))
        return True


def dots_at(column: int) -> int:
    """Where the colour pixel begins in which a column does."""
    return _whole_pixels(column * CELL_DOTS)


def _whole_pixels(dots: float) -> int:
    return int(dots) // DOTS_A_PIXEL * DOTS_A_PIXEL
