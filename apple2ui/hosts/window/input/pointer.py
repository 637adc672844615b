"""Handles the mouse in the window: its buttons, its wheel, and an arrow that hides at rest."""

import sys
from collections.abc import Callable

from pyglet.window import BaseWindow, key, mouse

from apple2ui.hosts.monitor.geometry import BorderLine, Placement
from apple2ui.hosts.notices import Notices
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Button, CtrlClick, Mouse

_BUTTONS = {mouse.LEFT: Button.LEFT, mouse.MIDDLE: Button.MIDDLE, mouse.RIGHT: Button.RIGHT}
_SHOWN_SECONDS = 2.0


class Pointer:
    """Handles a window's mouse events. `advance` brings the machine up to the time of each."""

    def __init__(
        self, machine: Machine, window: BaseWindow, notices: Notices, advance: Callable[[], None]
    ) -> None:
        self._machine = machine
        self._window = window
        self._notices = notices
        self._advance = advance
        self._ctrl_click = CtrlClick()
        self._wheel = 0.0
        self.hides_at: float | None = machine.now
        """When the arrow is due to be hidden, or None once the mouse is at rest."""

    def hide_if_due(self) -> None:
        """Hide an idle pointer, but only in fullscreen: in a window the arrow is the desktop's."""
        if self.hides_at is not None and self._machine.now >= self.hides_at:
            self.hides_at = None
            self._window.set_mouse_visible(not self._window.fullscreen)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._on_button(x, y, button, modifiers, pressed=True)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._on_button(x, y, button, modifiers, pressed=False)

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        """Add up the fractions of a notch that a trackpad sends."""
        self._advance()
        self._wheel += up if sys.platform == "darwin" else -up  # pyglet's sign differs there
        notches = int(self._wheel)
        self._wheel -= notches
        self._machine.wheel(notches)

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._advance()
        self._show()
        self._machine.point(self._picture().point_at(*self._in_pixels(x, y)))

    on_mouse_drag = on_mouse_motion

    def _on_button(self, x: float, y: float, button: int, modifiers: int, *, pressed: bool) -> None:
        self._advance()
        self._show()
        x, y = self._in_pixels(x, y)
        picture = self._picture()
        point = picture.point_at(x, y)
        if pressed and not point:
            notice = self._notices.current() if y < picture.bottom else ""
            self._notices.click(*BorderLine.under(picture, notice).place_at(x, y))
        elif button in _BUTTONS:
            ctrl = bool(modifiers & key.MOD_CTRL)
            meant = self._ctrl_click.button(_BUTTONS[button], pressed=pressed, ctrl=ctrl)
            self._machine.mouse(Mouse(meant, pressed, point))

    def _show(self) -> None:
        if self.hides_at is None:
            self._window.set_mouse_visible(True)
        self.hides_at = self._machine.now + _SHOWN_SECONDS

    def _picture(self) -> Placement:
        return Placement.in_a_window(*self._window.get_framebuffer_size(), self._machine)

    def _in_pixels(self, x: float, y: float) -> tuple[float, float]:
        """Find the middle of the pixel under the pointer, measured from the bottom left.

        pyglet reports the pixel's left edge and its top, so the middle is right of that and below.
        """
        scale = self._window.get_framebuffer_size()[0] / self._window.get_size()[0]
        return x * scale + 0.5, y * scale - 0.5
