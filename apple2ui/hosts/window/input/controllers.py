"""Game controllers and joysticks, plugged in at any time.

pyglet's ControllerManager is not used: it overlooks sticks that it has no mapping for, and
its input package is slow to load, and on Windows polls for ever. So the package is imported
only when there may be something to read.
"""

import sys
import warnings
from collections.abc import Hashable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

import pyglet

from apple2ui.hosts.window.mends.controller_discovery import open_ports

if TYPE_CHECKING:
    from pyglet.input import Controller, Device
    from pyglet.math import Vec2

# A new device is announced before its driver is ready and we have leave to open it.
_RESCAN_SECONDS = (0, 0.5, 2)


class Listener(Protocol):
    """Whoever is told, on the main thread, what the player does. Right and down are positive."""

    def on_stick(self, x: float, y: float) -> None:
        """The stick has moved: from -1 to 1, with no dead zone."""

    def on_pad(self, across: int, down: int) -> None:
        """The d-pad or hat; 0, 0 when it is let go."""

    def on_pad_button(self, number: int) -> None:
        """A press of 0, which is A or the first button, or of 1, which is B or the second."""

    def on_start(self) -> None: ...

    def on_back(self) -> None: ...

    def on_unplugged(self) -> None: ...


class Controllers:
    """Every attached controller and joystick, reporting to one listener."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._open: dict[Hashable, Controller] = {}
        self._ports = open_ports(self._rescan_soon)
        self.rescan()

    def rescan(self) -> None:
        """Takes up what is new, and lets go of what has gone."""
        with warnings.catch_warnings(action="ignore"):  # pyglet's, about missing mappings
            try:
                attached = self._ports.attached()
            except Exception:  # no list to read, or pyglet's input cannot be loaded here
                return
            for key in attached.keys() - self._open.keys():
                # A device that is refused to us, or describes itself oddly, must not end a game.
                with suppress(Exception):
                    if controller := attached[key]():
                        controller.device.open()  # the Controller's own would set up rumble
                        _settle_buttons(controller.device)
                        controller.push_handlers(self)
                        self._open[key] = controller
        for key in self._open.keys() - attached.keys():
            self._release(key)
            self._listener.on_unplugged()

    def close(self) -> None:
        self._ports.close()
        pyglet.clock.unschedule(self._rescan_now)
        for key in list(self._open):
            self._release(key)

    def on_stick_motion(self, controller: "Controller", stick: str, position: "Vec2") -> None:
        if stick == "leftstick":
            self._listener.on_stick(_clamped(position.x), _clamped(-position.y))
            _wake_loop()

    def on_dpad_motion(self, controller: "Controller", direction: "Vec2") -> None:
        self._listener.on_pad(round(direction.x), round(-direction.y))
        _wake_loop()

    def on_button_press(self, controller: "Controller", button: str) -> None:
        match button:
            case "a":
                self._listener.on_pad_button(0)
            case "b":
                self._listener.on_pad_button(1)
            case "start":
                self._listener.on_start()
            case "back":
                self._listener.on_back()
        _wake_loop()

    def _release(self, key: Hashable) -> None:
        controller = self._open.pop(key)
        controller.remove_handlers(self)
        with suppress(OSError):
            controller.device.close()

    def _rescan_soon(self, *_: object) -> None:
        """Scan again, but not at once: the loop may be about to read a device that it closes."""
        pyglet.clock.unschedule(self._rescan_now)
        for seconds in _RESCAN_SECONDS:
            pyglet.clock.schedule_once(self._rescan_now, seconds)
        _wake_loop()

    def _rescan_now(self, dt: float) -> None:
        self.rescan()


def _clamped(value: float) -> float:
    return max(-1.0, min(value, 1.0))


def _wake_loop() -> None:
    """Wake the loop on the systems that call us with its sleep already set."""
    if sys.platform in ("win32", "darwin"):
        pyglet.app.platform_event_loop.notify()


def _settle_buttons(device: "Device") -> None:
    """Give each button a state, or pyglet takes its first report for a release of the d-pad."""
    from pyglet.input import Button

    for control in device.get_controls():
        if isinstance(control, Button) and not control.value:
            control.value = False
