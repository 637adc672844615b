"""This module chooses how large a field's tiles are, and which way it lies, to suit its room."""

from collections.abc import Sequence
from typing import NamedTuple

from apple2ui.engine.grid import Grid
from apple2ui.machine.glass import REAL_GLASS, Glass
from apple2ui.machine.keys import Box, Point
from apple2ui.play.pane.tiles import DOUBLE, EVERY_SIZE, SIZES, TileSize
from apple2ui.play.pane.turning import Orientation

_NEARLY = 0.85
"""Tiles that are at least this share of a fingertip gain too little from being enlarged."""
_FEWEST_AIMED_AT = 1 / 3
"""A tap on a tile under this share of a fingertip (about 15 px) may mean its neighbour."""


class Fit(NamedTuple):
    """A screen uses this to say what it wants of its field's tiles."""

    size: TileSize | None = None
    """The player chose this size. With None, tiles are the largest that show the field whole."""
    is_lesson: bool = False
    """Whether the field may be only a few squares, which can then be very large."""
    may_turn: bool = True


def sizes_on(glass: Glass, fit: Fit) -> Sequence[TileSize]:
    """List the tile sizes for a display, largest first. The real one keeps to the drawn art."""
    if glass != REAL_GLASS:
        return EVERY_SIZE
    return (DOUBLE, *SIZES) if fit.is_lesson else SIZES


def largest_that_fits(sizes: Sequence[TileSize], extent: tuple[int, int], room: Box) -> TileSize:
    """Return the largest size at which `extent` squares fit, or else the smallest."""
    across, down = extent
    fitting = (s for s in sizes if across * s.dots <= room.width and down * s.height <= room.height)
    return next(fitting, sizes[-1])


def orientation_for(grid: Grid, glass: Glass, room: Box) -> Orientation:
    """A wide field is turned on an upright glass, if that gives it larger tiles."""
    plain, turned = Orientation(grid), Orientation(grid, is_turned=True)
    if not (glass.is_upright and grid.width > grid.height):
        return plain
    return max(plain, turned, key=lambda way: largest_that_fits(EVERY_SIZE, way.extent, room))


def finger_sized(fingertip: Point) -> TileSize:
    """Return the smallest tile that is as large as a fingertip, or else the largest of all."""
    enough = (
        size for size in EVERY_SIZE if size.dots >= fingertip.x and size.height >= fingertip.y
    )
    return min(enough, default=EVERY_SIZE[0])


def is_worth_enlarging(size: TileSize, fingertip: Point) -> bool:
    return size.dots < _NEARLY * fingertip.x


def can_be_aimed_at(size: TileSize, fingertip: Point) -> bool:
    return size.dots >= _FEWEST_AIMED_AT * fingertip.x
