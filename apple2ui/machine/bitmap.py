"""The double hi-res page that programs paint on."""

from collections.abc import Sequence
from math import ceil

from apple2ui.machine.charset import Charset, Style, encode
from apple2ui.machine.colors import Color
from apple2ui.machine.page import Graphics
from apple2ui.machine.rom import CELL_HEIGHT, Font
from apple2ui.machine.sprites import DOTS_A_PIXEL, Sprite, dots_of
from apple2ui.machine.video import DOTS_A_BYTE, GRAPHICS_WIDTH, HEIGHT, doubled, render_text

_BYTES_A_LINE = GRAPHICS_WIDTH // DOTS_A_BYTE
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
        """Paint a rectangle. On a monochrome monitor a colour shows as its stripes."""
        self.put_rows(x, y, [dots_of(color) * (width // DOTS_A_PIXEL)] * height)

    def write(
        self, x: int, y: int, text: str, style: Style = Style.NORMAL, *, narrow: bool = False
    ) -> None:
        """Sharp white text, at 40 or 80 characters to a line. `x` is a multiple of seven."""
        if not text:
            return
        codes = encode(text, Style.NORMAL, Charset(self._font.lower_case))
        dots = render_text(codes, len(codes), self._font).translate(_ONE_IF_LIT)
        if style is not Style.NORMAL:
            dots = dots.translate(bytes.maketrans(b"\0\1", b"\1\0"))
        dots = dots if narrow else doubled(dots)
        width = len(dots) // CELL_HEIGHT
        rows = [dots[at : at + width] for at in range(0, len(dots), width)]
        if style is not Style.NORMAL:
            # One more line closes the tops of inverse letters.
            y, rows = y - 1, [b"\1" * width, *rows]
        self.put_rows(x, y, rows)
        # A byte that shares a colour pixel with the text would show a fringe, so it goes white too.
        first = x // DOTS_A_PIXEL * DOTS_A_PIXEL // DOTS_A_BYTE
        stop = ceil(ceil((x + width) / DOTS_A_PIXEL) * DOTS_A_PIXEL / DOTS_A_BYTE)
        for start in range(y * _BYTES_A_LINE, (y + len(rows)) * _BYTES_A_LINE, _BYTES_A_LINE):
            self._color_bytes[start + first : start + stop] = bytes(stop - first)

    def centre(
        self, y: int, text: str, style: Style = Style.NORMAL, *, narrow: bool = False
    ) -> int:
        """Write in the middle of a line, and say where the text begins."""
        bytes_each = 1 if narrow else 2
        text = text[: _BYTES_A_LINE // bytes_each]
        x = (_BYTES_A_LINE - len(text) * bytes_each) // 2 * DOTS_A_BYTE
        self.write(x, y, text, style, narrow=narrow)
        return x
