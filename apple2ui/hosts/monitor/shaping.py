"""Chooses how many dots a picture has, so that it fills a phone or a wide window.

The result is a "glass": the picture's size in the machine's dots across and lines down. Pixels here
are those of the web page or the window.
"""

from math import ceil

from apple2ui.machine.glass import DOT_SHAPE, REAL_GLASS, WIDTH_STEP, Glass
from apple2ui.machine.keys import Point

FINGERTIP = 44
"""The least size of anything that is tapped, in a page's pixels."""
BORDER_SHARE = 0.04
"""The share of a wide window's height that is kept under the picture for notices."""
_DOT_ON_A_PHONE = 2 / 3  # pixels: a capital is then as high as one of a page's ordinary text
_DOTS_ACROSS_A_TABLET = 728  # on its shorter side, since it is held further away
_FEWEST_DOTS_FOR_A_FINGER = 52  # so that a tablet's buttons are in proportion to its letters
_SMALLEST_PAGE = (240, 160)  # pixels; on a smaller one all is shrunk, and a button too
_LINES_IN_A_WINDOW = 270  # enough for Expert in the second largest tiles
_LEAST_LINE_IN_A_WINDOW = 2.4  # pixels, at which a dot is one


def glass_for_a_finger(width: float, height: float) -> Glass:
    """Return the glass that fills a touch screen of this size, in a page's pixels."""
    width, height = max(width, _SMALLEST_PAGE[0]), max(height, _SMALLEST_PAGE[1])
    dot = max(_DOT_ON_A_PHONE, min(width, height) / _DOTS_ACROSS_A_TABLET)
    dots = max(round(width / dot / WIDTH_STEP) * WIDTH_STEP, REAL_GLASS.width)
    glass = Glass(dots, _lines_for(dots, width, height))
    dot = dot_width(glass, width, height)
    fingertip = max(FINGERTIP / dot, _FEWEST_DOTS_FOR_A_FINGER)
    return glass._replace(finger=Point(ceil(fingertip), ceil(fingertip * DOT_SHAPE)))


def glass_for_a_window(width: int, height: int) -> Glass:
    """Return the glass that fills a window above its notices, at least 560 dots wide."""
    room = max(height * (1 - BORDER_SHARE), 1)
    lines = max(min(room / _LEAST_LINE_IN_A_WINDOW, _LINES_IN_A_WINDOW), REAL_GLASS.height)
    dots = max(ceil(width / room * lines / DOT_SHAPE / WIDTH_STEP) * WIDTH_STEP, REAL_GLASS.width)
    return Glass(dots, _lines_for(dots, width, room))


def dot_width(glass: Glass, width: float, height: float) -> float:
    """Return how many pixels wide a dot is, when the glass is as large as fits in this size."""
    return min(width / glass.width, height / glass.height * DOT_SHAPE)


def _lines_for(dots: int, width: float, height: float) -> int:
    return min(int(dots * DOT_SHAPE * height / max(width, 1)), 2 * dots)
