"""What the owner can change about the machine and its monitor."""

from enum import StrEnum
from typing import NamedTuple

from apple2ui.machine.colors import PALETTE, Rgb
from apple2ui.machine.models import Model


class Monitor(StrEnum):
    AUTO = "auto"  # colour for a program that has colours, otherwise green
    GREEN = "green"
    AMBER = "amber"
    WHITE = "white"
    COLOR = "color"


class Effects(StrEnum):
    OFF = "off"
    SCANLINES = "scanlines"
    CRT = "crt"


class Dots(StrEnum):
    NTSC = "ntsc"
    SQUARE = "square"


class Toggle(StrEnum):
    OFF = "off"
    ON = "on"

    def __bool__(self) -> bool:
        return self is Toggle.ON


class Switches(NamedTuple):
    model: Model = Model.IIE
    monitor: Monitor = Monitor.AUTO
    effects: Effects = Effects.CRT
    dots: Dots = Dots.NTSC
    flashing: Toggle = Toggle.ON
    sound: Toggle = Toggle.ON
    fullscreen: Toggle = Toggle.ON


_PHOSPHORS = {
    Monitor.GREEN: (51, 255, 64),
    Monitor.AMBER: (255, 168, 16),
    Monitor.WHITE: (232, 240, 255),
}


def palette(monitor: Monitor) -> tuple[Rgb, ...]:
    """How each colour number looks. A monochrome tube lights its phosphor for all but black."""
    if monitor is Monitor.COLOR:
        return PALETTE
    return (PALETTE[0], *[_PHOSPHORS[monitor]] * (len(PALETTE) - 1))
