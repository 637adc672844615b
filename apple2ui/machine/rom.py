"""Reads images of character ROMs, in each layout that the real chips had."""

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
_SET_BYTES = 256 * CELL_HEIGHT
_SMALLEST_ROM = 512
_FIRST_NORMAL_CODE = 0x80
_INVERSE_A = 0x01
_MOST_REPEATED_LETTERS = 2
_ALL_DOTS = 0x7F
_LEFT_DOTS, _RIGHT_DOTS = 0b1110000, 0b0000111
_SEVEN_BITS = bytes(row & _ALL_DOTS for row in range(256))
_INVERTED = bytes(~row & _ALL_DOTS for row in range(256))
_MIRRORED = bytes(int(f"{row & _ALL_DOTS:07b}"[::-1], 2) for row in range(256))


class Font(NamedTuple):
    """Holds the glyphs of a character ROM, and says which character sets it has."""

    glyphs: tuple[bytes, ...]
    """By screen code of the alternate set: a byte a row, with the leftmost dot lit by bit 6."""
    lower_case: bool
    mousetext: bool


def read_rom(image: bytes) -> Font:
    """Make a font from a ROM image, or raise `InputError` if it is not one.

    Some dumps are inverted or mirrored. The space shows the first, and the letter F the second.
    """
    if len(image) not in _GLYPHS_AT:
        raise InputError(
            f"{len(image)} bytes is not the size of a character ROM, "
            "which is 512 bytes, or 2, 4, 8 or 16 KB"
        )
    start = _GLYPHS_AT[len(image)]
    # The smallest ROM has only 64 glyphs, so it is repeated to fill all 256 codes.
    repeated = image[start:] * (_SET_BYTES // _SMALLEST_ROM)
    rows = repeated[:_SET_BYTES].translate(_SEVEN_BITS)
    if _glyph(rows, " ") == bytes([_ALL_DOTS]) * CELL_HEIGHT:
        rows = rows.translate(_INVERTED)
    _check_font(rows)
    if _stem_is_on_right(_glyph(rows, "F")):
        rows = rows.translate(_MIRRORED)

    glyphs = [rows[at : at + CELL_HEIGHT] for at in range(0, len(rows), CELL_HEIGHT)]
    has_alternate_set = len(image) >= _SMALLEST_WITH_ALTERNATE_SET
    if not has_alternate_set:
        # These chips hold plain glyphs throughout, and the machine inverts them.
        plain = glyphs[:_FIRST_NORMAL_CODE]
        glyphs[:_FIRST_NORMAL_CODE] = [glyph.translate(_INVERTED) for glyph in plain]
    # The J-Plus keeps another alphabet where the inverse characters belong.
    inverse = [_glyph(rows, char).translate(_INVERTED) for char in _INVERSE_CHARACTERS]
    # A ROM with no MouseText repeats the inverse capitals in its place.
    in_place_of_a = glyphs[MOUSETEXT.start + _INVERSE_A]
    repeats_a_letter = in_place_of_a in (glyphs[_INVERSE_A], inverse[_INVERSE_A])
    glyphs[: len(inverse)] = inverse
    return Font(
        tuple(glyphs),
        lower_case=_glyph(rows, "a") != _glyph(rows, "!"),
        mousetext=has_alternate_set and not repeats_a_letter,
    )


@cache
def free_rom(name: str) -> Font:
    """Load one of the freely licensed ROMs that come with the program."""
    return read_rom(shipped(f"roms_free/{name}").read_bytes())


def _glyph(rows: bytes, char: str) -> bytes:
    """Return the rows of a character's normal glyph."""
    at = (ord(char) | _FIRST_NORMAL_CODE) * CELL_HEIGHT
    return rows[at : at + CELL_HEIGHT]


def _check_font(rows: bytes) -> None:
    letters = [_glyph(rows, char) for char in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    if any(_glyph(rows, " ")):
        raise InputError("not a character ROM: the glyph for a space is not blank")
    repeats = len(letters) - len(set(letters))
    has_a_blank_letter = not all(map(any, letters))
    if repeats > _MOST_REPEATED_LETTERS or has_a_blank_letter:
        raise InputError("not a character ROM: its letters are blank or all alike")


def _stem_is_on_right(letter_f: bytes) -> bool:
    """Whether an F has more dots in its right three columns than its left, and so is mirrored."""

    def ink(mask: int) -> int:
        return sum((row & mask).bit_count() for row in letter_f)

    return ink(_RIGHT_DOTS) > ink(_LEFT_DOTS)
