"""Made-up devices behind pyglet's real Controller, listed as Linux lists them."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pyglet
import pytest

from apple2ui.hosts.window.input import controllers
from apple2ui.hosts.window.input.controllers import Controllers
from apple2ui.hosts.window.mends import controller_discovery as ports
from tests.desktop import ROOT, eventually

TRIGGER, THUMB, TOP = 0x120, 0x121, 0x123
SOUTH, EAST, NORTH, SELECT, START = 0x130, 0x131, 0x133, 0x13A, 0x13B
KEY_A = 30
XBOX_360 = "030000005e0400008e02000010010000"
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


def run_until(condition):
    def tick():
        pyglet.clock.tick()
        return condition()

    eventually(tick)


def entry(number, node, buttons):
    bits, width = sum(1 << button for button in buttons), 8 * ctypes.sizeof(ctypes.c_long)
    words = [f"{(bits >> at) % 2**width:x}" for at in reversed(range(0, bits.bit_length(), width))]
    return (
        f'N: Name="Caf\xe9"\nS: Sysfs=/devices/virtual/input/input{number}\n'
        f"H: Handlers={node} js0 \nB: EV=b\nB: KEY={' '.join(words)}\n\n"
    )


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

    listing, devices, started = tmp_path / "devices", [], []
    listing.touch()
    monkeypatch.setattr(ports, "_LINUX_LIST", listing)
    monkeypatch.setattr(ports, "_LINUX_NODES", tmp_path)
    monkeypatch.setattr(evdev, "EvdevDevice", lambda display, path: devices[-1])

    def plug(buttons, **options):
        """In place of the last one, and under the same name."""
        devices.append(MadeUp(buttons, **options))
        (tmp_path / "event3").touch()
        listing.write_text(entry(len(devices), "event3", buttons), "latin-1")
        return devices[-1]

    def start():
        heard = Heard()
        started.append(Controllers(heard))
        return started[-1], heard

    yield SimpleNamespace(plug=plug, unplug=lambda: listing.write_text(""), start=start)
    for each in started:
        each.close()


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_reports_alike_and_once(jacks, kind):
    device = jacks.plug(**KINDS[kind])
    pads, heard = jacks.start()
    pads.rescan()
    device.move(x=256, y=129, rx=0, z=9)
    device.move(x=-50, y=0)
    assert heard == [
        ("stick", 1, 0),
        ("stick", 1, 1 / 128),
        ("stick", -1, 1 / 128),
        ("stick", -1, -1),
    ]
    heard.clear()
    device.move(hat_x=-1, hat_y=1)
    device.move(hat_x=0, hat_y=0)
    assert heard == [("pad", -1, 0), ("pad", -1, 1), ("pad", 0, 1), ("pad", 0, 0)]
    heard.clear()
    device.tap(*KINDS[kind]["buttons"][:3])
    assert heard == [("pad_button", 0), ("pad_button", 1)]


@pytest.mark.parametrize("kind", ["mapped pad", "unmapped pad"])
def test_a_pad_has_start_and_back(jacks, kind):
    device = jacks.plug(**KINDS[kind])
    _, heard = jacks.start()
    device.tap(START, SELECT)
    assert heard == [("start",), ("back",)]


def test_a_hat_as_windows_reports_it_in_hundredths_of_a_degree(jacks):
    from pyglet.input import AbsoluteAxis

    hat = AbsoluteAxis("hat", 0, 0xFFFFFFFF)
    hat.event_type = None
    jacks.plug(**KINDS["joystick"]).controls.append(hat)
    _, heard = jacks.start()
    for angle in (0, 9000, 22500, 0xFFFFFFFF):
        hat.value = angle
    assert heard == [("pad", 0, -1), ("pad", 1, 0), ("pad", -1, 1), ("pad", 0, 0)]


def test_a_first_report_of_every_button_does_not_cancel_the_one_held(jacks):
    up, down, left, right = range(0x220, 0x224)
    device = jacks.plug((SOUTH, up, down, left, right))
    device.controls = [each for each in device.controls if each.name not in ("hat_x", "hat_y")]
    _, heard = jacks.start()
    for code in (up, down, left, right):
        device.parts[code].value = code == up
    assert heard == [("pad", 0, -1)]


def test_one_stick_swapped_for_another_between_scans(jacks):
    first = jacks.plug(**KINDS["joystick"])
    pads, heard = jacks.start()
    second = jacks.plug(**KINDS["joystick"])
    pads.rescan()
    first.tap(TRIGGER)
    second.tap(THUMB)
    assert heard == [("unplugged",), ("pad_button", 1)]
    pads.close()
    assert not first.is_open
    assert not second.is_open
    assert len(heard) == 2


def test_a_device_that_is_refused_is_tried_again(jacks, monkeypatch):
    device = jacks.plug(**KINDS["joystick"])
    with monkeypatch.context() as patched:
        patched.setattr(device, "open", lambda: os.open("", os.O_RDONLY))
        pads, heard = jacks.start()
    pads.rescan()
    device.tap(TRIGGER)
    assert heard == [("pad_button", 0)]


def test_plugging_and_unplugging_wake_the_loop(jacks, monkeypatch):
    """A pipe stands in for the readiness of the kernel's list."""
    reader, writer = os.pipe()
    monkeypatch.setattr(ports._LinuxPorts, "fileno", lambda self: reader)
    _, heard = jacks.start()

    def announce():
        os.write(writer, b"!")
        for _ in range(10):  # other devices may be served first
            pyglet.app.platform_event_loop.step(0)
        os.read(reader, 1)

    announce()
    pyglet.clock.tick()  # too soon: it cannot be opened yet
    device = jacks.plug(**KINDS["joystick"])
    run_until(lambda: device.is_open)
    jacks.unplug()
    announce()
    run_until(lambda: heard == [("unplugged",)])
    os.close(reader)
    os.close(writer)


def test_a_list_that_is_always_ready_is_not_watched(jacks):
    before = set(pyglet.app.platform_event_loop.select_devices)
    jacks.start()
    assert pyglet.app.platform_event_loop.select_devices == before


@pytest.mark.parametrize("case", ["no list", "a keyboard", "a stick with no node"])
def test_with_nothing_to_read_nothing_is_loaded_said_or_scheduled(display, tmp_path, case):
    (tmp_path / "event0").touch()
    if case != "no list":
        text = entry(0, "event0", [KEY_A]) if case == "a keyboard" else entry(1, "event1", [SOUTH])
        (tmp_path / "devices").write_text(text, "latin-1")
    script = """
import pathlib, sys, pyglet
from apple2ui.hosts.window.input import controllers
from apple2ui.hosts.window.mends import controller_discovery as ports
ports._LINUX_NODES = pathlib.Path(sys.argv[1])
ports._LINUX_LIST = ports._LINUX_NODES / "devices"
pads = controllers.Controllers(None)
pads.rescan()
assert "pyglet.input" not in sys.modules and pyglet.clock.get_sleep_time(True) is None
pads.close()
"""
    result = subprocess.run(
        [sys.executable, "-c", script, tmp_path],
        cwd=ROOT,
        env={**os.environ, "DISPLAY": display},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_on_macos_devices_come_and_go_and_each_event_ends_the_wait(jacks, monkeypatch):
    from pyglet.event import EventDispatcher

    class Manager(EventDispatcher):
        event_types = ("on_connect", "on_disconnect")
        devices = ()

    manager, wakes = Manager(), []
    hid = SimpleNamespace(
        _hid_manager=manager,
        _create_controller=lambda device, display: None,
        PygletDevice=lambda display, device: device,
    )
    monkeypatch.setattr(ports, "_backend", {"macos.darwin_hid": hid}.get)
    for module in (controllers, ports):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(pyglet.app.platform_event_loop, "notify", lambda: wakes.append(1))
    _, heard = jacks.start()
    device = jacks.plug(**KINDS["joystick"])
    device.is_joystick = lambda: True
    manager.devices = [device]
    manager.dispatch_event("on_connect", device)
    run_until(lambda: device.is_open)
    device.tap(TRIGGER)
    assert (heard, len(wakes)) == ([("pad_button", 0)], 2)
    manager.devices = []
    manager.dispatch_event("on_disconnect", device)
    run_until(lambda: heard[-1] == ("unplugged",))
