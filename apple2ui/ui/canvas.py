"""Lets a part draw itself with the same calls on the text page and in a picture.

Both are measured in dots across and lines down. The text page is 560x192, and a cell 14x8.

The "glass" is the whole picture. The "stage" is the glass without a touch screen's bar of buttons,
and the "area" is the stage without its margins. The "grain" is the smallest step by which things
are placed: a cell in text, and one colour pixel (4 dots by 1 line) in a picture.
"""

from collections.abc import Sequence
from enum import Enum

from apple2ui.machine.bitmap import Bitmap, headline_width
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.glass import REAL_GLASS
from apple2ui.machine.keys import CELL, Box, Point
from apple2ui.machine.page import Page
from apple2ui.machine.sprites import DOTS_A_PIXEL
from apple2ui.machine.typeface import CAPITAL_HEIGHT, LETTER_HEIGHT, text_face
from apple2ui.text import to_ascii
from apple2ui.ui.screen import OnClick, Screen
from apple2ui.ui.text import draw_bar

GOLD = (Color.WHITE, *[Color.YELLOW] * 4, Color.ORANGE, Color.ORANGE)
"""The stripes of the sequel's title, for large letters."""
_LONGEST_TEXT = 200


class Align(Enum):
    """Says where something goes in its box, as the share of the spare room that is at its left."""

    LEFT = 0
    CENTRE = 0.5
    RIGHT = 1


class Canvas:
    """Draws on the text page, and gives the measurements by which parts lay themselves out."""

    bitmap: Bitmap | None = None
    """The picture, for a part that paints art of its own. It is None on the text page."""
    glass = REAL_GLASS
    stage = REAL_GLASS.box
    """All that a heading or a field may spread over."""
    area = stage.grown(-CELL.x, 0)
    """What lies inside the margins."""
    fingertip = Point(0, 0)
    """The least size of whatever can be tapped. A mouse needs none."""
    narrowest_column = 0
    """The least width of a column of controls."""
    grain = CELL
    """The least that anything can be moved by, across and down."""
    gaps = gaps_in_forms = range(0, CELL.y + 1, CELL.y)
    """What may be left between two parts."""
    row_height = CELL.y
    """The height of a row in a list or a form, if that row need not be tapped."""
    heading_height = large_height = key_height = CELL.y
    padding = 0
    """The lines that a frame takes, above or below what it holds."""
    _leading = _letter_height = CELL.y

    def __init__(self, screen: Screen, page: Page) -> None:
        self.screen = screen
        self.page = page

    @property
    def shows_selection(self) -> bool:
        """Whether to show what is selected. A finger selects nothing: it touches the thing."""
        return not self.glass.finger or self.screen.is_steered

    @property
    def control_height(self) -> int:
        """The height of a row that can be chosen, which is never less than a fingertip."""
        return max(self.row_height, self.fingertip.y)

    def width_of(self, text: str) -> int:
        return len(text) * CELL.x

    def height_of(self, lines: int) -> int:
        return (lines - 1) * self._leading + self._letter_height if lines else 0

    def fitted(self, text: str, width: int) -> str:
        """Convert text to ASCII, and cut it to `width` dots with `..` if it is wider."""
        text = whole = to_ascii(text[:_LONGEST_TEXT])
        while self.width_of(text) > width and whole:
            whole = whole[:-1]
            text = f"{whole.rstrip()}.."
        return text

    def wrapped(self, text: str, width: int) -> list[str]:
        """Break text into lines of at most `width` dots. Its own line breaks are kept."""
        lines = []
        for paragraph in text.splitlines():
            line = ""
            for word in to_ascii(paragraph).split(" "):
                if line and self.width_of(f"{line} {word}") > width:
                    lines.append(line.rstrip())
                    line = ""
                line = f"{line} {word}" if line else self.fitted(word, width)
            lines.append(line)
        return lines

    def line(self, box: Box, number: int) -> Box:
        """Where one of several lines of text goes."""
        return Box(box.x, box.y + number * self._leading, box.width, self._letter_height)

    def placed(self, box: Box, width: int, align: Align) -> Box:
        """Return the part of a box that something `width` dots wide takes, when so aligned."""
        offset = int((box.width - width) * align.value) // self.grain.x * self.grain.x
        return box._replace(x=box.x + offset, width=width)

    def write(
        self, box: Box, text: str, align: Align = Align.LEFT, color: Color = Color.WHITE
    ) -> Box:
        """Write one line, and say where it went. The picture's letters are always white."""
        box = self.placed(box, self.width_of(text), align)
        self.page.write(*box.cell, text, color=ink(color))
        return box

    def heading(self, box: Box, text: str) -> None:
        self.page.use_alternate_set()
        draw_bar(self.page, box.cell.row, self.fitted(text, box.width).upper(), ink(Color.YELLOW))

    def large(self, box: Box, text: str, color: Color, align: Align = Align.CENTRE) -> None:
        """Write a few words so that they stand out."""
        self.invert(self.write(box, f" {text.upper()} ", align), color)

    def key_width(self, key: str, word: str) -> int:
        return self.width_of(f"{key}={word}")

    def key(self, box: Box, key: str, word: str) -> None:
        """Draw a key, and the word for what it does."""
        self.write(box, f"{key}={word}", color=Color.GREY)
        self.page.write(*box.cell, key, color=ink(Color.YELLOW))

    def shortcut(self, box: Box, key: str) -> None:
        """Draw a control's key at the left of a box, where `key_width` leaves room for it."""
        self.write(box, key, color=Color.YELLOW)

    def small_target(self, box: Box, action: OnClick) -> None:
        """Let a mouse click on something that is too small for a finger, or too near a field."""
        self.screen.clickable(box, action)

    def underline(self, row: Box) -> None:
        """Show where a row that can be tapped ends. A mouse needs no such help."""

    def invert(self, box: Box, color: Color = Color.WHITE) -> None:
        """Light up what has been written there."""
        column, row = box.cell
        for across in range(box.width // CELL.x):
            self.page.light_up(column + across, row, ink(color))

    def select(self, box: Box, color: Color = Color.WHITE) -> None:
        """Show that a line of a list or a form is the selected one."""
        self.invert(box, color)
        self.page.focus = box.cell

    def frame(self, box: Box, color: Color) -> None:
        """Draw a frame round a box. The text page has no room for one, and draws nothing."""

    def press_in(self, button: Box, words: Box) -> None:
        """Show that a button, whose words have been written, is the selected one."""
        self.select(words)

    def fill(self, box: Box, color: Color) -> None:
        column, row = box.cell
        for down in range(box.height // CELL.y):
            self.page.write(
                column, row + down, " " * (box.width // CELL.x), Style.INVERSE, ink(color)
            )

    def rule(self, box: Box, color: Color = Color.BLUE) -> None:
        """Draw a thin line through the middle of a box."""
        self.page.write(*box.cell, "-" * (box.width // CELL.x), color=ink(Color.GREY))

    def meter(self, box: Box, share: float, color: Color) -> None:
        """Draw a bar that is filled from the left, to a `share` of its length."""
        self.page.write(*box.cell, "." * (box.width // CELL.x), color=ink(Color.GREY))
        self.fill(box._replace(width=int(share * box.width)), color)

    def scroll_bar(self, box: Box, shown: range, count: int) -> None:
        """Show which of so many rows are in view, or if the box is wide, which columns."""
        is_upright = box.width <= CELL.x
        length, grain = (box.height, self.grain.y) if is_upright else (box.width, self.grain.x)
        size = max(len(shown) * length // count // grain, 1) * grain
        start = round(shown.start / max(count - len(shown), 1) * (length - size) / grain) * grain
        self._track(box, is_upright=is_upright)
        thumb = box._replace(y=box.y + start, height=size) if is_upright else box.cut(start, size)
        self.fill(thumb, Color.LIGHT_BLUE)

    def _track(self, box: Box, *, is_upright: bool) -> None:
        column, row = box.cell
        for down in range(box.height // CELL.y):
            marks = "!" if is_upright else "-" * (box.width // CELL.x)
            self.page.write(column, row + down, marks, color=ink(Color.BLUE))


class PaintedCanvas(Canvas):
    """Draws in double hi-res, where letters are white and colour must keep clear of them."""

    bitmap: Bitmap
    grain = CELL._replace(x=DOTS_A_PIXEL, y=1)
    gaps, gaps_in_forms = range(2, 8), range(3)
    row_height = 12
    heading_height, large_height, key_height = 17, 14, 11
    padding = 3
    _leading, _letter_height = 11, LETTER_HEIGHT
    _CAP_MARGIN, _AFTER_CAP = 7, 6
    _WIDEST_AREA = 784
    _CLEARANCE = 16  # from letters to an outline's far side, since they make their bytes sharp

    def __init__(self, screen: Screen, bitmap: Bitmap) -> None:
        super().__init__(screen, Page())
        self.bitmap, self.glass = bitmap, bitmap.glass
        self.stage = self.glass.box
        self.area = self._inside_margins(Point(24, 2))

    def width_of(self, text: str) -> int:
        return text_face().width_of(text)

    def placed(self, box: Box, width: int, align: Align) -> Box:
        return box._replace(x=box.x + int((box.width - width) * align.value), width=width)

    def write(
        self, box: Box, text: str, align: Align = Align.LEFT, color: Color = Color.WHITE
    ) -> Box:
        top = box.y + (box.height - LETTER_HEIGHT + 1) // 2
        box = self.placed(box._replace(y=top, height=LETTER_HEIGHT), self.width_of(text), align)
        self.bitmap.write(box.x, box.y, text)
        self.screen.transcript.note(text, box)
        return box

    def heading(self, box: Box, text: str) -> None:
        band = self.stage._replace(height=box.bottom)
        if self.bitmap.in_color:
            self.fill(band, Color.DARK_BLUE)
        self.fill(band._replace(y=band.bottom - 1, height=1), Color.PURPLE)
        text = whole = to_ascii(text[:_LONGEST_TEXT])
        while headline_width(text) > box.width:
            whole = whole[:-1]
            text = f"{whole}.."
        top = box.bottom - PaintedCanvas.heading_height
        self._headline(box._replace(y=(box.y + top) // 2), text, GOLD, Align.CENTRE)

    def large(self, box: Box, text: str, color: Color, align: Align = Align.CENTRE) -> None:
        if headline_width(text) > box.width:
            self.write(box, text, align)
        else:
            self._headline(box, text, (Color.WHITE, *[color] * 6), align)

    def key_width(self, key: str, word: str) -> int:
        return self.width_of(key) + 2 * self._CAP_MARGIN + self._AFTER_CAP + self.width_of(word)

    def key(self, box: Box, key: str, word: str) -> None:
        with self.screen.transcript.saying(f"{key}: {word}"):
            self.shortcut(box, key)
            self.write(box._replace(y=box.y + 1).cut(self.key_width(key, "")), word)

    def shortcut(self, box: Box, key: str) -> None:
        top = box.y + (box.height - self.key_height + 1) // 2
        cap = Box(box.x, top, self.width_of(key) + 2 * self._CAP_MARGIN, self.key_height)
        self.write(cap._replace(y=top + 2, height=LETTER_HEIGHT), key, Align.CENTRE)
        self.bitmap.key_cap(*cap)

    def invert(self, box: Box, color: Color = Color.WHITE) -> None:
        self.bitmap.invert(box.x - 4, box.y - 2, box.width + 8, CAPITAL_HEIGHT + 5)

    def select(self, box: Box, color: Color = Color.WHITE) -> None:
        wider = box.grown(self._CLEARANCE, 0)
        self.frame(wider._replace(height=box.height + 1), Color.YELLOW)

    def frame(self, box: Box, color: Color) -> None:
        self.bitmap.outline(*_on_pixels(box), color, lines=1)

    def press_in(self, button: Box, words: Box) -> None:
        self.bitmap.sharpen(*button)
        self.bitmap.invert(*button)

    def fill(self, box: Box, color: Color) -> None:
        self.bitmap.fill(*_on_pixels(box), color)

    def rule(self, box: Box, color: Color = Color.BLUE) -> None:
        self.fill(box._replace(y=box.y + (box.height - 1) // 2, height=1), color)

    def meter(self, box: Box, share: float, color: Color) -> None:
        bar = box._replace(y=box.y + (box.height - 5) // 2, height=5)
        self.fill(bar, Color.DARK_BLUE)
        self.fill(bar._replace(width=int(share * box.width)), color)

    def _inside_margins(self, margins: Point) -> Box:
        """The middle of the stage, and no wider than is easy to read."""
        across = max(margins.x, (self.stage.width - self._WIDEST_AREA) // 2)
        return self.stage.grown(-(across - across % self.grain.x), -margins.y)

    def _track(self, box: Box, *, is_upright: bool) -> None:
        self.fill(box, Color.DARK_BLUE)

    def _headline(self, box: Box, text: str, colors: Sequence[Color], align: Align) -> None:
        place = _on_pixels(self.placed(box, headline_width(text), align))
        self.bitmap.headline(place.x, place.y, text, colors)
        self.screen.transcript.note(text)


def _on_pixels(box: Box) -> Box:
    """Move a box's sides left to the edges of colour pixels, since colour cannot split one."""
    left, right = (edge // DOTS_A_PIXEL * DOTS_A_PIXEL for edge in (box.x, box.right))
    return box._replace(x=left, width=right - left)
