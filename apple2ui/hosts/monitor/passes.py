"""Describes the passes in which shaders draw the screen, for a host to run in its own OpenGL.

The CRT effect takes three passes: `glow`, `phosphor` and `last`. The other effects need only
`last`. A dot is one of the emulated machine's, and a pixel is one of the real display's.
"""

from collections.abc import Sequence
from typing import NamedTuple

from apple2ui.hosts.monitor import shaders
from apple2ui.hosts.monitor.geometry import Placement
from apple2ui.hosts.monitor.inverse_edges import with_inverse_edges
from apple2ui.machine.colors import Rgb
from apple2ui.machine.page import Frame
from apple2ui.machine.rom import Font
from apple2ui.machine.switches import Effects
from apple2ui.machine.video import HEIGHT, WIDTH, render

MARGIN = 6  # dark dots round the picture, for the glow to spread into
SIZE = (WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN)
GLOW_SIZE, PHOSPHOR_SIZE = (SIZE[0] // 4, SIZE[1] // 4), (SIZE[0] * 2, SIZE[1])
_SCANLINE_DEPTH = {Effects.OFF: 0.0, Effects.SCANLINES: 0.85, Effects.CRT: 0.5}
_UNLIT_LIGHT = 0.004  # the share of full brightness that a blank line still has
_SCANLINES_BEGIN = 2.2  # pixels to a line; they reach their full depth one pixel later
_UPSIDE_DOWN = (0, SIZE[1], SIZE[0], -SIZE[1])  # a framebuffer's first row is its bottom one

Rectangle = tuple[int, int, int, int]


class Pass(NamedTuple):
    """Describes one run of a fragment shader."""

    shader: str
    viewport: Rectangle
    uniforms: dict[str, Sequence[float]]

    @classmethod
    def of(
        cls, shader: str, viewport: Rectangle, size: tuple[int, int], **uniforms: Sequence[float]
    ) -> "Pass":
        """Make a pass that reads a texture whose `size` is given in dots."""
        return cls(shader, viewport, {"texel": (1 / size[0], 1 / size[1]), **uniforms})


class Raster(NamedTuple):
    """Holds the screen's dots, a colour number each, for the first pass to read."""

    dots: bytes
    width: int
    height: int
    """The screen's height in lines. `dots` may have one more line above and one below."""
    density: int
    """How many of these dots are as wide as one dot of text: 2 in a picture, otherwise 1."""

    @classmethod
    def of(cls, frame: Frame, font: Font, effects: Effects) -> "Raster":
        dots = render(frame, font)
        if frame.graphics:
            return cls(dots, frame.graphics.glass.width, frame.graphics.glass.height, 2)
        edged = with_inverse_edges(dots, frame, font) if effects is Effects.CRT else dots
        return cls(edged, WIDTH, HEIGHT, 1)

    @property
    def texture_size(self) -> tuple[int, int]:
        """The size of a texture that holds the dots and the dark margin round them."""
        return self.width + 2 * MARGIN * self.density, self.height + 2 * MARGIN

    @property
    def place(self) -> Rectangle:
        """The left, top, width and height of the dots within that texture."""
        lines = len(self.dots) // self.width
        return MARGIN * self.density, MARGIN - (lines - self.height) // 2, self.width, lines


def as_light(color: Rgb) -> list[int]:
    """Convert a colour to amounts of light, which can be blended. Gamma is taken as 2."""
    return [round(part**2 / 255) for part in color]


def glow() -> Pass:
    """Make the pass that blurs the dots into a small texture of glow."""
    return Pass.of(shaders.GLOW, (0, 0, *GLOW_SIZE), SIZE, window=_UPSIDE_DOWN)


def phosphor(brightest: Rgb) -> Pass:
    """Make the pass that lights the face of the tube, from the dots and their glow."""
    unlit = [(part / 255) ** 2 * _UNLIT_LIGHT for part in brightest]
    viewport = (0, 0, *PHOSPHOR_SIZE)
    # The shader's `raster` is the light of a blank line, and has nothing to do with `Raster`.
    return Pass.of(shaders.PHOSPHOR, viewport, SIZE, window=_UPSIDE_DOWN, raster=unlit)


def last(picture: Placement, effects: Effects, raster: Raster) -> Pass:
    """Make the pass that draws in the window.

    It reads the phosphor for the CRT, or else the dots.
    """
    across, down = scale = (
        picture.width * raster.density / raster.width,
        picture.height / raster.height,
    )
    # Under three pixels to a line, scanlines would beat against the pixels, so they fade out.
    depth = _SCANLINE_DEPTH[effects] * min(max(down - _SCANLINES_BEGIN, 0), 1)
    if effects is Effects.CRT:
        x, y = round(MARGIN * across), round(MARGIN * down)
        width, height = picture.width + 2 * x, picture.height + 2 * y
        viewport = (picture.left - x, picture.bottom - y, width, height)
        window = (-width / across / 2, -height / down / 2, width / across, height / down)
        return Pass.of(shaders.TUBE, viewport, SIZE, window=window, scale=scale, scanlines=[depth])
    return Pass.of(
        shaders.FLAT,
        picture[:4],
        raster.texture_size,
        window=(MARGIN * raster.density, MARGIN, raster.width, raster.height),
        scale=(across / raster.density, down),
        scanlines=[depth],
    )
