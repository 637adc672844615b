"""Somebody's win, for another player to race on the same mines."""

import re
from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from apple2ui.engine.grid import Squares
from apple2ui.engine.layout import Layout
from apple2ui.engine.played import PlayedGame

_LONGEST_NAME = 20
_NAMELESS = "I"
_BOAST = re.compile(
    r"(?P<name>[^\n>:]{0,80}?)\s*won\s+this\s+minefield\s+in\s+(?P<seconds>[0-9]{1,6}(?:[.,][0-9]+)?)\s*s"
    r"(?:\s+\((?P<day>[0-9-]{10})\))?",
    re.IGNORECASE,
)
_LONGEST_MESSAGE = 2000


class Rival(NamedTuple):
    """Who won, in what time, and how the field opened up if that is known."""

    name: str
    seconds: float
    steps: Sequence[tuple[float, Squares]] = ()
    """The open squares after each move, with its time."""
    day: date | None = None
    """If they say that it is the field of a day."""

    @classmethod
    def of(cls, played: PlayedGame, name: str) -> "Rival":
        game, steps = played.at_start(), []
        for move in played.moves:
            if game.play(move):
                steps.append((move.seconds, game.state.opened))
        return cls(name, played.seconds, steps)

    def progress(self, layout: Layout, seconds: float) -> float:
        """How much of the field they had cleared by then. With only a time, the pace is even."""
        if seconds >= self.seconds:
            return 1
        if not self.steps:
            return seconds / self.seconds
        made = bisect(self.steps, seconds, key=lambda step: step[0])
        return cleared(layout, self.steps[made - 1][1]) if made else 0


def cleared(layout: Layout, opened: Squares) -> float:
    """The share of a field's 3BV that is solved."""
    return layout.bbbv_in(opened) / layout.bbbv


def write_challenge(name: str, seconds: float, code: str, day: date | None = None) -> str:
    """One line to send to a friend."""
    words = "".join(char if char.isprintable() and char not in ">:" else " " for char in name)
    who = " ".join(words[:_LONGEST_NAME].split()) or _NAMELESS
    return f"{who} won this Minefield in {seconds:.2f} s{f' ({day})' if day else ''}: {code}"


def read_challenge(text: str) -> Rival | None:
    """The sender of such a line, even if a mail program has quoted or wrapped it."""
    found = _BOAST.search(text[:_LONGEST_MESSAGE])
    if not found or not (seconds := float(found["seconds"].replace(",", "."))):
        return None
    name = re.split(r"[!?]\s|(?<=\w{3})\.\s", found["name"])[-1].strip()
    is_named = name.split()[-1:] not in ([], [_NAMELESS])
    rival = Rival(name if is_named else "Your friend", seconds)
    with suppress(ValueError):
        return rival._replace(day=date.fromisoformat(found["day"] or ""))
    return rival
