"""A "glass" is the size of the picture that a host asks the machine to paint.

The picture is measured in dots across and lines down. A dot is much narrower than a line is high.
The real machine's glass is 560 dots by 192 lines, but a phone or a wide window asks for one of its
own shape.
"""

from typing import NamedTuple

from apple2ui.machine.keys import Box, Point

DOT_SHAPE = 5 / 12
"""A dot's width over a line's height, on any glass but the real one. The tiles are square at it."""
WIDTH_STEP = 28
"""A picture's width is a multiple of this: whole bytes of 7 dots, and whole pixels of 4."""


class Glass(NamedTuple):
    """Gives the size of the double hi-res picture. The text page is always 40x24."""

    width: int
    """In dots."""
    height: int
    """In lines."""
    finger: Point | None = None
    """The dots across and lines down that a fingertip needs, or None without a touch screen."""

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def is_upright(self) -> bool:
        """Whether the picture looks taller than it is wide."""
        return self.height > self.width * DOT_SHAPE


REAL_GLASS = Glass(560, 192)
"""The size of double hi-res on a real Apple IIe."""
