"""Compiles our shaders for whichever OpenGL this is. pyglet's own compiler needs 3.3."""

from collections.abc import Sequence
from ctypes import POINTER, c_char, c_char_p, cast, pointer
from functools import cache

from pyglet import gl

from apple2ui.errors import MinefieldError
from apple2ui.hosts.monitor.shaders import ES_VERSION, VERTEX


class ShaderPass:
    """Compiles a fragment shader, ready to colour the unit square on attribute 0."""

    def __init__(self, fragment: str) -> None:
        self._name = name = gl.glCreateProgram()
        gl.glAttachShader(name, _compiled(gl.GL_VERTEX_SHADER, VERTEX))
        gl.glAttachShader(name, _compiled(gl.GL_FRAGMENT_SHADER, fragment))
        gl.glBindAttribLocation(name, 0, b"corner")
        gl.glLinkProgram(name)
        linked = gl.GLint()
        gl.glGetProgramiv(name, gl.GL_LINK_STATUS, linked)
        if not linked.value:
            raise MinefieldError(
                "the graphics driver refused a shader; update it, or use --terminal"
            )
        self._place_of = cache(lambda uniform: gl.glGetUniformLocation(name, uniform.encode()))
        gl.glUseProgram(name)
        gl.glUniform1i(self._place_of("glow"), 1)  # the second texture; `source` is the first

    def use(self, **uniforms: Sequence[float]) -> None:
        gl.glUseProgram(self._name)
        for uniform, parts in uniforms.items():
            getattr(gl, f"glUniform{len(parts)}f")(self._place_of(uniform), *parts)


def _compiled(stage: int, source: str) -> int:
    shader: int = gl.glCreateShader(stage)
    text = c_char_p((_version_line() + source).encode())
    gl.glShaderSource(shader, 1, cast(pointer(text), POINTER(POINTER(c_char))), None)
    gl.glCompileShader(shader)
    return shader


def _version_line() -> str:
    if gl.gl_info.get_opengl_api() == "gles":
        return ES_VERSION
    # A core profile, such as macOS gives, need not accept 1.40.
    return "#version 150" if gl.gl_info.have_version(3, 2) else "#version 140"
