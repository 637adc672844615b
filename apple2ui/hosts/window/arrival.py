"""Tells how long a key or mouse event waited while the window was busy drawing."""

import ctypes
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

_OLDEST_SECONDS = 2.0  # anything older is more likely a fault of the clock than a wait
_WRAP_SECONDS = 2**32 / 1000  # X11 and Windows count milliseconds in 32 bits
_DRIFT = 1e-4  # two computers' clocks part by less than this share of the time that passes
_INPUT_EVENTS = ("on_key_", "on_text", "on_mouse_")


class EventClock:
    """The age of the key or mouse event that a window is dispatching, by the system's timestamp."""

    def __init__(self, window: "BaseWindow") -> None:
        self._made_at: float | None = None
        if sys.platform == "win32":
            self._watch_dispatch(window, _windows_age)
        elif sys.platform == "darwin":
            self._watch_dispatch(window, _cocoa_age)
        else:
            self._watch_x11(window)

    def age(self) -> float:
        """Seconds; 0 if unknown or implausible, and outside a key or mouse handler."""
        age = 0.0 if self._made_at is None else time.monotonic() - self._made_at
        return age if _plausible(age) else 0.0

    def _watch_dispatch(self, window: Any, system_age: Callable[[], float | None]) -> None:
        """These systems tell of their latest event, which is ours only during its dispatch."""
        dispatch = window.dispatch_event

        def timed(name: str, *arguments: object) -> object:
            age = system_age() if name.startswith(_INPUT_EVENTS) else None
            return self._handle(age, dispatch, name, *arguments)

        window.dispatch_event = timed

    def _watch_x11(self, window: Any) -> None:
        """pyglet drops the timestamp. These tables outlast the X window that fullscreen ends."""
        from pyglet.libs.x11 import xlib

        server = ServerClock()

        def timed(handler: Callable[..., object], event: Any) -> object:
            stamp = event.xkey.time  # a pointer event has it in the same place
            # An event that another program made up has none.
            return self._handle(server.age(stamp) if stamp else None, handler, event)

        kinds = {xlib.KeyPress, xlib.KeyRelease, xlib.ButtonPress, xlib.ButtonRelease}
        kinds.add(xlib.MotionNotify)  # many, and seldom kept waiting: the best guide to the origin
        for handlers in (window._event_handlers, window._view_event_handlers):
            for kind in kinds & handlers.keys():
                handlers[kind] = partial(timed, handlers[kind])

    def _handle(self, age: float | None, handler: Callable[..., object], *event: object) -> object:
        outer = self._made_at
        self._made_at = None if age is None else time.monotonic() - age
        try:
            return handler(*event)
        finally:
            self._made_at = outer


class ServerClock:
    """An X server's clock. A local one is our monotonic clock; another may start anywhere.

    That one is set by the event that reached us soonest, so its ages err on the short side.
    """

    def __init__(self) -> None:
        self._behind = 0.0
        self._seen_at = 0.0

    def age(self, milliseconds: int) -> float:
        now = time.monotonic()
        lag = (now - milliseconds / 1000) % _WRAP_SECONDS
        self._behind += (now - self._seen_at) * _DRIFT
        self._seen_at = now
        if _plausible(lag):
            self._behind = 0.0
        elif not _plausible((lag - self._behind) % _WRAP_SECONDS):
            self._behind = lag
        return (lag - self._behind) % _WRAP_SECONDS


def _plausible(age: float) -> bool:
    return 0 <= age <= _OLDEST_SECONDS


def _windows_age() -> float:
    """Both counts go up in steps of about 16 ms, so this is right only on average."""
    windll = vars(ctypes)["windll"]  # which the other systems' type stubs lack
    made: int = windll.user32.GetMessageTime()
    now: int = windll.kernel32.GetTickCount()
    return (now - made) / 1000 % _WRAP_SECONDS


def _cocoa_age() -> float | None:
    from pyglet.libs.darwin import cocoapy

    objc: Any = cocoapy
    event = objc.ObjCClass("NSApplication").sharedApplication().currentEvent()
    if event is None:
        return None
    return float(objc.ObjCClass("NSProcessInfo").processInfo().systemUptime() - event.timestamp())
