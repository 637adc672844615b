"""The double hi-res page that programs paint on."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from math import ceil

from apple2ui.machine.charset import Charset, Style, encode
from apple2ui.machine.colors import Color
from apple2ui.machine.page import Graphics
from apple2ui.machine.rom import CELL_HEIGHT, Font
from apple2ui.machine.sprites import CLEAR_PIXEL, DOTS_A_PIXEL, Sprite, dots_of, pixel
from apple2ui.machine.typeface import text_face
from apple2ui.machine.video import DOTS_A_BYTE, GRAPHICS_WIDTH, HEIGHT

_BYTES_A_LINE = GRAPHICS_WIDTH // DOTS_A_BYTE
_PITCH = 6  # the pixels that a large letter takes
_REMEMBERED_TEXTS = 200
INVERSE = bytes.maketrans(b"\0\1", b"\1\0")
_laid_over = lru_cache(_REMEMBERED_TEXTS)(Sprite.over)


class Bitmap:
    """560x192 bits, and the high bit of each byte of seven, which asks the RGB card for colour.

    Places are in dots from the top left. Colour art must start at a multiple of four.
    """

    def __init__(self, font: Font, *, in_color: bool) -> None:
        self._font = font
        self.in_color = in_color
        """Whether to paint with the colour art. A program may turn it off before it begins."""
        self._bits = bytearray(GRAPHICS_WIDTH * HEIGHT)
        self._color_bytes = bytearray(b"\1" * _BYTES_A_LINE * HEIGHT)

    def graphics(self) -> Graphics:
        return Graphics(bytes(self._bits), bytes(self._color_bytes) if self.in_color else None)

    def put_rows(self, x: int, y: int, rows: Sequence[bytes]) -> None:
        for line, row in enumerate(rows, y):
            start = line * GRAPHICS_WIDTH + x
            self._bits[start : start + len(row)] = row

    def draw(self, x: int, y: int, sprite: Sprite) -> None:
        starts = (line * GRAPHICS_WIDTH + x for line in range(y, y + sprite.height))
        beneath = Sprite(tuple(bytes(self._bits[at : at + sprite.width]) for at in starts))
        self.put_rows(x, y, _laid_over(sprite, beneath).rows)

    def fill(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        """Paint a rectangle. On a monochrome monitor a colour is a shade."""
        for line in range(y, y + min(height, 2)):  # a shade repeats every other line
            row = pixel(color, line % 2, in_color=self.in_color) * (width // DOTS_A_PIXEL)
            first, stop = line * GRAPHICS_WIDTH + x, (y + height) * GRAPHICS_WIDTH + x
            for start in range(first, stop, 2 * GRAPHICS_WIDTH):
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
        """Large capitals, with a colour for each row of a glyph."""
        shown = tuple(colors) if self.in_color else (Color.WHITE,)
        self.draw(x, y, _large_letters(self._font, text.upper(), shown))

    def write(self, x: int, y: int, text: str) -> None:
        """Sharp white letters, which need ten black dots between them and any colour."""
        if text.strip():
            self.put_sharp(x, y, text_face().set(text).rows)

    def put_sharp(self, x: int, y: int, rows: Sequence[bytes]) -> None:
        self.put_rows(x, y, rows)
        self.sharpen(x, y, len(rows[0]), len(rows))

    def key_cap(self, x: int, y: int, width: int, height: int) -> None:
        """A sharp outline with round corners."""
        for top in (y, y + height - 1):
            self.put_rows(x + 2, top, [b"\1" * (width - 4)])
        for left in (x, x + width - 2):
            self.put_rows(left, y + 1, [b"\1\1"] * (height - 2))
        self.sharpen(x, y, width, height)

    def invert(self, x: int, y: int, width: int, height: int) -> None:
        for start in range(y * GRAPHICS_WIDTH + x, (y + height) * GRAPHICS_WIDTH, GRAPHICS_WIDTH):
            self._bits[start : start + width] = self._bits[start : start + width].translate(INVERSE)
        self.sharpen(x, y, width, height)

    def sharpen(self, x: int, y: int, width: int, height: int) -> None:
        """Have a rectangle shown in black and white."""
        # A byte that shares a colour pixel with it would show a fringe, so that goes white too.
        first = x // DOTS_A_PIXEL * DOTS_A_PIXEL // DOTS_A_BYTE
        stop = ceil(ceil((x + width) / DOTS_A_PIXEL) * DOTS_A_PIXEL / DOTS_A_BYTE)
        sharp = bytes(stop - first)
        for start in range(y * _BYTES_A_LINE, (y + height) * _BYTES_A_LINE, _BYTES_A_LINE):
            self._color_bytes[start + first : start + stop] = sharp


def headline_width(text: str) -> int:
    return len(text) * _PITCH * DOTS_A_PIXEL


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def _large_letters(font: Font, text: str, colors: tuple[Color, ...]) -> Sprite:
    """Make each dot of a glyph a pixel on two lines, less its left margin and its last row."""
    glyphs = [font.glyphs[code] for code in encode(text, Style.NORMAL, Charset())]
    rows = []
    for number, color in zip(range(CELL_HEIGHT - 1), cycle(colors)):
        dots = (glyph[number] >> bit & 1 for glyph in glyphs for bit in reversed(range(_PITCH)))
        rows += [b"".join(dots_of(color) if lit else CLEAR_PIXEL for lit in dots)] * 2
    return Sprite(tuple(rows))
