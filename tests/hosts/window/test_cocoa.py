"""pyglet's own code for macOS, run over a made-up Objective-C bridge."""

import sys
from ctypes import c_long
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from unittest.mock import MagicMock, Mock

import pyglet
import pytest

from apple2ui.hosts.notices import Notices
from apple2ui.hosts.window.mends import cocoa
from tests.machine.test_computer import Probe
from tests.rig import Rig


class Subclass:
    """Stands for pyglet's ObjCSubclass, and keeps the methods that it is given."""

    def __init__(self, *_):
        self.methods = {}

    def method(self, encoding):
        return lambda function: self.methods.setdefault(function.__name__, function)


@pytest.fixture
def mac(display, monkeypatch):
    """pyglet's module of event loops."""
    monkeypatch.setenv("DISPLAY", display)
    import_module("apple2ui.hosts.window.host")
    root = Path(pyglet.__file__).parent
    bridge = MagicMock(__path__=[str(root / "libs/darwin")], __spec__=None, ObjCSubclass=Subclass)
    bridge.cocoapy.ObjCSubclass = Subclass
    bridge.cocoapy.ObjCClass = lambda name: MagicMock()
    bridge.cocoapy.cfstring_to_string = str
    windows = ModuleType("pyglet.window.cocoa")
    windows.__path__ = [str(root / "window/cocoa")]
    before = set(sys.modules)
    sys.modules["pyglet.libs.darwin"] = bridge
    sys.modules["pyglet.window.cocoa"] = windows
    sys.modules["pyglet.window.cocoa.pyglet_textview"] = Mock()
    loops = import_module("pyglet.app.cocoa")
    with monkeypatch.context() as patched:
        patched.setattr(loops, "signal", Mock())
        platform = loops.CocoaPlatformEventLoop()
    platform.appdelegate = Mock()
    app = SimpleNamespace(platform_event_loop=platform, event_loop=object(), windows=[])
    monkeypatch.setattr(loops, "app", app)
    monkeypatch.setattr(cocoa, "pyglet", SimpleNamespace(app=app))
    yield loops
    for name in set(sys.modules) - before:
        if "darwin" in name or "cocoa" in name or "macos" in name:
            del sys.modules[name]


@pytest.mark.parametrize(
    ("code", "text", "key"),
    [
        *[(0x00, "ф", "a"), (0x06, "я", "z"), (0x00, "q", "q"), (0x0D, "é", "é")],
        *[(0x12, "&", "1"), (0x13, "é", "2"), (0x14, "š", "3")],
    ],
)
def test_only_a_digit_or_a_foreign_letter_goes_by_position(mac, monkeypatch, code, text, key):
    from apple2ui.hosts.window.input.keymap import Keymap

    cocoa.name_keys_by_position()
    view = import_module("pyglet.window.cocoa.pyglet_view")
    probe = Probe()
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "darwin")
        keymap = Keymap(probe.machine, pytest.fail)
    keymap.text(text)
    event = SimpleNamespace(keyCode=lambda: code, charactersIgnoringModifiers=lambda: text)
    keymap.press(view.getSymbol(event) or 0, 0)
    assert [pressed for pressed, _ in probe.keys] == [key]


def test_a_logout_saves_the_game_and_is_not_cancelled(mac):
    cocoa.save_before_quitting(save := Mock())
    methods = mac._AppDelegate_Implementation._AppDelegate.methods
    may_terminate = methods["applicationShouldTerminate_"](Mock(), Mock())
    assert (may_terminate, save.call_count) == (1, 1)


def test_a_pad_may_report_axes_of_its_own_and_is_heard_only_while_open(mac, monkeypatch):
    iokit = MagicMock(IOHIDManagerCreate=lambda *_: 0, IOHIDManagerCopyDevices=lambda *_: 0)
    monkeypatch.setattr(pyglet.lib, "load_library", lambda **_: iokit)
    bridge = MagicMock(CFIndex=c_long, CFTypeID=c_long, CFAllocatorRef=c_long)
    bridge.cf.CFRunLoopGetCurrent.return_value = 0
    sys.modules["pyglet.libs.darwin.cocoapy"] = bridge
    sys.modules["pyglet.input.macos"] = package = ModuleType("pyglet.input.macos")
    package.__path__ = [str(Path(pyglet.__file__).parent / "input/macos")]
    hid = import_module("pyglet.input.macos.darwin_hid")
    cocoa.listen_only_to_open_pads()
    axis = {"type": 1, "usage": 0x30, "isRelative": False, "logicalMin": 0, "logicalMax": 9}
    elements = [Mock(cookie=page, usagePage=page, **axis) for page in (0x01, 0xFF00)]
    device = Mock(elements=elements, value_observers=set(), get_value=lambda element: None)
    device.add_value_observer = partial(hid.HIDDevice.add_value_observer, device)
    pad, _ = (hid.PygletDevice(None, device, axis_filter=[0x01]) for _ in range(2))
    pad.open()
    assert device.value_observers == {pad}
    for element in elements:
        pad.device_value_changed(device, Mock(element=element, intvalue=7))
    assert [control.value for control in pad.get_controls()] == [7]
    pad.close()
    assert not device.value_observers


def test_the_polling_loop_sleeps_until_something_is_due(mac):
    platform = mac.app.platform_event_loop
    loop = mac.app.event_loop = mac.CocoaAlternateEventLoop()
    loop.clock = pyglet.clock.Clock(time_function=lambda: 0.0)
    mac.NSDate.dateWithTimeIntervalSinceNow_ = float
    cocoa.sleep_between_polls()
    loop.clock.schedule_once(Mock(), 0.5)
    platform.nsapp_start(0)
    loop.idle()
    loop.clock.schedule_once(Mock(), 0)
    loop.idle()
    assert [call.args[0] for call in platform._timer.setFireDate_.mock_calls] == [0.5, 0, 0.5]


@pytest.mark.parametrize(("platform", "due"), [("darwin", 1.5), ("win32", 1.5), ("linux", None)])
def test_a_still_screen_wakes_for_signals_where_they_cannot_wake_it(
    mac, monkeypatch, platform, due
):
    from apple2ui.hosts.window.host import next_look_for_signals

    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", platform)
        look_at = next_look_for_signals(1.0)
    assert look_at == due


def test_fullscreen_is_a_borderless_window_that_captures_nothing(mac):
    made = []

    class CocoaWindow:
        WINDOW_STYLE_BORDERLESS, _style, _resizable, _fullscreen = "borderless", None, True, True
        _center_window = Mock()

        def _create(self):
            made.append((self._fullscreen, self._style))  # pyglet captures if the first is true

    module = sys.modules["pyglet.window.cocoa"]
    module.CocoaWindow, module.NSApplication = CocoaWindow, Mock()
    cocoa.share_the_screen()
    window = CocoaWindow()
    window._create()
    assert window._fullscreen
    window._fullscreen = False
    window._create()
    assert made == [(False, "borderless"), (False, None)]
    presented = module.NSApplication.sharedApplication().setPresentationOptions_
    assert [call.args[0] for call in presented.mock_calls] == [10, 0]


@pytest.mark.parametrize(("platform", "up"), [("darwin", -1), ("linux", 1)])
def test_the_wheel_turns_the_same_way_on_every_system(mac, monkeypatch, platform, up):
    from apple2ui.hosts.window.input import pointer

    machine = Mock()
    monkeypatch.setattr(pointer, "sys", SimpleNamespace(platform=platform))
    pointer.Pointer(machine, Mock(), Mock(), Mock()).on_mouse_scroll(0, 0, 0, up)
    machine.wheel.assert_called_once_with(-1)


def test_the_border_names_the_twins_of_keys_that_a_mac_keeps():
    rig = Rig()
    notices = Notices(rig.machine, {"F11 Fullscreen": Mock()}, {"F1": "Cmd+1", "F11": "Cmd+F"})
    line = notices.current()
    assert line == "Cmd+1 Help   F3 Disk   F4 Last game   Cmd+F Fullscreen"
    notices.click(line, 2)
    assert "Guide" in rig.text


def test_the_window_hands_cocoa_a_way_to_close_the_records(mac, monkeypatch):
    from apple2ui.hosts.window import host

    for name in ("WindowHost", "signal", "pyglet"):
        monkeypatch.setattr(host, name, Mock())
    monkeypatch.setattr("apple2ui.hosts.window.mends.cocoa", mends := Mock())
    monkeypatch.setattr(host, "sys", SimpleNamespace(platform="darwin"))
    host.run(Mock(), Mock(), close_records := Mock())
    mends.save_before_quitting.call_args.args[0]()
    assert (host.WindowHost().power_off.call_count, close_records.call_count) == (1, 1)
