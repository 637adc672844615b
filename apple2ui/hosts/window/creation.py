"""Opens a window, or says what this machine lacks and how to get it."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import pyglet

from apple2ui.errors import NoWindowError
from apple2ui.hosts.desktop import NAME, WM_CLASS
from apple2ui.hosts.desktop.icon import Icon
from apple2ui.hosts.window import mends

if TYPE_CHECKING:
    from pyglet.display.base import Screen
    from pyglet.window import BaseWindow

_WINDOWED_SIZE = (960, 768)
_SHARE_OF_SCREEN = 0.85
SMALLEST = (320, 240)
# The Dock wants one large picture; title bars and task bars choose among small ones.
_ICON_SIZES = (256,) if sys.platform == "darwin" else (16, 32, 64)

_NO_LIBRARIES = "an OpenGL or X11 library is missing (on Debian: apt install libgl1 libxrender1)"
_NO_OPENGL = (
    "it needs OpenGL 3.1 or OpenGL ES 3 (update the graphics driver; on Debian: libgl1-mesa-dri)"
)
_OPENGLS = (("gl", 3, 1), ("gles", 3, 0))
# By name, because the modules that define these cannot be imported when a library is missing.
_CAUSES = {
    "ImportError": _NO_LIBRARIES,
    "AttributeError": _NO_LIBRARIES,
    "NoSuchDisplayException": "there is no display (run it on a desktop, or set DISPLAY)",
    "NoSuchConfigException": _NO_OPENGL,
    "ContextException": _NO_OPENGL,
    "MissingFunctionException": _NO_OPENGL,
}


def open_window(*, fullscreen: bool, size: str = "") -> "BaseWindow":
    pyglet.options.shadow_window = False
    pyglet.options.dpi_scaling = "stretch"
    pyglet.options.debug_gl = False
    try:
        return _create(fullscreen, size)
    except Exception as error:
        _close_unfinished_windows()
        cause = _CAUSES.get(type(error).__name__, f"{type(error).__name__}: {error}")
        raise NoWindowError(f"cannot open a window: {cause}") from None


def windowed_size(screen: "Screen", remembered: str) -> tuple[int, int]:
    """Return the `remembered` size, such as `960x768`, if it fits the screen; else a default."""
    # macOS measures a screen in points already.
    scale = 1 if sys.platform == "darwin" else screen.get_scale()
    if found := re.fullmatch(r"([0-9]{1,5})x([0-9]{1,5})", remembered):
        width, height = map(int, found.groups())
        fits = width <= screen.width / scale and height <= screen.height / scale
        if fits and width >= SMALLEST[0] and height >= SMALLEST[1]:
            return width, height
    room = screen.height / scale * _SHARE_OF_SCREEN
    shrink = min(room / _WINDOWED_SIZE[1], 1)
    return round(_WINDOWED_SIZE[0] * shrink), round(_WINDOWED_SIZE[1] * shrink)


def dress(window: "BaseWindow") -> None:
    """Give the window the launcher's icon and, on X11, the class that the launcher expects."""
    window.set_icon(*map(Icon, _ICON_SIZES))  # type: ignore[arg-type]
    if set_wm_class := getattr(window, "set_wm_class", None):
        set_wm_class(WM_CLASS)


def _create(fullscreen: bool, size: str) -> "BaseWindow":
    from pyglet import display

    if sys.platform == "win32":
        from pyglet.window import Window
    elif sys.platform == "darwin":
        from pyglet.window import Window

        from apple2ui.hosts.window.mends.cocoa import share_the_screen

        share_the_screen()
    else:
        from apple2ui.hosts.window.mends.x11 import X11Window as Window
        from apple2ui.hosts.window.mends.x11 import tolerate_fractional_dpi

        tolerate_fractional_dpi()

    mends.leave_out_pyglets_shaders()
    screen = display.get_display().get_default_screen()
    # A size given together with fullscreen draws off-centre under a window manager.
    width, height = (None, None) if fullscreen else windowed_size(screen, size)
    window = _with_any_opengl(
        partial(Window, width, height, NAME, resizable=True, fullscreen=fullscreen, file_drops=True)
    )
    if sys.platform == "win32":
        mends.scale_mouse(window)
    if not fullscreen:
        window.set_minimum_size(*SMALLEST)
    dress(window)
    return window


def _with_any_opengl(make: Callable[..., "BaseWindow"]) -> "BaseWindow":
    """Make a window with the first kind of OpenGL in `_OPENGLS` that the driver has."""
    from pyglet import gl

    for api, major, minor in _OPENGLS:
        # No depth buffer: nothing is in front of anything, and it would cost megabytes.
        config = gl.Config(  # type: ignore[abstract]
            double_buffer=True,
            depth_size=0,
            opengl_api=api,  # type: ignore[arg-type]
            major_version=major,
            minor_version=minor,
        )
        with suppress(gl.ContextException):
            window = make(config=config)
            # Windows gives an old context rather than none.
            if gl.gl_info.have_version(major, minor) and gl.gl_info.get_opengl_api() == api:
                return window
        _close_unfinished_windows()
    raise gl.ContextException


def _close_unfinished_windows() -> None:
    """Close the window that pyglet shows before it tries OpenGL, and would leave on screen."""
    # What stopped the opening, such as a missing library, may stop this too.
    with suppress(Exception):
        for window in list(pyglet.app.windows):
            window.close()
