"""Character ROM images, in each layout that the real chips had."""

from functools import cache
from typing import NamedTuple

from apple2ui.errors import InputError
from apple2ui.files import shipped
from apple2ui.machine.charset import MOUSETEXT

CELL_WIDTH, CELL_HEIGHT = 7, 8
LARGEST_ROM = 16384

# Where the 256 glyphs start. The US set is the upper half of an international ROM.
_GLYPHS_AT = {512: 0, 2048: 0, 4096: 0, 8192: 4096, LARGEST_ROM: 12288}
_SMALLEST_WITH_ALTERNATE_SET = 4096
_INVERSE_CHARACTERS = bytes([*range(0x40, 0x60), *range(0x20, 0x40)]).decode()
_ALL_DOTS = 0x7F
_SEVEN_BITS = bytes(row & _ALL_DOTS for row in range(256))
_INVERTED = bytes(~row & _ALL_DOTS for row in range(256))
_MIRRORED = bytes(int(f"{row & _ALL_DOTS:07b}"[::-1], 2) for row in range(256))


class Font(NamedTuple):
    """The glyphs of a character ROM, and which sets it has."""

    glyphs: tuple[bytes, ...]
    """By screen code of the alternate set: a byte a row, with the leftmost dot lit by bit 6."""
    lower_case: bool
    mousetext: bool


def read_rom(image: bytes) -> Font:
    """Polarity and mirroring are told from the space and the F, so any dump reads right."""
    if len(image) not in _GLYPHS_AT:
        raise InputError(
            f"{len(image)} bytes is not the size of a character ROM, "
            "which is 512 bytes, or 2, 4, 8 or 16 KB"
        )
    start = _GLYPHS_AT[len(image)]
    rows = (image[start:] * 4)[:2048].translate(_SEVEN_BITS)
    if _glyph(rows, " ") == bytes([_ALL_DOTS]) * CELL_HEIGHT:
        rows = rows.translate(_INVERTED)
    _check_font(rows)
    if _stem_is_on_right(_glyph(rows, "F")):
        rows = rows.translate(_MIRRORED)

    glyphs = [rows[at : at + CELL_HEIGHT] for at in range(0, len(rows), CELL_HEIGHT)]
    has_alternate_set = len(image) >= _SMALLEST_WITH_ALTERNATE_SET
    if not has_alternate_set:
        # These chips hold plain glyphs throughout, and the machine inverts them.
        glyphs[:0x80] = [glyph.translate(_INVERTED) for glyph in glyphs[:0x80]]
    # The J-Plus keeps another alphabet where the inverse characters belong.
    inverse = [_glyph(rows, char).translate(_INVERTED) for char in _INVERSE_CHARACTERS]
    repeats_a_letter = glyphs[MOUSETEXT.start + 1] in (glyphs[1], inverse[1])
    glyphs[: len(inverse)] = inverse
    return Font(
        tuple(glyphs),
        lower_case=_glyph(rows, "a") != _glyph(rows, "!"),
        mousetext=has_alternate_set and not repeats_a_letter,
    )


@cache
def free_rom(name: str) -> Font:
    return read_rom(shipped(f"roms_free/{name}").read_bytes())


def _glyph(rows: bytes, char: str) -> bytes:
    at = (ord(char) | 0x80) * CELL_HEIGHT
    return rows[at : at + CELL_HEIGHT]


def _check_font(rows: bytes) -> None:
    letters = [_glyph(rows, char) for char in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    if any(_glyph(rows, " ")):
        raise InputError("not a character ROM: the glyph for a space is not blank")
    if len(set(letters)) < len(letters) - 2 or not all(map(any, letters)):
        raise InputError("not a character ROM: its letters are blank or all alike")


def _stem_is_on_right(letter_f: bytes) -> bool:
    def ink(mask: int) -> int:
        return sum((row & mask).bit_count() for row in letter_f)

    return ink(0b0000111) > ink(0b1110000)
