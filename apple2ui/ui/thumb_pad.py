"""Makes the square of nine keys that lies under the left thumb, beside a text page."""

from collections.abc import Callable
from functools import partial

from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Key
from apple2ui.machine.touch import ThumbKey

ARROWS = "\u2196\u2191\u2197\u2190 \u2192\u2199\u2193\u2198"
"""An arrow for each of the nine keys, in reading order, which points away from the middle."""


def arrow_pad(machine: Machine, has_use_for: Callable[[str], bool]) -> list[ThumbKey | None]:
    """Return the four arrows in a cross, or nothing if none has a use.

    They repeat when held, which is safe because they only move a cursor.
    """
    up, down = "AZ" if Key.UP in machine.hardware.missing_keys else (Key.UP, Key.DOWN)
    keys = ("", up, "", Key.LEFT, "", Key.RIGHT, "", down, "")
    pad = [
        ThumbKey(arrow, partial(machine.hold, key), repeats=True) if key else None
        for arrow, key in zip(ARROWS, keys, strict=True)
    ]
    return pad if any(map(has_use_for, filter(None, keys))) else []
