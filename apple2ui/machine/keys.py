"""What reaches a program from outside: keys, the mouse and signals."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Key(StrEnum):
    """A key is its ASCII character; these are the ones with names."""

    NULL = "\x00"
    PAGEUP = "\x02"  # the Apple has neither page key, so they arrive as Ctrl+B and Ctrl+F
    PAGEDOWN = "\x06"
    LEFT = "\x08"
    TAB = "\x09"
    DOWN = "\x0a"
    UP = "\x0b"
    RETURN = "\x0d"
    RIGHT = "\x15"
    ESC = "\x1b"
    SPACE = " "
    DELETE = "\x7f"


# What the numeric keypad means to a program that has no use for digits.
KEYPAD_KEYS = {
    "8": Key.UP,
    "2": Key.DOWN,
    "4": Key.LEFT,
    "6": Key.RIGHT,
    "9": Key.PAGEUP,
    "3": Key.PAGEDOWN,
    "5": Key.SPACE,
    "0": Key.SPACE,
}


class Button(Enum):
    """A button of the mouse."""

    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


class Cell(NamedTuple):
    """A place on the text screen."""

    column: int
    row: int


class Mouse(NamedTuple):
    """A mouse button going down or coming up."""

    button: Button
    pressed: bool
    cell: Cell | None
    """None for a release outside the screen."""


class Signal(Enum):
    """Something that happens to the machine as a whole."""

    RESET = auto()
    PANEL = auto()
    DISK = auto()
    LAST_GAME = auto()
    AWAY = auto()  # the window lost focus or was minimised
    RESIZE = auto()
    POWER_OFF = auto()


SHORTCUTS = {"F1": Signal.PANEL, "F3": Signal.DISK, "F4": Signal.LAST_GAME}
"""The keys that the Apple lacks, and that every host gives the same meaning."""
SHORTCUTS_LINE = "F1 Panel   F3 Disk   F4 Last game"
