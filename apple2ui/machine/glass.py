"""The glass: how many dots a host gives the pictures, and how large a finger is among them."""

from typing import NamedTuple

from apple2ui.machine.keys import Box, Point

DOT_SHAPE = 5 / 12
"""A dot's width over a line's height, on any glass but the real one. The tiles are square at it."""
WIDTH_STEP = 28
"""A picture's width is a multiple of this: whole bytes of 7 dots, and whole pixels of 4."""


class Glass(NamedTuple):
    """The size of the double hi-res picture. The text page is always 40x24."""

    width: int
    """In dots."""
    height: int
    """In lines."""
    finger: Point | None = None
    """If it is touched, the dots across and the lines down that a fingertip needs."""

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def is_upright(self) -> bool:
        return self.height > self.width * DOT_SHAPE


REAL_GLASS = Glass(560, 192)
"""The real machine's."""
