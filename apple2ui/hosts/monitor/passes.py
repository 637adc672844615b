"""The steps in which the shaders draw a picture, for a host to give to its own OpenGL."""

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
_RASTER_LIGHT = 0.004
_UPSIDE_DOWN = (0, SIZE[1], SIZE[0], -SIZE[1])  # a framebuffer's first row is its bottom one

Rectangle = tuple[int, int, int, int]


class Pass(NamedTuple):
    """One run of a fragment shader."""

    shader: str
    viewport: Rectangle
    uniforms: dict[str, Sequence[float]]

    @classmethod
    def of(
        cls, shader: str, viewport: Rectangle, size: tuple[int, int], **uniforms: Sequence[float]
    ) -> "Pass":
        """`size` is that of the texture which it reads, in dots."""
        return cls(shader, viewport, {"texel": (1 / size[0], 1 / size[1]), **uniforms})


class Raster(NamedTuple):
    """The dots for the first pass to read, a byte each."""

    dots: bytes
    width: int
    height: int
    """The screen's own lines. The dots may have one more above and below."""
    density: int
    """Dots to each dot of the text screen."""

    @classmethod
    def of(cls, frame: Frame, font: Font, effects: Effects) -> "Raster":
        dots = render(frame, font)
        if frame.graphics:
            return cls(dots, frame.graphics.glass.width, frame.graphics.glass.height, 2)
        edged = with_inverse_edges(dots, frame, font) if effects is Effects.CRT else dots
        return cls(edged, WIDTH, HEIGHT, 1)

    @property
    def texture_size(self) -> tuple[int, int]:
        """That of a texture which holds them inside the margin."""
        return self.width + 2 * MARGIN * self.density, self.height + 2 * MARGIN

    @property
    def place(self) -> Rectangle:
        """Where they go in that texture."""
        lines = len(self.dots) // self.width
        return MARGIN * self.density, MARGIN - (lines - self.height) // 2, self.width, lines


def as_light(color: Rgb) -> list[int]:
    return [round(part**2 / 255) for part in color]


def glow() -> Pass:
    """From the dots."""
    return Pass.of(shaders.GLOW, (0, 0, *GLOW_SIZE), SIZE, window=_UPSIDE_DOWN)


def phosphor(brightest: Rgb) -> Pass:
    """From the dots and the glow."""
    raster = [(part / 255) ** 2 * _RASTER_LIGHT for part in brightest]
    viewport = (0, 0, *PHOSPHOR_SIZE)
    return Pass.of(shaders.PHOSPHOR, viewport, SIZE, window=_UPSIDE_DOWN, raster=raster)


def last(picture: Placement, effects: Effects, raster: Raster) -> Pass:
    """To the window: from the phosphor for the CRT effect, and otherwise from the dots."""
    across, down = scale = (
        picture.width * raster.density / raster.width,
        picture.height / raster.height,
    )
    # Under three pixels to a line, scanlines would beat against the pixels, so they fade out.
    depth = _SCANLINE_DEPTH[effects] * min(max(down - 2.2, 0), 1)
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
