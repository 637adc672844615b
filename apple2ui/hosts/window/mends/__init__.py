"""Mends pyglet's faults. Only this package touches pyglet's private parts.

That is why pyglet is held to one minor version.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyglet.window import BaseWindow


def leave_out_pyglets_shaders() -> None:
    """Stop a new window from compiling shaders that need OpenGL 3.3, and that we never use."""
    from pyglet.window import BaseWindow

    window: Any = BaseWindow
    window._create_projection = lambda self: None
    window.projection = None  # a property, which wrote to those shaders at each resize


def scale_mouse(window: "BaseWindow") -> None:
    """Mend clicks on a scaled Windows display.

    A window born fullscreen has its size in points but clicks in pixels.
    """
    window._mouse_scale = window.scale  # type: ignore[attr-defined]


def forget_pressed_keys(window: "BaseWindow") -> None:
    """Mend a release that pyglet missed on X11, or it would swallow that key's next press."""
    getattr(window, "pressed_keys", set()).clear()


def leave_fullscreen(window: "BaseWindow", width: int, height: int) -> None:
    """Become a window of that size. On X11 pyglet would use the size first asked for."""
    window._requested_width, window._requested_height = width, height
    window.set_fullscreen(False, width=width, height=height)
