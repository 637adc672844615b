"""Names the sixteen colours of the RGB card, and packs them in pairs for the text page."""

from enum import IntEnum

Rgb = tuple[int, int, int]


class Color(IntEnum):
    """Names each colour by its number in lo-res graphics."""

    BLACK = 0
    MAGENTA = 1
    DARK_BLUE = 2
    PURPLE = 3
    DARK_GREEN = 4
    DARK_GREY = 5
    BLUE = 6
    LIGHT_BLUE = 7
    BROWN = 8
    ORANGE = 9
    GREY = 10
    PINK = 11
    GREEN = 12
    YELLOW = 13
    AQUA = 14
    WHITE = 15
    RED = MAGENTA  # the nearest the machine has, and a deep red on an RGB monitor


LETTERS = dict(zip("KRNPDSBLEOTIGYAW", Color, strict=True))
"""What stands for each colour in a drawing."""

# Chosen by eye to suit the names; not a measurement.
PALETTE: tuple[Rgb, ...] = (
    (0, 0, 0),
    (224, 24, 56),
    (20, 24, 150),
    (208, 56, 224),
    (0, 116, 44),
    (88, 88, 88),
    (48, 88, 255),
    (112, 176, 255),
    (136, 84, 8),
    (255, 120, 16),
    (172, 172, 172),
    (255, 152, 160),
    (40, 220, 40),
    (255, 240, 32),
    (72, 255, 184),
    (255, 255, 255),
)


def ink(foreground: Color, background: Color = Color.BLACK) -> int:
    """Pack a character's two colours into one byte of the colour page."""
    return foreground << 4 | background


def foreground(color: int) -> Color:
    return Color(color // 16)


def background(color: int) -> Color:
    return Color(color % 16)


PLAIN = ink(Color.WHITE)
