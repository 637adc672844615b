"""The double hi-res tiles, in their several sizes."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from apple2ui.engine.grid import Grid
from apple2ui.machine.sprites import DOTS_A_PIXEL, Sprite, sheet

ART = Path(__file__).parent / "art"


class TileSize(NamedTuple):
    """In colour pixels and lines."""

    width: int
    height: int

    @property
    def dots(self) -> int:
        return self.width * DOTS_A_PIXEL


SIZES = (TileSize(10, 17), TileSize(8, 13), TileSize(6, 10), TileSize(4, 10))


def largest_size(grid: Grid, dots: int, lines: int) -> TileSize | None:
    """Of those at which the field fits in so much room."""
    fitting = (s for s in SIZES if s.dots * grid.width <= dots and s.height * grid.height <= lines)
    return next(fitting, None)


@cache
def tile(size: TileSize, in_color: bool, layers: tuple[str, ...]) -> Sprite:
    """A base, with overlays on it in order."""
    sprites = sheet(ART, f"tiles-{size.width}x{size.height}", in_color=in_color)
    *lower, top = layers
    return sprites[top].over(tile(size, in_color, tuple(lower))) if lower else sprites[top]
