"""Double hi-res art, from text files that a person can edit. docs/development.md has the format."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from apple2ui.machine.colors import LETTERS, Color

DOTS_A_PIXEL = 4
_DARK, _LIT, _CLEAR = "\0", "\1", "\2"
# The RGB card gives a pixel's four dots, from the left, these shares of the colour's number.
DOT_VALUES = (2, 4, 8, 1)


def dots_of(color: Color) -> bytes:
    return bytes(bool(color & value) for value in DOT_VALUES)


_COLOR_KEY = str.maketrans(
    {".": _CLEAR * DOTS_A_PIXEL}
    | {letter: dots_of(color).decode() for letter, color in LETTERS.items()}
)
_MONOCHROME_KEY = str.maketrans(
    {".": _CLEAR * 2, "#": _LIT * 2, "-": _DARK * 2, "<": _LIT + _DARK, ">": _DARK + _LIT}
)


class Sprite(NamedTuple):
    """A small picture, with a byte for each dot: dark, lit or clear."""

    rows: tuple[bytes, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def over(self, base: "Sprite") -> "Sprite":
        """This sprite, with the dots of another of its size wherever it is clear."""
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


@cache
def sheet(folder: Path, name: str, *, in_color: bool) -> dict[str, Sprite]:
    """The sprites of `name.color.txt` or of `name.mono.txt`."""
    path = folder / f"{name}.{'color' if in_color else 'mono'}.txt"
    key = _COLOR_KEY if in_color else _MONOCHROME_KEY
    drawings: dict[str, list[bytes]] = {}
    for line in path.read_text(encoding="ascii").splitlines():
        if line.startswith("["):
            rows = drawings[line.strip("[] ")] = []
        elif line.strip() and not line.startswith(";"):
            rows.append(line.rstrip().translate(key).encode())
    return {sprite: Sprite(tuple(rows)) for sprite, rows in drawings.items()}
