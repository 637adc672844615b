"""Lists the ways in which the Apple II+ and the IIe differ."""

from enum import StrEnum
from typing import NamedTuple

from apple2ui.machine.keys import Key

FRAME_SECONDS = 1 / 59.92


class Model(StrEnum):
    """Names a member of the Apple II family."""

    IIE = "iie"
    II_PLUS = "ii+"


class Hardware(NamedTuple):
    """Says what one model has, and how fast it flashes and repeats."""

    name: str
    banner: str
    """What it prints at power-on."""
    rom: str
    flash_seconds: float
    """How long flashing text stays inverse, and then how long it stays normal."""
    missing_keys: frozenset[str]
    lower_case: bool
    alternate_set: bool
    double_hi_res: bool
    repeat_delay: float | None
    """None where keys repeat only while REPT is held."""
    repeat_seconds: float


HARDWARE = {
    Model.IIE: Hardware(
        name="IIe",
        banner="Apple //e",
        rom="iie.rom",
        flash_seconds=16 * FRAME_SECONDS,
        missing_keys=frozenset(),
        lower_case=True,
        alternate_set=True,
        double_hi_res=True,
        # The real delay is 32 to 48 frames, by where in the flash cycle the key falls.
        repeat_delay=32 * FRAME_SECONDS,
        repeat_seconds=4 * FRAME_SECONDS,
    ),
    Model.II_PLUS: Hardware(
        name="II+",
        banner="APPLE ][",
        rom="ii-plus.rom",
        flash_seconds=1 / 2.18 / 2,  # an analogue timer, nominally 2.18 Hz
        missing_keys=frozenset({Key.UP, Key.DOWN, Key.TAB, Key.DELETE, Key.F2}),
        lower_case=False,
        alternate_set=False,
        double_hi_res=False,
        repeat_delay=None,
        repeat_seconds=1 / 10,
    ),
}
