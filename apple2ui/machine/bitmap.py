"""Programs paint their pictures on this double hi-res page.

A dot is lit or dark. Four dots side by side make one colour pixel. Each byte of seven dots can
instead be made "sharp", so that it shows dot for dot in black and white, as letters need.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import cycle
from math import ceil

from apple2ui.machine.charset import Charset, Style, encode
from apple2ui.machine.colors import Color
from apple2ui.machine.glass import REAL_GLASS, Glass
from apple2ui.machine.keys import Box
from apple2ui.machine.page import Graphics
from apple2ui.machine.rom import CELL_HEIGHT, Font
from apple2ui.machine.sprites import CLEAR_PIXEL, DOTS_A_PIXEL, Sprite, dots_of, pixel
from apple2ui.machine.typeface import text_face
from apple2ui.machine.video import DOTS_A_BYTE

_PITCH = 6  # the pixels that a large letter takes
_REMEMBERED_TEXTS = 200
INVERSE = bytes.maketrans(b"\0\1", b"\1\0")
_laid_over = lru_cache(_REMEMBERED_TEXTS)(Sprite.over)


class Bitmap:
    """Holds a picture while it is painted: its dots, and which bytes of them show as colour.

    Places are in dots from the top left. Colour art must start at a multiple of four.
    """

    def __init__(self, font: Font, glass: Glass = REAL_GLASS, *, in_color: bool) -> None:
        self._font = font
        self.glass = glass
        self.in_color = in_color
        """Whether to paint with the colour art. A program may turn it off before it begins."""
        self._width = glass.width
        self._clip = glass.box
        self._bits = bytearray(glass.width * glass.height)
        self._color_bytes = bytearray(b"\1") * (len(self._bits) // DOTS_A_BYTE)

    def graphics(self) -> Graphics:
        color_bytes = bytes(self._color_bytes) if self.in_color else None
        return Graphics(bytes(self._bits), color_bytes, self.glass)

    @contextmanager
    def clipped_to(self, box: Box) -> Iterator[None]:
        """Drop whatever is painted outside a box, for the length of a `with` block."""
        outer, self._clip = self._clip, box.within(self._clip)
        try:
            yield
        finally:
            self._clip = outer

    def put_rows(self, x: int, y: int, rows: Sequence[bytes]) -> None:
        """Paint rows of dots, all of one length, one under another."""
        left, top, width, height = Box(x, y, len(rows[0]), len(rows)).within(self._clip)
        shown = rows[top - y : top - y + height]
        if width < len(rows[0]):
            shown = [row[left - x : left - x + width] for row in shown]
        bits, start = self._bits, top * self._width + left
        for row in shown:
            bits[start : start + width] = row
            start += self._width

    def draw(self, x: int, y: int, sprite: Sprite) -> None:
        """Paint a sprite, and leave what is there already wherever it is clear."""
        box = Box(x, y, sprite.width, sprite.height).within(self._clip)
        if box.width and box.height:
            shown = sprite.part(box._replace(x=box.x - x, y=box.y - y))
            self.put_rows(box.x, box.y, _laid_over(shown, Sprite(self._rows_of(box))).rows)

    def fill(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        """Paint a rectangle. On a monochrome monitor a colour is a shade."""
        x, y, width, height = Box(x, y, width, height).within(self._clip)
        for line in range(y, y + min(height, 2)):  # a shade repeats every other line
            row = pixel(color, line % 2, in_color=self.in_color) * (width // DOTS_A_PIXEL)
            first = line * self._width + x
            starts = range(first, (y + height) * self._width, 2 * self._width)
            if len(row) < len(starts):  # a tall, thin one is quicker to paint a column at a time
                for across, dot in enumerate(row):
                    self._bits[first + across : starts.stop : starts.step] = [dot] * len(starts)
            else:
                for start in starts:
                    self._bits[start : start + len(row)] = row

    def outline(
        self, x: int, y: int, width: int, height: int, color: Color, lines: int = 2
    ) -> None:
        """Paint the edge of a rectangle. Two lines are about as high as a pixel is wide."""
        for top in (y, y + height - lines):
            self.fill(x, top, width, lines, color)
        for left in (x, x + width - DOTS_A_PIXEL):
            self.fill(left, y, DOTS_A_PIXEL, height, color)

    def headline(self, x: int, y: int, text: str, colors: Sequence[Color]) -> None:
        """Paint large capitals, with one of the `colors` for each row of the glyphs."""
        shown = tuple(colors) if self.in_color else (Color.WHITE,)
        self.draw(x, y, _large_letters(self._font, text.upper(), shown))

    def write(self, x: int, y: int, text: str) -> None:
        """Paint sharp white letters. They need ten black dots between them and any colour."""
        if text.strip():
            self.put_sharp(x, y, text_face().set(text).rows)

    def put_sharp(self, x: int, y: int, rows: Sequence[bytes]) -> None:
        self.put_rows(x, y, rows)
        self.sharpen(x, y, len(rows[0]), len(rows))

    def key_cap(self, x: int, y: int, width: int, height: int) -> None:
        """Paint a sharp outline with round corners, to go round the name of a key."""
        for top in (y, y + height - 1):
            self.put_rows(x + 2, top, [b"\1" * (width - 4)])
        for left in (x, x + width - 2):
            self.put_rows(left, y + 1, [b"\1\1"] * (height - 2))
        self.sharpen(x, y, width, height)

    def invert(self, x: int, y: int, width: int, height: int) -> None:
        box = Box(x, y, width, height).within(self._clip)
        if box.width and box.height:
            self.put_sharp(box.x, box.y, [row.translate(INVERSE) for row in self._rows_of(box)])

    def sharpen(self, x: int, y: int, width: int, height: int) -> None:
        """Have a rectangle shown in black and white."""
        x, y, width, height = Box(x, y, width, height).within(self._clip)
        if not width:
            return
        # A byte that shares a colour pixel with it would show a fringe, so that goes white too.
        first = x // DOTS_A_PIXEL * DOTS_A_PIXEL // DOTS_A_BYTE
        stop = ceil(ceil((x + width) / DOTS_A_PIXEL) * DOTS_A_PIXEL / DOTS_A_BYTE)
        sharp, bytes_a_line = bytes(stop - first), self._width // DOTS_A_BYTE
        for start in range(y * bytes_a_line, (y + height) * bytes_a_line, bytes_a_line):
            self._color_bytes[start + first : start + stop] = sharp

    def _rows_of(self, box: Box) -> tuple[bytes, ...]:
        starts = (line * self._width + box.x for line in range(box.y, box.bottom))
        return tuple(bytes(self._bits[start : start + box.width]) for start in starts)


def headline_width(text: str) -> int:
    return len(text) * _PITCH * DOTS_A_PIXEL


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def _large_letters(font: Font, text: str, colors: tuple[Color, ...]) -> Sprite:
    """Enlarge text, so that each dot of a glyph becomes a colour pixel two lines high.

    The glyph's left margin and its last row are left out.
    """
    glyphs = [font.glyphs[code] for code in encode(text, Style.NORMAL, Charset())]
    rows = []
    for number, color in zip(range(CELL_HEIGHT - 1), cycle(colors)):
        dots = (glyph[number] >> bit & 1 for glyph in glyphs for bit in reversed(range(_PITCH)))
        rows += [b"".join(dots_of(color) if lit else CLEAR_PIXEL for lit in dots)] * 2
    return Sprite(tuple(rows))
