"""Mends faults of pyglet's on macOS. All must come before its event loop runs."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import pyglet

_TERMINATE_CANCEL = 0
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


def name_letters_by_position() -> None:
    """Give letter keys names on layouts of other alphabets, for which pyglet has none."""
    view: Any = import_module("pyglet.window.cocoa.pyglet_view")
    codes = import_module("pyglet.libs.darwin.quartzkey")
    letters = {getattr(codes, f"QZ_{chr(n)}"): n for n in range(ord("a"), ord("z") + 1)}
    by_character = view.getSymbol
    view.getSymbol = lambda event: by_character(event) or letters.get(event.keyCode())


def divert_quitting(leave: Callable[[], None]) -> None:
    """Cmd+Q, the menu and the Dock would have Cocoa end the process, with nothing saved."""
    cocoa = import_module("pyglet.app.cocoa")
    platform: Any = pyglet.app.platform_event_loop

    def applicationShouldTerminate_(delegate: object, application: object) -> int:  # noqa: N802
        leave()
        return _TERMINATE_CANCEL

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
