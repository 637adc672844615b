"""Turns a frame into dots: 280x192 from the character generator, or a picture's own."""

import re
from functools import cache

from apple2ui.machine.charset import FLASHING, Style, steady
from apple2ui.machine.colors import Color
from apple2ui.machine.page import COLUMNS, ROWS, Frame, Graphics
from apple2ui.machine.rom import CELL_HEIGHT, CELL_WIDTH, Font
from apple2ui.machine.sprites import DOT_VALUES, DOTS_A_PIXEL

WIDTH, HEIGHT = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT
DOTS_A_BYTE = 7

# The primary set flashes by showing a code's inverse and normal glyphs in turn.
_FLASH_PHASES = {
    inverse: bytes(steady(code, style) if code in FLASHING else code for code in range(256))
    for inverse, style in ((False, Style.NORMAL), (True, Style.INVERSE))
}
_WHITE_IF_LIT = bytes.maketrans(b"\1", bytes([Color.WHITE]))
_BLACK_AND_WHITE_BYTES = re.compile(b"\0\0*")
_UNCHANGED = (bytes(range(256)),) * CELL_HEIGHT
# For each dot across a cell, from a glyph's row to white or black.
_DOTS = [
    bytes(Color.WHITE * (row >> bit & 1) for row in range(256))
    for bit in reversed(range(CELL_WIDTH))
]


def render(frame: Frame, font: Font) -> bytes:
    """Render a frame as a colour number for each dot, a byte each, with the top row first."""
    if frame.graphics:
        return _render_graphics(frame.graphics)
    codes = frame.codes
    if not frame.charset.alternate:
        codes = codes.translate(_FLASH_PHASES[frame.flash_inverse])
    return render_text(codes, COLUMNS, font, frame.colors)


def render_text(codes: bytes, columns: int, font: Font, colors: bytes | None = None) -> bytes:
    """Render screen codes, `columns` to a row, as a colour number for each dot.

    Whole strings are translated at once, because a loop over the cells is far slower.
    """
    glyph_rows = _scan(codes, columns, _row_tables(font))
    lit = [glyph_rows.translate(table) for table in _DOTS]
    if colors:
        # White is four set bits, so as a mask it picks one half of a colour byte.
        pairs = int.from_bytes(_scan(colors, columns, _UNCHANGED))
        background = pairs & int.from_bytes(bytes([Color.WHITE]) * len(glyph_rows))
        change = (pairs >> 4) ^ background
        lit = [((int.from_bytes(mask) & change) ^ background).to_bytes(len(mask)) for mask in lit]
    dots = bytearray(len(glyph_rows) * CELL_WIDTH)
    for across, column in enumerate(lit):
        dots[across::CELL_WIDTH] = column
    return bytes(dots)


def _render_graphics(graphics: Graphics) -> bytes:
    """Render a picture as the RGB card's mixed mode does: in colour, but for its sharp bytes."""
    bits, color_bytes, _ = graphics
    if color_bytes is None:
        return bits.translate(_WHITE_IF_LIT)
    # Each sum is over every pixel at once, as the digits of one long number.
    pixels = sum(
        int.from_bytes(bits[place::DOTS_A_PIXEL]) * value for place, value in enumerate(DOT_VALUES)
    )
    dots = _stretched(pixels.to_bytes(len(bits) // DOTS_A_PIXEL), DOTS_A_PIXEL)
    for run in _BLACK_AND_WHITE_BYTES.finditer(color_bytes):
        sharp = slice(run.start() * DOTS_A_BYTE, run.end() * DOTS_A_BYTE)
        dots[sharp] = bits[sharp].translate(_WHITE_IF_LIT)
    return bytes(dots)


def _stretched(values: bytes, times: int) -> bytearray:
    stretched = bytearray(len(values) * times)
    for copy in range(times):
        stretched[copy::times] = values
    return stretched


def _scan(cells: bytes, columns: int, tables: tuple[bytes, ...]) -> bytes:
    """Put the cells in the order in which the beam meets them.

    Each row of cells comes once for each of its eight lines, translated by that line's table.
    """
    lines = [cells.translate(table) for table in tables]
    return b"".join(
        [line[at : at + columns] for at in range(0, len(cells), columns) for line in lines]
    )


@cache
def _row_tables(font: Font) -> tuple[bytes, ...]:
    """Make a table for each line of a cell, from a screen code to that line of its glyph."""
    return tuple(map(bytes, zip(*font.glyphs, strict=True)))
