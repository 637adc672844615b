"""Made-up devices behind pyglet's real lists and mappings."""

import os
import plistlib
import subprocess
import sys
from types import SimpleNamespace

import pyglet
import pytest

from apple2ui.hosts.window.input import controllers, plugging
from apple2ui.hosts.window.input.controllers import Controllers
from apple2ui.machine.keys import PadButton
from tests.desktop import ROOT, eventually

TRIGGER, THUMB, TOP = 0x120, 0x121, 0x123
SOUTH, EAST, NORTH, SELECT, START = 0x130, 0x131, 0x133, 0x13A, 0x13B
KEY_BACK = 158
A, B = ("button", PadButton.FIRST), ("button", PadButton.SECOND)
START_AND_BACK = [("button", PadButton.START), ("back",)]
XBOX_360 = "030000005e0400008e02000010010000"
XBOX_ONE_S = "050000005e040000fd02000003090000"
SNES_COPY = "03000000790000001100000010010000"
XBOX_BUTTONS = (SOUTH, EAST, NORTH, 0x134, 0x136, 0x137, SELECT, START, 0x13C, 0x13D, 0x13E)
AXES = {"x": 0, "y": 1, "z": 2, "rx": 3, "ry": 4, "rz": 5, "hat_x": 16, "hat_y": 17}
KINDS = {
    "mapped pad": {"buttons": XBOX_BUTTONS, "guid": XBOX_360},
    "unmapped pad": {"buttons": XBOX_BUTTONS},
    "joystick": {"buttons": (TRIGGER, THUMB, TOP)},
}

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


class Heard(list):
    def __getattr__(self, name):
        return lambda *arguments: self.append((name.removeprefix("on_"), *arguments))

    def let_go(self):
        pass


def run_until(condition):
    def step():
        pyglet.app.platform_event_loop.dispatch_posted_events()
        return condition()

    eventually(step)


@pytest.fixture
def jacks(display, monkeypatch, tmp_path):
    monkeypatch.setenv("DISPLAY", display)
    from pyglet.input import Device
    from pyglet.input.linux import evdev

    class MadeUp(Device):
        def __init__(self, buttons, guid="f" * 32):
            super().__init__(None, "made up")
            self.guid, self.ff_types, self.parts = guid, [], {}
            for name, code in AXES.items():
                ends = (-1, 1) if name.startswith("hat") else (0, 256)
                axis = evdev.EvdevAbsoluteAxis(name, *ends, inverted=name == "hat_y")
                axis.event_type, axis.event_code = evdev.EV_ABS, code
                self.parts[name] = axis
            for code in buttons:
                button = self.parts[code] = evdev.EvdevButton(None)
                button.event_type, button.event_code = evdev.EV_KEY, code
            self.controls = list(self.parts.values())

        def get_controls(self):
            return self.controls

        def get_guid(self):
            return self.guid

        def move(self, **values):
            for name, value in values.items():
                self.parts[name].value = value

        def tap(self, *codes):
            for code in codes:
                self.parts[code].value = 1
                self.parts[code].value = 0

    devices, started = [], []
    monkeypatch.setattr(plugging, "_LINUX_DEVICES", tmp_path / "input")
    monkeypatch.setattr(plugging, "_SECONDS_BETWEEN_LOOKS", 0.01)
    monkeypatch.setattr(evdev, "get_devices", lambda display: devices)
    (tmp_path / "input").mkdir()

    def plug(buttons, **options):
        devices.append(MadeUp(buttons, **options))
        (tmp_path / f"input/event{len(devices)}").touch()
        return devices[-1]

    def unplug():
        devices.pop()
        (tmp_path / f"input/event{len(devices) + 1}").unlink()

    def start():
        heard = Heard()
        started.append(Controllers(heard))
        started[-1].rescan()
        return started[-1], heard

    yield SimpleNamespace(plug=plug, unplug=unplug, start=start)
    for each in started:
        each.close()


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_reports_alike_and_once(jacks, kind):
    device = jacks.plug(**KINDS[kind])
    pads, heard = jacks.start()
    pads.rescan()
    device.move(x=256, y=129, rx=0, z=9)
    device.move(x=0, y=0)
    assert heard == [
        ("stick", 1, 0),
        ("stick", 1, 1 / 128),
        ("stick", -1, 1 / 128),
        ("stick", -1, -1),
    ]
    heard.clear()
    device.move(hat_x=-1, hat_y=1)
    device.move(hat_x=0, hat_y=0)
    assert heard == [("d_pad", -1, 0), ("d_pad", -1, 1), ("d_pad", 0, 1), ("d_pad", 0, 0)]
    heard.clear()
    device.tap(*KINDS[kind]["buttons"][:3])
    assert heard == [A, B]


@pytest.mark.parametrize("kind", ["mapped pad", "unmapped pad"])
def test_a_pad_has_start_and_back(jacks, kind):
    device = jacks.plug(**KINDS[kind])
    _, heard = jacks.start()
    device.tap(START, SELECT)
    assert heard == START_AND_BACK


def test_a_hat_as_windows_reports_it_in_hundredths_of_a_degree(jacks):
    from pyglet.input import AbsoluteAxis

    hat = AbsoluteAxis("hat", 0, 0xFFFFFFFF)
    hat.event_type = None
    jacks.plug(**KINDS["joystick"]).controls.append(hat)
    _, heard = jacks.start()
    for angle in (0, 9000, 22500, 0xFFFFFFFF):
        hat.value = angle
    assert heard == [("d_pad", 0, -1), ("d_pad", 1, 0), ("d_pad", -1, 1), ("d_pad", 0, 0)]


def test_a_first_report_of_every_button_does_not_cancel_the_one_held(jacks):
    up, down, left, right = range(0x220, 0x224)
    device = jacks.plug((SOUTH, up, down, left, right))
    device.controls = [each for each in device.controls if each.name not in ("hat_x", "hat_y")]
    _, heard = jacks.start()
    for code in (up, down, left, right):
        device.parts[code].value = code == up
    assert heard == [("d_pad", 0, -1)]


def test_a_pads_keyboard_keys_do_not_shift_its_buttons(jacks):
    device = jacks.plug((KEY_BACK, *range(SOUTH, SOUTH + 15)), guid=XBOX_ONE_S)
    _, heard = jacks.start()
    device.tap(SOUTH, EAST, START, KEY_BACK)
    assert heard == [A, B, *START_AND_BACK]


def test_the_cheap_snes_pad_has_a_b_start_and_select(jacks):
    device = jacks.plug(range(TRIGGER, TRIGGER + 10), guid=SNES_COPY)
    _, heard = jacks.start()
    device.tap(*(TRIGGER + number for number in (2, 1, 9, 8)))
    assert heard == [A, B, *START_AND_BACK]


def test_a_pad_that_steam_doubles_counts_once(jacks, monkeypatch):
    monkeypatch.setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES", "0x054c/0x05c4,0x045E/0x028e")
    real, virtual = jacks.plug(**KINDS["mapped pad"]), jacks.plug(**KINDS["unmapped pad"])
    _, heard = jacks.start()
    real.tap(SOUTH)
    virtual.tap(SOUTH)
    assert heard == [A]


def test_a_device_that_is_refused_spoils_no_other_and_is_tried_again(jacks, monkeypatch):
    refused, other = jacks.plug(**KINDS["mapped pad"]), jacks.plug(**KINDS["joystick"])
    with monkeypatch.context() as patched:
        patched.setattr(refused, "open", lambda: os.open("", os.O_RDONLY))
        pads, heard = jacks.start()
    other.tap(THUMB)
    pads.rescan()
    refused.tap(SOUTH)
    assert heard == [B, A]


@pytest.mark.parametrize("kind", KINDS)
def test_plugging_and_unplugging_are_noticed(jacks, kind):
    _, heard = jacks.start()
    device = jacks.plug(**KINDS[kind])
    run_until(lambda: device.is_open)
    jacks.unplug()
    run_until(lambda: heard == [("unplugged",)])
    assert not device.is_open


def test_with_nothing_to_read_nothing_is_loaded_said_or_scheduled(display, tmp_path):
    script = """
import pathlib, sys, pyglet
from apple2ui.hosts.window.input import controllers, plugging
plugging._LINUX_DEVICES = pathlib.Path(sys.argv[1])
pads = controllers.Controllers(None)
pads.on_focus()
assert "pyglet.input" not in sys.modules and pyglet.clock.get_sleep_time(True) is None
pads.close()
"""
    result = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "absent"],
        cwd=ROOT,
        env={**os.environ, "DISPLAY": display},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_on_macos_the_manager_waits_for_a_pad_and_then_tells_of_changes(jacks, monkeypatch, file):
    from pyglet.input import base

    def list_usage(usage):
        listing = plistlib.dumps([{"PrimaryUsagePage": 1, "PrimaryUsage": usage}])
        monkeypatch.setattr(plugging, "_MAC_DEVICES", ("cat", file(listing, str(usage))))

    managers, wakes = [], []

    def manager():
        managers.append(base.ControllerManager())
        return managers[-1]

    monkeypatch.setattr(pyglet.input, "ControllerManager", manager)
    for module in (controllers, plugging):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(pyglet.app.platform_event_loop, "notify", lambda: wakes.append(1))
    monkeypatch.setattr(plugging.cocoa, "listen_only_to_open_pads", lambda: None)
    monkeypatch.setattr(plugging, "_MAC_DEVICES", ("cat", file("<?xml version='1.0'?><plist>")))
    assert not plugging._mac_has_pad()
    list_usage(6)  # a keyboard
    assert not plugging._mac_has_pad()
    pads, heard = jacks.start()
    pad = jacks.plug(**KINDS["mapped pad"])
    list_usage(5)
    run_until(lambda: pad.is_open)
    wakes.clear()
    pad.tap(SOUTH)
    assert (heard, wakes) == ([A], [1])
    stick = jacks.plug(**KINDS["joystick"])
    pads.on_focus()
    assert stick.is_open
    jacks.unplug()
    managers[0].dispatch_event("on_disconnect", None)
    assert heard[-1] == ("unplugged",)
