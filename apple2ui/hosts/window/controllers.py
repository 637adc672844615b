"""Game controllers and joysticks, plugged in at any time.

pyglet's ControllerManager is not used: it overlooks sticks that it has no mapping for, and
its input package is slow to load, and on Windows polls for ever. So the package is imported
only when there may be something to read.
"""

import ctypes
import os
import re
import select
import sys
import warnings
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import pyglet

if TYPE_CHECKING:
    from pyglet.input import Controller, Device
    from pyglet.math import Vec2

# A new device is announced before its driver is ready and we have leave to open it.
_RESCAN_SECONDS = (0, 0.5, 2)

_LINUX_LIST = Path("/proc/bus/input/devices")
_LINUX_NODES = Path("/dev/input")
_LINUX_FIRST_BUTTONS = 1 << 0x120 | 1 << 0x130  # BTN_JOYSTICK and BTN_GAMEPAD

_WM_DEVICECHANGE = 0x219
_RIDI_DEVICEINFO = 0x2000000B
_RIM_TYPEHID = 2
_XINPUT_CAPABILITIES = 108  # the ordinal of an undocumented function that pyglet requires
_HID_STICKS = {(1, 4), (1, 5), (1, 8)}  # page and usage: joystick, gamepad, multi-axis

# What is attached, each with the way to make its Controller, which must be done only once:
# a second Controller on a device would take the events from the first.
_Attached = dict[Hashable, Callable[[], "Controller | None"]]


class Listener(Protocol):
    """Whoever is told, on the main thread, what the player does. Right and down are positive."""

    def on_stick(self, x: float, y: float) -> None:
        """From -1 to 1, with no dead zone."""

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
        self._ports = _PORTS.get(sys.platform, _LinuxPorts)(self._rescan_soon)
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
        """Never at once: the event loop may be about to read a device that a scan would close."""
        pyglet.clock.unschedule(self._rescan_now)
        for seconds in _RESCAN_SECONDS:
            pyglet.clock.schedule_once(self._rescan_now, seconds)
        _wake_loop()

    def _rescan_now(self, dt: float) -> None:
        self.rescan()


class _Ports(Protocol):
    """One system's list of devices. It is made with a function to call when the list changes."""

    def attached(self) -> _Attached: ...

    def close(self) -> None: ...


class _LinuxPorts:
    """The kernel's list of input devices, a file that wakes the event loop when it changes."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.select = changed  # with fileno and poll, what pyglet's loop asks of a device
        self._watched: set[object] = vars(pyglet.app.platform_event_loop)["select_devices"]
        self._file = None
        with suppress(OSError):
            self._file = _LINUX_LIST.open("rb")
            # The real file is ready once for each change. A sandbox's copy is always ready,
            # and would keep the loop spinning.
            if not all(select.select([self], [], [], 0)[0] for _ in range(2)):
                self._watched.add(self)

    def fileno(self) -> int:
        assert self._file
        return self._file.fileno()

    def poll(self) -> bool:
        return False

    def attached(self) -> _Attached:
        found: _Attached = {}
        for entry in _LINUX_LIST.read_text("latin-1").split("\n\n"):
            facts = dict(re.findall(r"^\w: (\w+)=(.*)", entry, re.MULTILINE))
            node = re.search(r"event\d+", facts.get("Handlers", ""))
            if node and _bitmap(facts.get("KEY", "")) & _LINUX_FIRST_BUTTONS:
                path = _LINUX_NODES / node[0]
                if os.access(path, os.R_OK | os.W_OK):
                    # A node's name is used again for the next device; the Sysfs path is not.
                    found[path, facts.get("Sysfs")] = partial(self._controller, path)
        return found

    def close(self) -> None:
        self._watched.discard(self)
        if self._file:
            self._file.close()

    def _controller(self, path: Path) -> "Controller | None":
        evdev = _backend("linux.evdev")
        device = evdev.EvdevDevice(None, str(path))
        return evdev._create_controller(device) or _plain_stick(device)


class _WindowsPorts:
    """XInput's and DirectInput's devices, which pyglet keeps apart."""

    def __init__(self, changed: Callable[..., None]) -> None:
        self._changed = changed
        self._managers: list[Any] = []
        # Until pyglet's input is loaded, and takes this message over.
        self._tables = [vars(window)["_event_handlers"] for window in pyglet.app.windows]
        for table in self._tables:
            table[_WM_DEVICECHANGE] = changed

    def attached(self) -> _Attached:
        if not self._managers:
            if not _windows_has_stick():
                return {}
            self._load()
        windows, found = _backend("win32"), _Attached()
        for device in windows._di_device_manager.devices:
            found[device] = partial(self._controller, device)
        if windows._xinput_enabled:
            for device in windows.xinput_get_devices():
                found[device] = partial(windows.XInputController, device, {"name": device.name})
        return found

    def close(self) -> None:
        for manager in self._managers:
            manager.remove_handlers(on_connect=self._changed, on_disconnect=self._changed)
        for table in self._tables:
            table.pop(_WM_DEVICECHANGE, None)

    def _load(self) -> None:
        try:
            vars(ctypes)["WinDLL"]("xinput1_4")[_XINPUT_CAPABILITIES]
        except (OSError, AttributeError):
            # As under Wine. pyglet's import would fail; DirectInput can read those pads too.
            pyglet.options.win32_disable_xinput = True
        windows = _backend("win32")
        self._managers = [windows._di_device_manager]
        if windows._xinput_enabled:
            self._managers.append(windows._xinput_device_manager)
        for manager in self._managers:
            manager.push_handlers(on_connect=self._changed, on_disconnect=self._changed)

    def _controller(self, device: "Device") -> "Controller | None":
        direct = _backend("win32.directinput")
        if not direct._create_joystick(device):  # keyboards and mice are listed too
            return None
        return direct._create_controller(device) or _plain_stick(device)


class _MacPorts:
    """The devices of the system's HID manager."""

    def __init__(self, changed: Callable[..., None]) -> None:
        self._changed = changed
        self._hid = _backend("macos.darwin_hid")
        self._hid._hid_manager.push_handlers(on_connect=changed, on_disconnect=changed)

    def attached(self) -> _Attached:
        return {
            device: partial(self._controller, device)
            for device in self._hid._hid_manager.devices
            if device.is_joystick() or device.is_gamepad() or device.is_multi_axis()
        }

    def close(self) -> None:
        self._hid._hid_manager.remove_handlers(
            on_connect=self._changed, on_disconnect=self._changed
        )

    def _controller(self, device: object) -> "Controller | None":
        hid = self._hid
        return hid._create_controller(device, None) or _plain_stick(hid.PygletDevice(None, device))


_PORTS: dict[str, Callable[[Callable[..., None]], _Ports]] = {
    "win32": _WindowsPorts,
    "darwin": _MacPorts,
}


def _backend(name: str) -> Any:
    return import_module(f"pyglet.input.{name}")


def _plain_stick(device: "Device") -> "Controller":
    """A mapping for a device that has none. pyglet's Joystick would misread a hat on Windows."""
    from pyglet.input import AbsoluteAxis, Controller
    from pyglet.input.controller import Relation

    names = [each.name or "" for each in device.get_controls() if isinstance(each, AbsoluteAxis)]
    axes = [name for name in names if not name.startswith("hat")]
    mapping = {"a": Relation("button", 0), "b": Relation("button", 1)}
    mapping |= {"dpup": Relation("hat0", 1), "dpright": Relation("hat0", 2)}
    mapping |= {f"left{name}": Relation("axis", axes.index(name)) for name in "xy" if name in axes}
    return Controller(device, mapping)


def _settle_buttons(device: "Device") -> None:
    """pyglet takes a button's first report for a release, which would cancel a held d-pad."""
    from pyglet.input import Button

    for control in device.get_controls():
        if isinstance(control, Button) and not control.value:
            control.value = False


def _bitmap(words: str) -> int:
    """The kernel prints one as C longs in hexadecimal, the highest first."""
    digits = 2 * ctypes.sizeof(ctypes.c_long)
    return int("0" + "".join(word.zfill(digits) for word in words.split()), 16)


class _RawDevice(ctypes.Structure):
    """Windows' RAWINPUTDEVICELIST."""

    _fields_ = (("handle", ctypes.c_void_p), ("kind", ctypes.c_uint32))


class _RawDeviceInfo(ctypes.Structure):
    """Windows' RID_DEVICE_INFO, as it is for a HID device."""

    _fields_ = (
        ("size", ctypes.c_uint32),
        ("kind_vendor_product_version", ctypes.c_uint32 * 4),
        ("page", ctypes.c_uint16),
        ("usage", ctypes.c_uint16),
        ("padding", ctypes.c_uint32 * 2),
    )


def _windows_has_stick() -> bool:
    """Raw Input lists XInput's pads as well as DirectInput's, and answers at once."""
    # Our own copy of the library, as pyglet declares other argument types on the shared one.
    user32 = vars(ctypes)["WinDLL"]("user32")
    count, entry_size = ctypes.c_uint(), ctypes.sizeof(_RawDevice)
    user32.GetRawInputDeviceList(None, ctypes.byref(count), entry_size)
    devices = (_RawDevice * count.value)()
    user32.GetRawInputDeviceList(devices, ctypes.byref(count), entry_size)
    for device in devices:
        info = _RawDeviceInfo(ctypes.sizeof(_RawDeviceInfo))
        handle, size = ctypes.c_void_p(device.handle), ctypes.c_uint(info.size)
        user32.GetRawInputDeviceInfoW(
            handle, _RIDI_DEVICEINFO, ctypes.byref(info), ctypes.byref(size)
        )
        if device.kind == _RIM_TYPEHID and (info.page, info.usage) in _HID_STICKS:
            return True
    return False


def _clamped(value: float) -> float:
    return max(-1.0, min(value, 1.0))


def _wake_loop() -> None:
    """These systems call us with the loop's sleep already set, past anything newly scheduled."""
    if sys.platform in ("win32", "darwin"):
        pyglet.app.platform_event_loop.notify()
