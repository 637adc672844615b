"""Describes what a finger does to a program, once a host has judged what the touch meant."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from apple2ui.machine.keys import Point


class Press(Enum):
    """Says how long a finger stayed, before it lifted where it had landed."""

    TAP = auto()
    IN_DOUBT = auto()  # too slow for a tap and too quick for a hold: only a button answers it
    HOLD = auto()


class Drag(NamedTuple):
    """Describes one step of a sliding finger. Its points may lie outside the picture."""

    start: Point
    before: Point
    now: Point
    is_sideways: bool
    """Whether it set out across, and not up or down."""

    def rows_crossed(self, height: int) -> int:
        """How many rows of that height it has just gone down. Up is negative."""
        return (self.now.y - self.start.y) // height - (self.before.y - self.start.y) // height


class ThumbKey(NamedTuple):
    """Describes a button beside the text page, since the page's letters are too small to touch."""

    word: str
    press: Callable[[], object]
    key_name: str = ""
    """The key that it stands for, by which the page may speak of it."""
    repeats: bool = False
    """Whether it acts as the finger lands, and goes on acting. Only a harmless key may."""


class ThumbKeys(NamedTuple):
    """Holds all the buttons that a text page needs, to be played with no keyboard."""

    pad: Sequence[ThumbKey | None] = ()
    """For the left thumb: up to three rows of three, with gaps."""
    main: Sequence[ThumbKey] = ()
    """For the right thumb."""
    others: Sequence[ThumbKey] = ()
