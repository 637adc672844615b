"""Mends the faults of pyglet's X11 window."""

import time
from ctypes import string_at
from typing import Any

from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib as untyped_xlib
from pyglet.window.xlib import XlibEventHandler, XlibWindow

xlib: Any = untyped_xlib

_ORDINARY_DPI = 96
_DIGIT_ROW = dict(enumerate(b"1234567890", 10))  # symbols, by key code
_PASTE_SECONDS = 1.0
_LISTS_ITS_TYPES_APART = 1  # a flag of a drag that offers more than three


def tolerate_fractional_dpi() -> None:
    """Let Xft.dpi be a number such as 120.5, on which pyglet fails."""
    strict = XlibScreen.get_dpi

    def get_dpi(self: XlibScreen) -> int:
        try:
            return strict(self)
        except ValueError:
            return _ORDINARY_DPI

    XlibScreen.get_dpi = get_dpi  # type: ignore[method-assign]


class X11Window(XlibWindow):
    """Corrects pyglet's window. Each override says what pyglet gets wrong."""

    def set_fullscreen(self, *arguments: Any, **options: Any) -> None:
        """Copy our text again after the switch, in which pyglet destroys the clipboard's owner."""
        copied, self._clipboard_str = self._clipboard_str, None
        super().set_fullscreen(*arguments, **options)
        if copied is not None:
            self.set_clipboard_text(copied)

    def get_clipboard_text(self) -> str:
        """Paste without waiting for ever on a stuck program, or failing on bad UTF-8."""
        if self._clipboard_str is not None:
            return self._clipboard_str
        display, clipboard, utf8 = self._x_display, self._clipboard_atom, self._utf8_atom
        xlib.XConvertSelection(display, clipboard, utf8, clipboard, self._window, xlib.CurrentTime)
        reply, deadline = xlib.XEvent(), time.monotonic() + _PASTE_SECONDS
        while not xlib.XCheckTypedWindowEvent(display, self._window, xlib.SelectionNotify, reply):
            if time.monotonic() > deadline:
                return ""
            time.sleep(0.002)
        if not reply.xselection.property:
            return ""
        data, size, _ = self.get_single_property(reply.xselection.requestor, clipboard, utf8)
        text = string_at(data, size).decode(errors="replace") if size else ""
        xlib.XFree(data)
        return text

    def _update_exclusivity(self) -> None:
        """Leave the pointer free: in fullscreen pyglet keeps it from all other windows."""

    @XlibEventHandler(xlib.ConfigureNotify)
    def _event_configurenotify(self, ev: Any) -> None:
        """Follow a change of resolution, which pyglet ignores in fullscreen."""
        super()._event_configurenotify(ev)
        size = ev.xconfigure.width, ev.xconfigure.height
        if self.fullscreen and size != self.get_framebuffer_size():
            self._width, self._height = self.screen.width, self.screen.height = size
            self._update_view_size()
            self.dispatch_event("_on_internal_resize", *size)

    def _event_drag_enter(self, ev: Any) -> None:
        """Accept a drag that offers three types or fewer, on which pyglet fails."""
        source, flags, *kinds = ev.xclient.data.l
        if flags & _LISTS_ITS_TYPES_APART:
            super()._event_drag_enter(ev)
        else:
            files = self._xdnd_atoms["text/uri-list"]
            self._xdnd_source, self._xdnd_version = source, flags >> 24
            self._xdnd_format = files if files in kinds else None

    def _event_drag_drop(self, ev: Any) -> None:
        """Refuse a drop that is not a file, on which pyglet fails."""
        if self._xdnd_format:
            super()._event_drag_drop(ev)
        else:
            self._finish_drop(taken=False)

    @XlibEventHandler(xlib.SelectionNotify)
    def _event_selection_notification(self, ev: Any) -> None:
        """Tell a drop's source that it is over. pyglet tells the wrong window."""
        super()._event_selection_notification(ev)
        if ev.xselection.selection == self._xdnd_atoms["XdndSelection"]:
            self._finish_drop(taken=bool(ev.xselection.property))

    def _event_text_symbol(self, ev: Any) -> Any:
        """Hand keys to the input method, which listens to the window and not the view inside it.

        Keys on the row of digits get the digits' symbols on every layout, as they do on Windows.
        """
        ev.xkey.window = self._window
        try:
            text, symbol = super()._event_text_symbol(ev)
        except TypeError:  # it fails on a result of two code points, such as j with an acute
            return None, None
        return text, _DIGIT_ROW.get(ev.xkey.keycode, symbol)

    def _finish_drop(self, *, taken: bool) -> None:
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.format, message.window = xlib.ClientMessage, 32, self._xdnd_source
        message.message_type = self._xdnd_atoms["XdndFinished"]
        action = self._xdnd_atoms["XdndActionCopy"] if taken else 0
        message.data.l[:3] = [self._window, taken, action]
        xlib.XSendEvent(self._x_display, self._xdnd_source, False, xlib.NoEventMask, event)
        xlib.XFlush(self._x_display)
