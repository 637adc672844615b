"""Each system's list of attached controllers and joysticks."""

import ctypes
import os
import re
import select
import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import pyglet

if TYPE_CHECKING:
    from pyglet.input import Controller, Device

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


class Ports(Protocol):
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


_PORTS: dict[str, Callable[[Callable[..., None]], Ports]] = {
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


def open_ports(changed: Callable[..., None]) -> Ports:
    return _PORTS.get(sys.platform, _LinuxPorts)(changed)
