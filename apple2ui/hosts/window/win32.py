"""Mends a fault of pyglet's on Windows."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyglet.window import BaseWindow


def scale_mouse(window: "BaseWindow") -> None:
    """On a scaled display, a window born fullscreen has its size in points but clicks in pixels."""
    window._mouse_scale = window.scale  # type: ignore[attr-defined]
