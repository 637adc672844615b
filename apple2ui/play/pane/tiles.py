"""This module lists the sizes of tile that a field is painted with, and builds each tile's dots."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from apple2ui.machine.bitmap import INVERSE
from apple2ui.machine.glass import DOT_SHAPE
from apple2ui.machine.sprites import DOTS_A_PIXEL, Sprite, sheet
from apple2ui.machine.typeface import small_figures

ART = Path(__file__).parent / "art"

Layers = tuple[str, ...]
"""A tile is described by the names of its sprites, from the base at the bottom up."""

FIGURE = "figure"
"""This base has no art, and the layer above it is two digits."""


class TileSize(NamedTuple):
    """A tile is measured in dots across and lines down.

    A dot is about two fifths as wide as a line is high.
    """

    dots: int
    height: int


SIZES = (TileSize(40, 17), TileSize(32, 13), TileSize(24, 10), TileSize(20, 8), TileSize(16, 8))
"""These sizes have art of their own. On the real glass, Expert has room for only the last."""
DOUBLE = TileSize(64, 26)
"""This size is for a lesson, whose field has only a few squares."""
_WIDEST = 88  # dots
_LEAST_FILLED = 0.8  # the share of a tile's width that its enlarged art must cover
_REMEMBERED_TILES = 2000


def _square_sizes() -> list[TileSize]:
    """List for each width the height nearest to square, and then that height rounded down."""
    sizes = (
        TileSize(dots, whole(dots * DOT_SHAPE))
        for dots in range(_WIDEST, SIZES[-1].dots, -DOTS_A_PIXEL)
        for whole in (round, int)
    )
    return [*dict.fromkeys(sizes), SIZES[-1]]


EVERY_SIZE = _square_sizes()
"""These sizes, largest first, let a field fill a display of any size."""


class _Art(NamedTuple):
    """This names the drawings that a size of tile is made from, and how much they are enlarged."""

    drawn: TileSize
    times: int

    @property
    def enlarged(self) -> TileSize:
        return TileSize(self.drawn.dots * self.times, self.drawn.height * self.times)


@cache
def _art_for(size: TileSize) -> _Art:
    """Choose the most detailed art that nearly fills a tile when enlarged by a whole number."""
    enlargements = (
        _Art(drawn, min(size.dots // drawn.dots, size.height // drawn.height))
        for drawn in SIZES
        if drawn != SIZES[-1] or size == drawn  # the last is narrow, and drawn only for Expert
    )
    filling = (art for art in enlargements if art.enlarged.dots >= _LEAST_FILLED * size.dots)
    return max(filling, key=lambda art: art.drawn)


def gap_width(size: TileSize) -> int:
    """Return how many dots at a tile's right part it from the next tile."""
    return _art_for(size).times * DOTS_A_PIXEL


@lru_cache(maxsize=_REMEMBERED_TILES)
def tile(size: TileSize, in_color: bool, layers: Layers) -> Sprite:
    """Build a tile from its base and the overlays on it. On the lit base, an overlay is black.

    A base is stretched to the size. An overlay keeps its shape, and goes in the middle.
    """
    *lower, top = layers
    if lower == [FIGURE]:
        return _figure_tile(size, top)
    art = _art_for(size)
    name = f"tiles-{art.drawn.dots // DOTS_A_PIXEL}x{art.drawn.height}"
    step = DOTS_A_PIXEL if in_color else DOTS_A_PIXEL // 2
    sprite = sheet(ART, name, in_color=in_color)[top].stretched(*art.enlarged, step)
    if not lower:
        return sprite.stretched(*size, DOTS_A_PIXEL)
    sprite = sprite.darkened() if lower == ["lit"] else sprite
    return sprite.padded(*size).over(tile(size, in_color, tuple(lower)))


def _figure_tile(size: TileSize, figure: str) -> Sprite:
    """Draw dark digits on a bright square, so that they are not taken for an open number."""
    face = size.dots - 2
    digits = [row.center(face, b"\0") for row in small_figures().set(figure).rows]
    above = (size.height - 1 - len(digits)) // 2
    rows = [bytes(face)] * above + digits + [bytes(face)] * (size.height - 1 - len(digits) - above)
    return Sprite((*(row.translate(INVERSE) + b"\0\0" for row in rows), bytes(size.dots)))
