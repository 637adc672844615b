"""Reads game controllers and joysticks through pyglet, whenever they are plugged in."""

import os
import sys
import warnings
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING

import pyglet

from apple2ui.hosts.pad import Pad
from apple2ui.hosts.window.input.plugging import Plugging
from apple2ui.machine.keys import PadButton

if TYPE_CHECKING:
    from pyglet.input import Controller, Device
    from pyglet.math import Vec2

_BUTTONS = {"a": PadButton.FIRST, "b": PadButton.SECOND, "start": PadButton.START}
# Where the buttons are on a stick that has no mapping. Cheap pads put Select and Start at 8 and 9.
_USUAL_BUTTONS = {"a": 0, "b": 1, "back": 8, "start": 9}
_UNUSUAL_BUTTONS = {"0x0079/0x0011": {"a": 2}}  # a common copy of the SNES pad
_LINUX_FIRST_PAD_BUTTON = 0x120  # BTN_JOYSTICK; below it are a keyboard's keys


class Controllers:
    """Passes the events of every attached controller and joystick to the one `Pad`."""

    def __init__(self, pad: Pad) -> None:
        self._pad = pad
        self._open: list[Controller] = []
        self._plugging = Plugging(self.rescan)

    def on_focus(self) -> None:
        if self._plugging.may_have_missed_one:
            self.rescan()

    def rescan(self) -> None:
        """Open everything afresh, since asking pyglet for its lists rewires their devices."""
        before = self._makes()
        self._release_all()
        self._pad.let_go()
        # A device that is refused to us, or describes itself oddly, must not end a game.
        with warnings.catch_warnings(action="ignore"), suppress(Exception):
            for controller in _attached():
                with suppress(Exception):
                    controller.device.open()  # the Controller's own would set up rumble
                    _settle_buttons(controller.device)
                    controller.push_handlers(self)
                    self._open.append(controller)
        if before - self._makes():
            self._pad.on_unplugged()

    def close(self) -> None:
        self._plugging.close()
        self._release_all()

    def on_stick_motion(self, controller: "Controller", stick: str, position: "Vec2") -> None:
        if stick == "leftstick":
            self._pad.on_stick(position.x, -position.y)
            _wake_loop()

    def on_dpad_motion(self, controller: "Controller", direction: "Vec2") -> None:
        self._pad.on_d_pad(round(direction.x), round(-direction.y))
        _wake_loop()

    def on_button_press(self, controller: "Controller", button: str) -> None:
        if button in _BUTTONS:
            self._pad.on_button(_BUTTONS[button])
        elif button == "back":
            self._pad.on_back()
        _wake_loop()

    def _makes(self) -> Counter[str]:
        return Counter(_make_of(controller.device) for controller in self._open)

    def _release_all(self) -> None:
        while self._open:
            controller = self._open.pop()
            controller.remove_handlers(self)
            with suppress(OSError):
                controller.device.close()


def _attached() -> list["Controller"]:
    """Return the pads that pyglet has a mapping for, and then the sticks that it has none for."""
    import pyglet.input

    sticks = [stick.device for stick in pyglet.input.get_joysticks()]
    pads = [_numbered_as_mapped(pad) for pad in pyglet.input.get_controllers()]
    mapped = {pad.device.get_guid() for pad in pads}
    pads += [_plain_stick(stick) for stick in sticks if stick.get_guid() not in mapped]
    # Steam adds a virtual pad for each real one, and names the real ones here.
    doubled = os.environ.get("SDL_GAMECONTROLLER_IGNORE_DEVICES", "").lower().split(",")
    return [pad for pad in pads if _make_of(pad.device) not in doubled]


def _make_of(device: "Device") -> str:
    """Return the vendor and product, as `0x045e/0x02fd`. A GUID has each low byte first."""
    guid = device.get_guid().lower()
    return f"0x{guid[10:12]}{guid[8:10]}/0x{guid[18:20]}{guid[16:18]}"


def _numbered_as_mapped(pad: "Controller") -> "Controller":
    """Renumber a pad's buttons on Linux, so that they match its mapping.

    The mappings count a pad's keyboard keys last, but pyglet counts them first.
    """
    from pyglet.input import Button, Controller
    from pyglet.input.controller import get_mapping

    if sys.platform == "linux" and (mapping := get_mapping(pad.device.get_guid())):
        pad.device.get_controls().sort(
            key=lambda control: (
                isinstance(control, Button)
                and vars(control)["event_code"] < _LINUX_FIRST_PAD_BUTTON
            )
        )
        return Controller(pad.device, mapping)
    return pad


def _plain_stick(device: "Device") -> "Controller":
    """Make up a mapping for a device with none. pyglet's Joystick misreads a hat on Windows."""
    from pyglet.input import AbsoluteAxis, Controller
    from pyglet.input.controller import Relation

    names = [each.name or "" for each in device.get_controls() if isinstance(each, AbsoluteAxis)]
    axes = [name for name in names if not name.startswith("hat")]
    buttons = _USUAL_BUTTONS | _UNUSUAL_BUTTONS.get(_make_of(device), {})
    mapping = {name: Relation("button", number) for name, number in buttons.items()}
    mapping |= {"dpup": Relation("hat0", 1), "dpright": Relation("hat0", 2)}
    mapping |= {f"left{name}": Relation("axis", axes.index(name)) for name in "xy" if name in axes}
    return Controller(device, mapping)


def _settle_buttons(device: "Device") -> None:
    """Give each button a state, or pyglet takes its first report for a release of the d-pad."""
    from pyglet.input import Button

    for control in device.get_controls():
        if isinstance(control, Button) and not control.value:
            control.value = False


def _wake_loop() -> None:
    """Wake the loop on the systems that call us with its sleep already set."""
    if sys.platform in ("win32", "darwin"):
        pyglet.app.platform_event_loop.notify()
