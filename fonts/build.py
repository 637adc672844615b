"""Builds the character ROM images from the text art: python fonts/build.py [FOLDER]"""

import sys
from pathlib import Path

FONTS = Path(__file__).parent
ROWS, DOTS = 8, 7
ALL_DOTS = 0x7F

Glyph = list[int]  # a row an int, with the leftmost dot in bit 6


def read_art(name: str) -> dict[int, Glyph]:
    text = (FONTS / name).read_text(encoding="ascii")
    lines = [line.split() for line in text.splitlines() if line.strip() and line[0] != ";"]
    glyphs = {}
    for start in range(0, len(lines), ROWS + 1):
        for code, *rows in zip(*lines[start : start + ROWS + 1], strict=True):
            digits = (row.center(DOTS, ".").replace(".", "0").replace("#", "1") for row in rows)
            glyphs[int(code, 16)] = [int(row, 2) for row in digits]
    return glyphs


def capital(code: int) -> int:
    """The ASCII character that the low six bits of a screen code select."""
    return (code & 0x3F ^ 0x20) + 0x20


def ii_plus_rom(letters: dict[int, Glyph]) -> bytes:
    """2 KB: 64 glyphs four times, each a row lower than on the IIe."""
    image = bytearray()
    for code in range(256):
        glyph = letters[capital(code)]
        lowered = glyph if glyph[-1] else [0, *glyph[:-1]]
        image += bytes(row | (0x80 if code & 0x40 else 0) for row in lowered)
    return bytes(image)


def iie_rom(letters: dict[int, Glyph], mousetext: dict[int, Glyph]) -> bytes:
    """4 KB: the alternate set, mirrored, with 0 for a lit dot. The graphics half is left dark."""
    image = bytearray()
    for code in range(256):
        glyph = (
            mousetext.get(code) or letters[code & 0x7F if code & 0x60 == 0x60 else capital(code)]
        )
        inverse = ALL_DOTS if code < 0x80 and code not in mousetext else 0
        image += bytes(int(f"{row ^ inverse:07b}"[::-1], 2) ^ 0xFF for row in glyph)
    return bytes(image).ljust(4096, b"\xff")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else FONTS.parent / "roms_free"
    ascii_glyphs = read_art("ascii.txt")
    (folder / "ii-plus.rom").write_bytes(ii_plus_rom(ascii_glyphs))
    (folder / "iie.rom").write_bytes(iie_rom(ascii_glyphs, read_art("mousetext.txt")))
