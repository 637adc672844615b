"""Works out where the picture lies in the window, and which parts of it have changed.

The window is measured in pixels. The machine's picture is measured in dots across and lines down,
and its size is its "glass". The "border" is the rest of the window, where notices go.
"""

import textwrap
from math import floor
from typing import NamedTuple

from apple2ui.hosts.monitor.shaping import BORDER_SHARE, dot_width, glass_for_a_window
from apple2ui.machine.computer import Machine
from apple2ui.machine.glass import DOT_SHAPE, REAL_GLASS, Glass
from apple2ui.machine.keys import Point
from apple2ui.machine.rom import CELL_HEIGHT, CELL_WIDTH
from apple2ui.machine.switches import DOTS, EFFECTS, WIDE, Dots, Effects
from apple2ui.machine.video import HEIGHT, WIDTH
from apple2ui.settings import Settings
from apple2ui.text import to_ascii

CURVATURE = (0.018, 0.026)  # how far a corner is drawn in, across and down
_SPILL = 14  # dots: as far as the glow spreads, and the curvature moves it
_FILL = 0.9  # of the window's tighter side; the rest is the border
_DOT_WIDTHS = {Dots.NTSC: 6 / 7, Dots.SQUARE: 1.0}

_BAND = 16  # lines


class Patch(NamedTuple):
    """Marks out a part of the picture, as shares of its width and height from the top left."""

    left: float
    top: float
    right: float
    bottom: float


class Placement(NamedTuple):
    """Says where the machine's screen lies, in pixels from the bottom left of the window."""

    left: int
    bottom: int
    width: int
    height: int
    curved: bool
    glass: Glass = REAL_GLASS

    @classmethod
    def fitted(
        cls, width: int, height: int, settings: Settings, fill: float = _FILL
    ) -> "Placement":
        """Centre the real machine's screen in a space, taking up a share `fill` of it."""
        shape = real_shape(settings)
        tall = max(round(min(height, width / shape) * fill), 1)
        wide = round(tall * shape)
        curved = settings[EFFECTS] is Effects.CRT
        return cls((width - wide) // 2, (height - tall) // 2, wide, tall, curved)

    @classmethod
    def filling(cls, width: int, height: int, glass: Glass, border: int = 0) -> "Placement":
        """Make a glass as large as fits, uncurved, above a border that is `border` pixels high."""
        dot = dot_width(glass, width, height - border)
        wide, tall = max(round(glass.width * dot), 1), max(round(glass.height * dot / DOT_SHAPE), 1)
        return cls((width - wide) // 2, (height + border - tall) // 2, wide, tall, False, glass)

    @classmethod
    def in_a_window(cls, width: int, height: int, machine: Machine) -> "Placement":
        """Place the screen that is in view. The text page keeps the real machine's shape."""
        if machine.glass != REAL_GLASS and machine.shows_picture:
            return cls.filling(width, height, machine.glass, int(height * BORDER_SHARE))
        return cls.fitted(width, height, machine.settings)

    def effects(self, chosen: Effects) -> Effects:
        """Return the effects to use: those chosen, but with no CRT on a picture that is flat."""
        return Effects.OFF if chosen is Effects.CRT and not self.curved else chosen

    def pixels_of(self, patch: Patch) -> tuple[int, int, int, int]:
        """Return the left, bottom, width and height of the pixels that a changed patch affects."""
        spill = _SPILL if self.glass == REAL_GLASS else 2
        across, down = 2 * spill / self.glass.width, spill / self.glass.height
        left = self.left + int((patch.left - across) * self.width)
        right = self.left + int((patch.right + across) * self.width)
        top = self.bottom + int((1 - patch.top + down) * self.height)
        bottom = self.bottom + int((1 - patch.bottom - down) * self.height)
        return left, bottom, right - left, top - bottom

    def point_at(self, x: float, y: float) -> Point | None:
        """The dot that a pixel shows, if it shows one."""
        point = self.point_towards(x, y)
        return point if self.glass.box.holds(point) else None

    def point_towards(self, x: float, y: float) -> Point:
        """Return the dot at a pixel, as if the picture had no edge. It bends as the shader does."""
        across = 2 * (x - self.left) / self.width - 1
        down = 1 - 2 * (y - self.bottom) / self.height
        if self.curved:
            across, down = (
                across * (1 + CURVATURE[0] * down * down),
                down * (1 + CURVATURE[1] * across * across),
            )
        width, height, _ = self.glass
        return Point(floor((across + 1) / 2 * width), floor((down + 1) / 2 * height))


def real_shape(settings: Settings) -> float:
    """The width of the real machine's screen, over its height."""
    return WIDTH * _DOT_WIDTHS[settings[DOTS]] / HEIGHT


def glass_in_a_window(width: int, height: int, settings: Settings) -> Glass:
    return glass_for_a_window(width, height) if settings[WIDE] else REAL_GLASS


class BorderLine(NamedTuple):
    """Places a notice under the picture, in pixels from the bottom left of the window."""

    lines: list[str]
    """The notice's lines of text, padded to the same length."""
    left: int
    bottom: int
    scale: int

    @classmethod
    def under(cls, picture: Placement, text: str) -> "BorderLine":
        """Place text below a picture, in the largest letters that suit it and fit."""
        text, window_width = to_ascii(text), 2 * picture.left + picture.width
        for scale in range(max(picture.height // 320, 1), 0, -1):
            lines = textwrap.wrap(text, max(window_width // (CELL_WIDTH * scale), 1)) or [""]
            if len(lines) * CELL_HEIGHT * scale <= picture.bottom:
                break
        columns = max(map(len, lines))
        left = (window_width - columns * CELL_WIDTH * scale) // 2
        spare = picture.bottom - len(lines) * CELL_HEIGHT * scale
        bottom = max(spare - picture.height // 40, spare // 3)
        return cls([line.center(columns) for line in lines], left, max(bottom, 0), scale)

    def place_at(self, x: float, y: float) -> tuple[str, int]:
        """Return the line of text nearest a pixel, and how many characters along it that is."""
        from_bottom = int((y - self.bottom) // (CELL_HEIGHT * self.scale))
        line = self.lines[-1 - min(max(from_bottom, 0), len(self.lines) - 1)]
        return line, int((x - self.left) // (CELL_WIDTH * self.scale))


def changed_patches(old: bytes, new: bytes, width: int) -> list[Patch]:
    """Return a patch for each band of lines that differs. Both pictures have a byte a dot."""
    height, patches = len(new) // width, []
    for top in range(0, height, _BAND):
        bottom = min(top + _BAND, height)
        if old[top * width : bottom * width] == new[top * width : bottom * width]:
            continue
        differences = 0
        for start in range(top * width, bottom * width, width):
            line = slice(start, start + width)
            differences |= int.from_bytes(old[line]) ^ int.from_bytes(new[line])
        columns = differences.to_bytes(width)
        left, right = width - len(columns.lstrip(b"\0")), len(columns.rstrip(b"\0"))
        patches.append(Patch(left / width, top / height, right / width, bottom / height))
    return patches
