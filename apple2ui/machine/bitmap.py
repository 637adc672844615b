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
from apple2ui.machine.video import DOTS_A_BYTE, GRAPHICS_WIDTH, HEIGHT, doubled, render_text

_BYTES_A_LINE = GRAPHICS_WIDTH // DOTS_A_BYTE
_PITCH = 6  # the pixels that a large letter takes
LONGEST_HEADLINE = GRAPHICS_WIDTH // DOTS_A_PIXEL // _PITCH
_REMEMBERED_TEXTS = 200
_ONE_IF_LIT = bytes([0] + [1] * 255)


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
        self.put_rows(x, y, sprite.over(beneath).rows)

    def fill(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        """Paint a rectangle. On a monochrome monitor a colour is a shade."""
        for line in range(y, y + min(height, 2)):  # a shade repeats every other line
            row = pixel(color, line % 2, in_color=self.in_color) * (width // DOTS_A_PIXEL)
            first, stop = line * GRAPHICS_WIDTH + x, (y + height) * GRAPHICS_WIDTH + x
            for start in range(first, stop, 2 * GRAPHICS_WIDTH):
                self._bits[start : start + len(row)] = row

    def outline(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        """Paint the edge of a rectangle. A line is lower than a pixel is wide, so it takes two."""
        for top in (y, y + height - 2):
            self.fill(x, top, width, 2, color)
        for left in (x, x + width - DOTS_A_PIXEL):
            self.fill(left, y, DOTS_A_PIXEL, height, color)

    def headline(self, middle: int, y: int, text: str, colors: Sequence[Color]) -> None:
        """Large capitals, centred on `middle`, with a colour for each row of a glyph."""
        shown = tuple(colors) if self.in_color else (Color.WHITE,)
        sprite = _large_letters(self._font, text.upper()[:LONGEST_HEADLINE], shown)
        self.draw((middle - sprite.width // 2) // DOTS_A_PIXEL * DOTS_A_PIXEL, y, sprite)

    def write(
        self, x: int, y: int, text: str, style: Style = Style.NORMAL, *, narrow: bool = False
    ) -> None:
        """Sharp white text, at 40 or 80 characters to a line. `x` is a multiple of seven."""
        text = text[: (GRAPHICS_WIDTH - x) // (DOTS_A_BYTE if narrow else 2 * DOTS_A_BYTE)]
        if not text:
            return
        rows = _letters(self._font, text, inverse=style is not Style.NORMAL, narrow=narrow)
        y, width = y + CELL_HEIGHT - len(rows), len(rows[0])
        self.put_rows(x, y, rows)
        # A byte that shares a colour pixel with the text would show a fringe, so it goes white too.
        first = x // DOTS_A_PIXEL * DOTS_A_PIXEL // DOTS_A_BYTE
        stop = ceil(ceil((x + width) / DOTS_A_PIXEL) * DOTS_A_PIXEL / DOTS_A_BYTE)
        self._sharpen(range(first, stop), range(y, y + len(rows)))

    def write_digits(self, x: int, y: int, digits: str) -> None:
        """Small figures amid colour. They take only their own bytes, so need black beside them."""
        rows = _letters(self._font, digits, inverse=False, narrow=True)[:-1]
        self.put_rows(x, y, rows)
        self._sharpen(
            range(x // DOTS_A_BYTE, x // DOTS_A_BYTE + len(digits)), range(y, y + len(rows))
        )

    def clear(self, lines: range) -> None:
        """Make whole lines black, and ready for colour."""
        self.fill(0, lines.start, GRAPHICS_WIDTH, len(lines), Color.BLACK)
        place = slice(lines.start * _BYTES_A_LINE, lines.stop * _BYTES_A_LINE)
        self._color_bytes[place] = b"\1" * _BYTES_A_LINE * len(lines)

    def centre(
        self, y: int, text: str, style: Style = Style.NORMAL, *, narrow: bool = False
    ) -> int:
        """Write in the middle of a line, and say where the text begins."""
        bytes_each = 1 if narrow else 2
        text = text[: _BYTES_A_LINE // bytes_each]
        x = (_BYTES_A_LINE - len(text) * bytes_each) // 2 * DOTS_A_BYTE
        self.write(x, y, text, style, narrow=narrow)
        return x

    def _sharpen(self, places: range, lines: range) -> None:
        """Have some bytes of some lines shown in black and white."""
        for start in (line * _BYTES_A_LINE for line in lines):
            self._color_bytes[start + places.start : start + places.stop] = bytes(len(places))


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def _letters(font: Font, text: str, *, inverse: bool, narrow: bool) -> list[bytes]:
    codes = encode(text, Style.NORMAL, Charset(font.lower_case))
    dots = render_text(codes, len(codes), font).translate(_ONE_IF_LIT)
    if inverse:
        dots = dots.translate(bytes.maketrans(b"\0\1", b"\1\0"))
    dots = dots if narrow else doubled(dots)
    width = len(dots) // CELL_HEIGHT
    rows = [dots[at : at + width] for at in range(0, len(dots), width)]
    # One more line closes the tops of inverse letters.
    return [b"\1" * width, *rows] if inverse else rows


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def _large_letters(font: Font, text: str, colors: tuple[Color, ...]) -> Sprite:
    """Make each dot of a glyph a pixel on two lines, less its left margin and its last row."""
    glyphs = [font.glyphs[code] for code in encode(text, Style.NORMAL, Charset())]
    rows = []
    for number, color in zip(range(CELL_HEIGHT - 1), cycle(colors)):
        dots = (glyph[number] >> bit & 1 for glyph in glyphs for bit in reversed(range(_PITCH)))
        rows += [b"".join(dots_of(color) if lit else CLEAR_PIXEL for lit in dots)] * 2
    return Sprite(tuple(rows))
