"""Describes a replay as other programs keep one: a field, and what the mouse did over it."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import Layout
from apple2ui.engine.played import Waypoint
from apple2ui.errors import InputError

SQUARE_PIXELS = 16


class Kind(StrEnum):
    """Says what the mouse did, by the names that RAWVF and EVF share."""

    LEFT_DOWN = "lc"
    LEFT_UP = "lr"
    RIGHT_DOWN = "rc"
    RIGHT_UP = "rr"
    MIDDLE_DOWN = "mc"
    MIDDLE_UP = "mr"
    EARLY_MARK = "pf"  # made before the recording began
    BOTH_DOWN = "cc"
    SHIFT_LEFT_DOWN = "sc"  # it chords when it comes up
    LEFT_TOGGLE = "l"
    RIGHT_TOGGLE = "r"
    MIDDLE_TOGGLE = "m"
    MOVE = "mv"  # given now and then in a long stretch with no click, for a reader to pause at
    SWITCH_QUERIES = "mt"  # turns question marks on or off


class Event(NamedTuple):
    """Records a button going down or up. The square may be off the field."""

    kind: Kind
    square: Square
    milliseconds: int


class Mode(StrEnum):
    """Says what sets a game apart from a standard one, by RAWVF's names."""

    STANDARD = "classic"
    KNOWN_FIELD = "UPK"
    HELPED = "cheat"
    OPENING_START = "win7"
    NO_GUESS = "no-guess"
    OTHER_RULES = "other"


MODE_NUMBERS = {
    Mode.STANDARD: 0,
    Mode.KNOWN_FIELD: 1,
    Mode.HELPED: 2,
    Mode.OPENING_START: 4,
    Mode.NO_GUESS: 5,
}
"""The numbers that EVF and RMV give to the modes."""


class Replay(NamedTuple):
    """Holds what was read from a replay file, in any format."""

    layout: Layout
    events: Iterable[Event]
    """The events may allow only one pass, and a bad one may raise its error only then."""
    milliseconds: int | None = None
    """The game's time, where the file can be trusted for it."""
    outcome: Outcome | None = None
    """The outcome, if the file says that the game was won or lost."""
    queries: bool = False
    """Whether a second right click gives a question mark, at the start."""
    left_chords: bool = False
    """Whether a left click on a number chords."""
    player: str = ""
    pointer: Iterable[Waypoint] = ()
    """The mouse's path, timed by the same clock as the events."""
    program: str = "Unknown"
    started: float = 0
    """When the game began, in seconds since 1970, if the file says."""
    mode: Mode = Mode.STANDARD


class Label(NamedTuple):
    """Holds what a file that we write says about its game."""

    software: str
    player: str
    started: float
    """When the game began, in seconds since 1970."""
    mode: Mode


def numbered_mode(number: int) -> Mode:
    return next((mode for mode, its in MODE_NUMBERS.items() if its == number), Mode.OTHER_RULES)


def program_in(title: str, otherwise: str) -> str:
    """Take a program's name, less its version, from a title like `Minesweeper Arbiter 0.52`."""
    words = takewhile(str.isalpha, title.split())
    name = " ".join(word for word in words if word.lower() != "version") or title.strip()
    short = name.removeprefix("Minesweeper ")
    return short if len(short) > 1 else name or otherwise


def square_at(x: int, y: int, square_pixels: int) -> Square:
    if square_pixels < 1:
        raise InputError("this replay gives its squares no size")
    return Square(x // square_pixels, y // square_pixels)


def waypoint(x: int, y: int, square_pixels: int, milliseconds: int) -> Waypoint:
    return Waypoint(milliseconds / 1000, x / square_pixels, y / square_pixels)


def centre_of(square: Square) -> tuple[int, int]:
    x, y = (place * SQUARE_PIXELS + SQUARE_PIXELS // 2 for place in square)
    return x, y
