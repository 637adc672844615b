"""Lays out a text page and the keys that two thumbs need for it, on a screen of any shape.

The "pad" is the square of nine keys for the left thumb, and the "main" keys are for the right.
"""

from collections.abc import Sequence
from typing import NamedTuple

from apple2ui.hosts.monitor.shaping import FINGERTIP
from apple2ui.machine.touch import ThumbKey, ThumbKeys

_GAP = 6
_PAD_SIDE = 3
_LARGEST_KEY = 84
_WIDEST_ROW = 640
_PAD_SHARE = 0.56  # of the width, when the main keys lie beside it
_NARROW_SIDE = 96
"""The width of the side column, when there is no pad and there are no main keys."""


class Spot(NamedTuple):
    """Locates a place on the web page, in its own pixels from the top left."""

    x: float
    y: float


class Area(NamedTuple):
    """Marks out a rectangle of the web page, in its own pixels."""

    x: float
    y: float
    width: float
    height: float

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot.x - self.x < self.width and 0 <= spot.y - self.y < self.height

    def split(self, across: int, down: int) -> list["Area"]:
        """Divide the area into equal parts with gaps between them, in reading order."""
        width = (self.width + _GAP) / max(across, 1) - _GAP
        height = (self.height + _GAP) / max(down, 1) - _GAP
        return [
            Area(self.x + column * (width + _GAP), self.y + row * (height + _GAP), width, height)
            for row in range(down)
            for column in range(across)
        ]


class Arrangement(NamedTuple):
    """Says what room is left for the text page, and where each key lies."""

    page: Area
    keys: list[tuple[ThumbKey, Area]]


def arrange(keys: ThumbKeys, width: float, height: float, page_shape: float) -> Arrangement:
    """Put the keys under the page or at its sides, whichever leaves the page larger."""
    ways = (way(keys, width, height, page_shape) for way in (_under, _beside))
    return max(ways, key=lambda way: min(way.page.width, way.page.height * page_shape))


def _under(keys: ThumbKeys, width: float, height: float, page_shape: float) -> Arrangement:
    """Put the other keys in a row under the page, and below them the pad and the main keys."""
    across = min(width - 2 * _GAP, _WIDEST_ROW)
    left, row_and_gaps = (width - across) / 2, FINGERTIP + 3 * _GAP
    free = height - width / page_shape - row_and_gaps
    side = _pad_side(min(free, across * _PAD_SHARE)) if keys.pad or keys.main else -_GAP
    foot = min(max(free - side, 0) / 4, FINGERTIP)  # a thumb does not like the very edge
    top = height - foot - side - row_and_gaps + _GAP
    row = Area(left, top, across, FINGERTIP)
    pad = Area(left, top + FINGERTIP + _GAP, side, side)
    taken = side + 2 * _GAP if keys.pad else 0
    main = pad._replace(x=left + taken, width=across - taken)
    if not keys.main:
        pad = pad._replace(x=(width - side) / 2)
    elif not keys.pad:  # one key need not be so large, but the page should stay where it was
        main = main._replace(y=main.y + side / 2, height=side / 2)
        row = row._replace(y=main.y - FINGERTIP - _GAP)
    placed = _placed(keys, pad, main, row.split(len(keys.others), 1))
    return Arrangement(Area(0, 0, width, max(top - _GAP, 1)), placed)


def _beside(keys: ThumbKeys, width: float, height: float, page_shape: float) -> Arrangement:
    """Put the pad at the left and the main keys at the right, each under half of the others."""
    if not (keys.pad or keys.main):
        count = len(keys.others)
        column = Area(width - _NARROW_SIDE - _GAP, _GAP, _NARROW_SIDE, _height_of(count))
        placed = [*zip(keys.others, column.split(1, count), strict=True)]
        return Arrangement(Area(0, 0, max(column.x - _GAP, 1), height), placed)
    free = (width - height * page_shape) / 2 - 2 * _GAP
    side = _pad_side(min(free, height - _height_of(2) - 3 * _GAP))
    pad = Area(_GAP, height - side - _GAP, side, side)
    main = pad._replace(x=width - side - _GAP)
    at_the_left = len(keys.others) // 2
    others = [
        place
        for x, count in ((pad.x, at_the_left), (main.x, len(keys.others) - at_the_left))
        for place in Area(x, _GAP, side, _height_of(count)).split(1, count)
    ]
    page = Area(side + 2 * _GAP, 0, max(width - 2 * (side + 2 * _GAP), 1), height)
    return Arrangement(page, _placed(keys, pad, main, others))


def _placed(
    keys: ThumbKeys, pad: Area, main: Area, others: Sequence[Area]
) -> list[tuple[ThumbKey, Area]]:
    places = [
        *zip(keys.pad, pad.split(_PAD_SIDE, _PAD_SIDE), strict=False),
        *zip(keys.main, main.split(1, len(keys.main)), strict=True),
        *zip(keys.others, others, strict=True),
    ]
    return [(key, area) for key, area in places if key]


def _pad_side(room: float) -> float:
    """Return the length of the pad's side. Its keys are never smaller than a fingertip."""
    return min(max(room, _height_of(_PAD_SIDE)), _PAD_SIDE * (_LARGEST_KEY + _GAP) - _GAP)


def _height_of(key_count: int) -> float:
    return key_count * (FINGERTIP + _GAP) - _GAP
