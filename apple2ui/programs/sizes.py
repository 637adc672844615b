"""The sizes of field that the games offer. The command line checks its flags against these."""

from typing import NamedTuple


class Sizes(NamedTuple):
    widths: range
    heights: range


CLASSIC = Sizes(range(5, 41), range(5, 23))
CUSTOM = Sizes(range(5, 37), range(5, 19))
"""For the games that need room for labels or menus around the field."""

_LARGEST_OPENING = 9


def custom_mines(width: int, height: int) -> range:
    return range(1, width * height - _LARGEST_OPENING)
