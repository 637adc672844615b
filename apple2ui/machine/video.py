"""The character generator: turns a frame into 280x192 dots."""

from functools import lru_cache
from itertools import chain, repeat

from apple2ui.machine.charset import FLASHING
from apple2ui.machine.colors import PLAIN
from apple2ui.machine.page import COLUMNS, ROWS, Frame
from apple2ui.machine.rom import CELL_HEIGHT, CELL_WIDTH, Font

WIDTH, HEIGHT = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT

# The primary set flashes by showing a code's inverse and normal glyphs in turn.
_FLASH_PHASES = {
    inverse: bytes(c & 0x3F | (0 if inverse else 0x80) if c in FLASHING else c for c in range(256))
    for inverse in (False, True)
}


def render(frame: Frame, font: Font) -> bytes:
    """A byte a dot, top row first, each the number of its colour."""
    codes = frame.codes
    if not frame.charset.alternate:
        codes = codes.translate(_FLASH_PHASES[frame.flash_inverse])
    glyphs = map(font.glyphs.__getitem__, codes)
    cells = list(map(_cell, glyphs, frame.colors or repeat(PLAIN)))
    return b"".join(_scan(cells[at : at + COLUMNS]) for at in range(0, len(cells), COLUMNS))


def render_line(codes: bytes, font: Font) -> bytes:
    """One line of text of any length, eight dots high."""
    return _scan([_cell(font.glyphs[code], PLAIN) for code in codes])


def _scan(cells: list[tuple[bytes, ...]]) -> bytes:
    return b"".join(chain.from_iterable(zip(*cells, strict=True)))


@lru_cache(maxsize=2048)
def _cell(glyph: bytes, color: int) -> tuple[bytes, ...]:
    shades = bytes.maketrans(b"10", bytes(divmod(color, 16)))
    return tuple(f"{row:0{CELL_WIDTH}b}".encode().translate(shades) for row in glyph)
