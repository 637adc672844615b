"""Mends two faults of pyglet's on X11. Both must come before the first window."""

from typing import Any

_ORDINARY_DPI = 96


def tolerate_fractional_dpi() -> None:
    """pyglet reads Xft.dpi as an integer, and fails on a setting such as 120.5."""
    from pyglet.display.xlib import XlibScreen

    strict = XlibScreen.get_dpi

    def get_dpi(self: XlibScreen) -> int:
        try:
            return strict(self)
        except ValueError:
            return _ORDINARY_DPI

    XlibScreen.get_dpi = get_dpi  # type: ignore[method-assign]


def compose_accents() -> None:
    """pyglet's input method listens to its window, but keys arrive at the view inside it."""
    from pyglet.window.xlib import XlibWindow

    look_up = XlibWindow._event_text_symbol

    def look_up_in_window(self: XlibWindow, ev: Any) -> Any:
        ev.xkey.window = self._window
        try:
            return look_up(self, ev)
        except TypeError:  # pyglet fails on a result of two code points, such as j with an acute
            return None, None

    XlibWindow._event_text_symbol = look_up_in_window  # type: ignore[method-assign]
