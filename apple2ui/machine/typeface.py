"""Loads the proportional letters of double hi-res from the text art in `fonts/`."""

from functools import cache, lru_cache

from apple2ui.files import shipped
from apple2ui.machine.sprites import Sprite

LETTER_HEIGHT = 9
CAPITAL_HEIGHT = 7
_DOTS = bytes.maketrans(b".#", b"\0\1")
_REMEMBERED_TEXTS = 400


class Typeface:
    """Measures text, and turns it into a sprite with `set`. Glyphs are `spacing` dots apart."""

    def __init__(self, art: str, spacing: int) -> None:
        self._spacing = spacing
        self._glyphs: dict[str, list[bytes]] = {}
        for block in art.split("\n\n")[1:]:
            for code, *rows in zip(*map(str.split, block.splitlines()), strict=True):
                self._glyphs[chr(int(code, 16))] = [row.encode().translate(_DOTS) for row in rows]
        self._advances = {char: len(rows[0]) + spacing for char, rows in self._glyphs.items()}
        self.set = lru_cache(_REMEMBERED_TEXTS)(self._set)

    def width_of(self, text: str) -> int:
        """Return the width in dots of some text, which must be printable ASCII."""
        return max(sum(map(self._advances.__getitem__, text)) - self._spacing, 0)

    def _set(self, text: str) -> Sprite:
        glyphs = map(self._glyphs.__getitem__, text)
        return Sprite(tuple(map(bytes(self._spacing).join, zip(*glyphs, strict=True))))


@cache
def text_face() -> Typeface:
    return Typeface(shipped("fonts/proportional.txt").read_text("ascii"), spacing=2)


@cache
def small_figures() -> Typeface:
    return Typeface(shipped("fonts/small-figures.txt").read_text("ascii"), spacing=1)
