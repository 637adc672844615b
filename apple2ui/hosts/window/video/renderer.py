"""Draws the machine's screen, and the notice under it, with OpenGL.

A dot is one of the emulated machine's, and a pixel is one of the window's.
"""

import sys
from collections.abc import Iterator, Sequence
from ctypes import Array, byref, c_char, create_string_buffer, sizeof

from pyglet import gl

from apple2ui.hosts.monitor import passes, shaders
from apple2ui.hosts.monitor.geometry import BorderLine, Patch, Placement, changed_patches
from apple2ui.hosts.monitor.passes import MARGIN, SIZE, Pass, Raster
from apple2ui.hosts.window.video.program import ShaderPass
from apple2ui.machine.charset import Charset, Style, encode
from apple2ui.machine.colors import Rgb
from apple2ui.machine.computer import Machine
from apple2ui.machine.rom import CELL_HEIGHT, CELL_WIDTH, free_rom
from apple2ui.machine.switches import EFFECTS, Effects, palette
from apple2ui.machine.video import render_text

_NOTICE_PALETTE = [(0, 0, 0), *[(190, 190, 190)] * 15]


class _Canvas:
    """Holds a texture that can be drawn into."""

    def __init__(self, width: int, height: int) -> None:
        x, y = MARGIN * width // SIZE[0], MARGIN * height // SIZE[1]
        self.picture = Placement(x, y, width - 2 * x, height - 2 * y, curved=False)
        self.texture = _texture((width, height))
        self.target = gl.GLuint()
        gl.glGenFramebuffers(1, byref(self.target))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.target)
        gl.glFramebufferTexture2D(
            gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self.texture, 0
        )
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)


class Renderer:
    """Draws the monitor. It needs a current OpenGL context, and compiles shaders on first use."""

    def __init__(self) -> None:
        self._programs: dict[str, ShaderPass] = {}
        self._vertex_array = _unit_square()
        self._dots = _texture((1, 1))
        self._loaded_place: passes.Rectangle | None = None
        # Mesa's software driver shows a frame by copying it, so the last is still there to mend.
        driver = gl.gl_info.get_renderer()
        self._keeps_its_pixels = sys.platform == "linux" and driver.startswith("llvmpipe")
        self._drawn: tuple[bytes, object] | None = None
        self._notice = _texture((1, 1))
        self._glow = _Canvas(*passes.GLOW_SIZE)
        self._phosphor = _Canvas(*passes.PHOSPHOR_SIZE)

    def forget(self) -> None:
        """Draw everything next time, since the window may no longer hold the last picture."""
        self._drawn = None

    def draw(self, machine: Machine, picture: Placement) -> None:
        effects, colors = picture.effects(machine.settings[EFFECTS]), palette(machine.monitor)
        raster = Raster.of(machine.shown(), machine.font, effects)
        changes = self._changes(raster, (picture, effects, colors))
        gl.glBindVertexArray(self._vertex_array)
        self._load(raster, colors, changes)
        patches = changes if self._keeps_its_pixels and _are_small(changes, picture) else None
        if effects is Effects.CRT:
            self._light_phosphor(colors[-1], patches)
        if patches is None:
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        for _ in _scissored(picture, patches):
            self._run(passes.last(picture, effects, raster))

    def draw_caption(self, caption: BorderLine) -> None:
        lines, left, bottom, scale = caption
        columns = len(lines[0])
        size = (columns * CELL_WIDTH, len(lines) * CELL_HEIGHT)
        codes = encode("".join(lines), Style.NORMAL, Charset(lower_case=True))
        dots = render_text(codes, columns, free_rom("iie.rom"))
        _bind(0, self._notice)
        _fill(size, _light(dots, _NOTICE_PALETTE))
        viewport = (left, bottom, size[0] * scale, size[1] * scale)
        self._run(
            Pass.of(
                shaders.FLAT,
                viewport,
                size,
                window=(0, 0, *size),
                scale=(scale, scale),
                scanlines=[0],
            )
        )

    def _changes(self, raster: Raster, look: object) -> list[Patch] | None:
        """Remember this frame, and return the parts that differ from the last; None means all."""
        before, self._drawn = self._drawn, (raster.dots, (raster.place, look))
        if not before or before[1] != self._drawn[1]:
            return None
        return changed_patches(before[0], raster.dots, raster.width)

    def _load(self, raster: Raster, colors: Sequence[Rgb], changes: list[Patch] | None) -> None:
        """Bind the dots' texture, and send it the lines that have changed."""
        _bind(0, self._dots)
        left, top, width, lines = raster.place
        bands = [(round(part.top * lines), round(part.bottom * lines)) for part in changes or ()]
        if changes is None:
            bands = [(0, lines)]
            if raster.place != self._loaded_place:
                self._loaded_place, (across, down) = raster.place, raster.texture_size
                _fill((across, down), bytes(4 * across * down))
        for first, stop in bands:
            pixels = _light(raster.dots[first * width : stop * width], colors)
            place = (left, top + first, width, stop - first)
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, *place, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)

    def _light_phosphor(self, brightest: Rgb, patches: list[Patch] | None) -> None:
        """Light the face of the tube from the dots, which are bound, and leave it bound."""
        patches = patches and [p._replace(top=1 - p.bottom, bottom=1 - p.top) for p in patches]
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._glow.target)
        for _ in _scissored(self._glow.picture, patches):
            self._run(passes.glow())
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._phosphor.target)
        _bind(1, self._glow.texture)
        for _ in _scissored(self._phosphor.picture, patches):
            self._run(passes.phosphor(brightest))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        _bind(0, self._phosphor.texture)

    def _run(self, step: Pass) -> None:
        if step.shader not in self._programs:
            self._programs[step.shader] = ShaderPass(step.shader)
        self._programs[step.shader].use(**step.uniforms)
        gl.glViewport(*step.viewport)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)


def _are_small(patches: list[Patch] | None, picture: Placement) -> bool:
    """Whether it is less work to draw those parts than the whole picture."""
    areas = map(picture.pixels_of, patches or ())
    return sum(width * height for _, _, width, height in areas) < picture.width * picture.height


def _scissored(picture: Placement, patches: list[Patch] | None) -> Iterator[None]:
    """Confine drawing to each patch in turn. With None, it is drawn once and whole."""
    if patches is None:
        yield
        return
    gl.glEnable(gl.GL_SCISSOR_TEST)
    for patch in patches:
        gl.glScissor(*picture.pixels_of(patch))
        yield
    gl.glDisable(gl.GL_SCISSOR_TEST)


def read_pixels(width: int, height: int) -> bytes:
    """Read back what has been drawn, as RGBA with the bottom row first."""
    pixels = create_string_buffer(width * height * 4)
    gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
    return pixels.raw


def _light(dots: bytes, palette: Sequence[Rgb]) -> Array[c_char]:
    """Turn colour numbers into four bytes each, whose first three are amounts of light."""
    pixels = bytearray(4 * len(dots))
    for channel, levels in enumerate(zip(*map(passes.as_light, palette), strict=True)):
        pixels[channel::4] = dots.translate(bytes(levels).ljust(256))
    return (c_char * len(pixels)).from_buffer(pixels)


def _unit_square() -> int:
    """Make the square that each pass draws. Some Windows drivers insist on attribute 0."""
    array, buffer = gl.GLuint(), gl.GLuint()
    gl.glGenVertexArrays(1, byref(array))
    gl.glBindVertexArray(array)
    gl.glGenBuffers(1, byref(buffer))
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer)
    corners = (gl.GLfloat * 8)(0, 0, 1, 0, 0, 1, 1, 1)
    gl.glBufferData(gl.GL_ARRAY_BUFFER, sizeof(corners), corners, gl.GL_STATIC_DRAW)
    gl.glVertexAttribPointer(0, 2, gl.GL_FLOAT, gl.GL_FALSE, 0, 0)
    gl.glEnableVertexAttribArray(0)
    return array.value


def _texture(size: tuple[int, int]) -> int:
    name = gl.GLuint()
    gl.glGenTextures(1, byref(name))
    _bind(0, name.value)
    for parameter in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, parameter, gl.GL_LINEAR)
    for parameter in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, parameter, gl.GL_CLAMP_TO_EDGE)
    _fill(size, bytes(4 * size[0] * size[1]))
    return name.value


def _fill(size: tuple[int, int], pixels: bytes | Array[c_char]) -> None:
    gl.glTexImage2D(
        gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels
    )


def _bind(unit: int, texture: int) -> None:
    gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
