"""Mends faults of pyglet's on macOS. Each must come before the first use of what it mends."""

import string
from collections.abc import Callable
from importlib import import_module
from typing import Any

import pyglet

_TERMINATE_NOW = 1
_HIDE_DOCK_AND_MENU_BAR = 2 | 8  # NSApplicationPresentationOptions
_FRAME_SECONDS = 1 / 60
_LONGEST_SLEEP = 1.0


def share_the_screen() -> None:
    """Fill the screen with a borderless window. pyglet's own fullscreen disables Cmd+Tab."""
    module = import_module("pyglet.window.cocoa")
    create = module.CocoaWindow._create

    def create_uncaptured(window: Any) -> None:
        fullscreen, style, resizable = window._fullscreen, window._style, window._resizable
        options = _HIDE_DOCK_AND_MENU_BAR if fullscreen else 0
        module.NSApplication.sharedApplication().setPresentationOptions_(options)
        if fullscreen:
            window._fullscreen = window._resizable = False
            window._style = window.WINDOW_STYLE_BORDERLESS
        create(window)
        window._fullscreen, window._style, window._resizable = fullscreen, style, resizable
        if fullscreen:
            window._center_window()

    module.CocoaWindow._create = create_uncaptured


def name_keys_by_position() -> None:
    """Name keys by position: the row of digits always, and letters that pyglet cannot name."""
    view: Any = import_module("pyglet.window.cocoa.pyglet_view")
    codes = import_module("pyglet.libs.darwin.quartzkey")
    by_character = view.getSymbol
    digits, letters = (
        {getattr(codes, f"QZ_{name}"): ord(name) for name in names}
        for names in (string.digits, string.ascii_lowercase)
    )
    view.getSymbol = lambda event: (
        digits.get(event.keyCode()) or by_character(event) or letters.get(event.keyCode())
    )


def save_before_quitting(save: Callable[[], None]) -> None:
    """Call `save` when the Dock or a logout has Cocoa end the process.

    The process must then end, since refusing would cancel the logout.
    """
    cocoa = import_module("pyglet.app.cocoa")
    platform: Any = pyglet.app.platform_event_loop

    def applicationShouldTerminate_(delegate: object, application: object) -> int:  # noqa: N802
        save()
        return _TERMINATE_NOW

    add_method = cocoa._AppDelegate_Implementation._AppDelegate.method
    add_method(cocoa.cocoapy.NSUIntegerEncoding + b"@")(applicationShouldTerminate_)
    # Cocoa may note what a delegate can do when it is set.
    platform.NSApp.setDelegate_(None)
    platform.NSApp.setDelegate_(platform.appdelegate)


def sleep_between_polls() -> None:
    """Put off the timer from which pyglet polls its clock on some Macs, until something is due."""
    cocoa = import_module("pyglet.app.cocoa")
    loop: Any = pyglet.app.event_loop
    platform: Any = pyglet.app.platform_event_loop
    if not isinstance(loop, cocoa.CocoaAlternateEventLoop):
        return

    def then_set_timer(action: Callable[..., object]) -> Callable[..., object]:
        def act(*arguments: object, **keywords: object) -> object:
            result = action(*arguments, **keywords)
            if platform._timer:
                due = loop.clock.get_sleep_time(True)
                seconds = _LONGEST_SLEEP if due is None else due
                platform._timer.setFireDate_(cocoa.NSDate.dateWithTimeIntervalSinceNow_(seconds))
            return result

        return act

    loop.idle = then_set_timer(loop.idle)
    loop.clock.schedule_once = then_set_timer(loop.clock.schedule_once)
    # Given no frame rate, pyglet would have the timer repeat as fast as it can.
    start = platform.nsapp_start
    platform.nsapp_start = lambda _: start(_FRAME_SECONDS)


def listen_only_to_open_pads() -> None:
    """Have pyglet listen only to open devices, and ignore controls that it does not know.

    Otherwise it listens to every device that it ever listed, and fails on an axis that it left out.
    """
    hid = import_module("pyglet.input.macos.darwin_hid")
    hid.HIDDevice.add_value_observer = lambda self, observer: None
    plain_open, plain_close = hid.PygletDevice.open, hid.PygletDevice.close

    def open_and_listen(self: Any) -> None:
        plain_open(self)
        self.device.value_observers.add(self)

    def close(self: Any) -> None:
        self.device.value_observers.discard(self)
        plain_close(self)

    def device_value_changed(self: Any, device: object, value: Any) -> None:
        if control := self._controls.get(value.element.cookie):
            control.value = value.intvalue

    hid.PygletDevice.open, hid.PygletDevice.close = open_and_listen, close
    hid.PygletDevice.device_value_changed = device_value_changed
