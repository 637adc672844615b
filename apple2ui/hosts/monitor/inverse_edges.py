"""Closes the open side of inverse text, for the CRT effect.

A glyph is seven dots high in a cell of eight, so an inverse letter runs out through one edge of its
bar and loses its strokes there. One more line of light along that edge gives them back.
"""

import re
from functools import cache

from apple2ui.machine.charset import Charset, Style, decode
from apple2ui.machine.colors import PLAIN, foreground
from apple2ui.machine.page import COLUMNS, Frame
from apple2ui.machine.rom import CELL_HEIGHT, CELL_WIDTH, Font
from apple2ui.machine.video import WIDTH

# Each cell is N for normal, I for inverse, or L for an inverse letter or digit.
_BAR_WITH_LETTERS = re.compile(b"I*L[IL]*")
_INVERSE_T = ord("T") - ord("@")
_ALL_LIT = 0x7F


def with_inverse_edges(dots: bytes, frame: Frame, font: Font) -> bytes:
    """Return the dots with inverse text closed, and one more line above and below the screen."""
    picture = bytearray(bytes(WIDTH) + dots + bytes(WIDTH))
    open_at_top = font.glyphs[_INVERSE_T][0] != _ALL_LIT
    kinds = frame.codes.translate(_kinds(frame.charset, frame.flash_inverse))
    for bar in _BAR_WITH_LETTERS.finditer(kinds):
        for place in range(*bar.span()):
            row, column = divmod(place, COLUMNS)
            line = row * CELL_HEIGHT + (0 if open_at_top else CELL_HEIGHT + 1)
            start = line * WIDTH + column * CELL_WIDTH
            light = bytes([foreground(frame.colors[place] if frame.colors else PLAIN)])
            rim = slice(start, start + CELL_WIDTH)
            picture[rim] = picture[rim].replace(b"\0", light)
    return bytes(picture)


@cache
def _kinds(charset: Charset, flash_inverse: bool) -> bytes:
    """Make a table from each screen code to N, I or L, for `_BAR_WITH_LETTERS` to search."""

    def kind(code: int) -> str:
        char, style = decode(code, charset)
        inverse = flash_inverse if style is Style.FLASH else style is Style.INVERSE
        return "N" if not inverse else "L" if char.isalnum() else "I"

    return "".join(map(kind, range(256))).encode()
