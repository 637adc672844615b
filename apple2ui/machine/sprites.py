"""Loads double hi-res art from text files. docs/development.md has their format.

A pixel here is four dots side by side, whose pattern gives its colour.
"""

from bisect import bisect
from functools import cache
from pathlib import Path
from typing import NamedTuple

from apple2ui.machine.colors import LETTERS, PALETTE, Color
from apple2ui.machine.keys import Box

DOTS_A_PIXEL = 4
_DARK, _LIT, _CLEAR = "\0", "\1", "\2"
CLEAR_PIXEL = _CLEAR.encode() * DOTS_A_PIXEL
# The RGB card gives a pixel's four dots, from the left, these shares of the colour's number.
DOT_VALUES = (2, 4, 8, 1)
# From dark to bright, the dots of an even line and of an odd one.
_SHADES = [
    tuple(bytes(map(int, dots)) for dots in pair.split())
    for pair in ("0000 0000", "1000 0000", "1000 0010", "1010 1010", "1110 1011", "1111 1111")
]
_SHADE_LIMITS = (1, 60, 95, 135, 190)


def dots_of(color: Color) -> bytes:
    """Return the four dots that make a pixel of this colour."""
    return bytes(bool(color & value) for value in DOT_VALUES)


def shade_of(color: Color, line: int) -> bytes:
    """Return a pixel for a monochrome monitor: the brighter the colour, the more dots are lit."""
    red, green, blue = PALETTE[color]
    brightness = (3 * red + 6 * green + blue) / 10
    return _SHADES[bisect(_SHADE_LIMITS, brightness)][line % 2]


_COLOR_KEY = str.maketrans(
    {".": _CLEAR * DOTS_A_PIXEL}
    | {letter: dots_of(color).decode() for letter, color in LETTERS.items()}
)
_MONOCHROME_KEY = str.maketrans(
    {".": _CLEAR * 2, "#": _LIT * 2, "-": _DARK * 2, "<": _LIT + _DARK, ">": _DARK + _LIT}
)


class Sprite(NamedTuple):
    """Holds a small picture, with a byte for each dot: dark, lit or clear."""

    rows: tuple[bytes, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def darkened(self) -> "Sprite":
        """This sprite's shape, all in black."""
        return Sprite(tuple(row.replace(_LIT.encode(), _DARK.encode()) for row in self.rows))

    def part(self, box: Box) -> "Sprite":
        return Sprite(tuple(row[box.x : box.right] for row in self.rows[box.y : box.bottom]))

    def stretched(self, width: int, height: int, step: int) -> "Sprite":
        """Enlarge the sprite. Whole runs of `step` dots are repeated, so that colours survive."""
        places = [step * run for run in _spread(self.width // step, width // step)]
        rows = [b"".join(row[at : at + step] for at in places) for row in self.rows]
        return Sprite(tuple(rows[line] for line in _spread(self.height, height)))

    def padded(self, width: int, height: int) -> "Sprite":
        """Put the sprite in the middle of a larger one, which is otherwise clear."""
        clear = _CLEAR.encode()
        left = clear * ((width - self.width) // DOTS_A_PIXEL // 2 * DOTS_A_PIXEL)
        above = (height - self.height) // 2
        rows = [b""] * above + [*self.rows] + [b""] * (height - self.height - above)
        return Sprite(tuple((left + row).ljust(width, clear) for row in rows))

    def over(self, base: "Sprite") -> "Sprite":
        """Lay this sprite over another of its size, which shows through wherever this is clear."""
        clear = ord(_CLEAR)
        return Sprite(
            tuple(
                bytes(
                    under if dot == clear else dot for dot, under in zip(top, bottom, strict=True)
                )
                if clear in top
                else top
                for top, bottom in zip(self.rows, base.rows, strict=True)
            )
        )


def _spread(count: int, places: int) -> list[int]:
    """Choose which of `count` things fills each of the places, with the repeats evenly spread."""
    return [int((place + 0.5) * count / places) for place in range(places)]


@cache
def sheet(folder: Path, name: str, *, in_color: bool) -> dict[str, Sprite]:
    """Load the sprites of `name.color.txt` or of `name.mono.txt`, by their names."""
    key = _COLOR_KEY if in_color else _MONOCHROME_KEY
    drawings: dict[str, list[bytes]] = {}
    for line in _lines(folder / f"{name}.{'color' if in_color else 'mono'}.txt"):
        if line.startswith("["):
            rows = drawings[line.strip("[] ")] = []
        else:
            rows.append(line.translate(key).encode())
    return {sprite: Sprite(tuple(rows)) for sprite, rows in drawings.items()}


@cache
def illustration(path: Path, *, in_color: bool) -> Sprite:
    """Load a file that holds one colour picture. A monochrome monitor gets it in shades."""
    return Sprite(
        tuple(
            b"".join(pixel(LETTERS[letter], number, in_color=in_color) for letter in line)
            for number, line in enumerate(_lines(path))
        )
    )


@cache
def pixel(color: Color, line: int, *, in_color: bool) -> bytes:
    return dots_of(color) if in_color else shade_of(color, line)


def _lines(path: Path) -> list[str]:
    lines = map(str.rstrip, path.read_text(encoding="ascii").splitlines())
    return [line for line in lines if line and not line.startswith(";")]
