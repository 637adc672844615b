"""Says when controllers may have come or gone, and so when to ask pyglet for them.

On Windows and macOS, pyglet's ControllerManager tells us. On Linux that manager overlooks sticks
and many cheap pads, and spins in a sandbox, so there we watch the device files.
"""

import os
import plistlib
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from xml.parsers.expat import ExpatError

import pyglet
from pyglet.event import EventDispatcher

from apple2ui.hosts.window.mends import cocoa

_LINUX_DEVICES = Path("/dev/input")
_SECONDS_BETWEEN_LOOKS = 5.0 if sys.platform == "darwin" else 1.0
_MAC_DEVICES = ("/usr/sbin/ioreg", "-a", "-r", "-d", "1", "-c", "IOHIDDevice")
_PAD_USAGES = {(1, 4), (1, 5), (1, 8)}  # page and usage: joystick, gamepad, multi-axis


class Plugging(EventDispatcher):
    """Calls `changed`, on the main thread, when a controller may have come or gone."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._manager: pyglet.input.ControllerManager | None = None
        self._closed = threading.Event()
        if sys.platform == "win32":
            self.on_first_pad()
        else:
            watch = self._await_mac_pad if sys.platform == "darwin" else self._watch_linux
            threading.Thread(target=watch, daemon=True).start()

    @property
    def may_have_missed_one(self) -> bool:
        """Whether we rely on pyglet's manager, which does not report sticks with no mapping."""
        return self._manager is not None

    def close(self) -> None:
        self._closed.set()

    def on_first_pad(self) -> None:
        with suppress(Exception):  # pyglet's input cannot be loaded everywhere
            self._manager = _controller_manager()
            self._manager.push_handlers(on_connect=self.on_change, on_disconnect=self.on_change)
            self.on_change()

    def on_change(self, *_: object) -> None:
        if not self._closed.is_set():
            self._changed()

    def _await_mac_pad(self) -> None:
        """Load nothing until there is a pad: pyglet reads every device, keyboards too.

        For that, macOS asks the player to allow Input Monitoring.
        """
        while not _mac_has_pad():
            if self._closed.wait(_SECONDS_BETWEEN_LOOKS):
                return
        pyglet.app.platform_event_loop.post_event(self, "on_first_pad")

    def _watch_linux(self) -> None:
        known: set[tuple[Path, int]] = set()
        while not self._closed.is_set():
            with suppress(OSError):  # a device went while we looked
                if (found := _linux_devices()) != known:
                    known = found
                    pyglet.app.platform_event_loop.post_event(self, "on_change")
            self._closed.wait(_SECONDS_BETWEEN_LOOKS)


Plugging.register_event_type("on_first_pad")
Plugging.register_event_type("on_change")


def _controller_manager() -> "pyglet.input.ControllerManager":
    if sys.platform == "darwin":
        cocoa.listen_only_to_open_pads()
    try:
        from pyglet.input import ControllerManager
    except AttributeError:
        # Wine's XInput lacks a function that pyglet wants. DirectInput reads those pads too.
        pyglet.options.win32_disable_xinput = True
        from pyglet.input import ControllerManager
    return ControllerManager()


def _mac_has_pad() -> bool:
    try:
        listed = subprocess.run(_MAC_DEVICES, capture_output=True, check=True, timeout=10).stdout
        devices = plistlib.loads(listed)
    except (OSError, ValueError, ExpatError, subprocess.SubprocessError):
        return False
    usages = {(each.get("PrimaryUsagePage"), each.get("PrimaryUsage")) for each in devices}
    return bool(usages & _PAD_USAGES)


def _linux_devices() -> set[tuple[Path, int]]:
    """Return the input devices that we may open, which on most desktops are the pads alone."""
    files = (path for path in _LINUX_DEVICES.glob("event*") if os.access(path, os.R_OK | os.W_OK))
    return {(path, path.stat().st_ino) for path in files}  # a name is soon used again
