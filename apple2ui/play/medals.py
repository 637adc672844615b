"""This module works out a player's medals on the three standard levels from their ranked wins.

The medals of a level form a ladder, and a `Rung` is how far up it a player has come.
"""

from enum import IntEnum
from math import inf
from pathlib import Path
from typing import NamedTuple

from apple2ui.engine.field import STANDARD_LEVELS
from apple2ui.play.context import Context
from apple2ui.records import results

_ART = Path(__file__).with_name("medal_art")


class Medal(IntEnum):
    """The medals are numbered in order, from the easiest to earn to the hardest."""

    BRONZE = 0
    SILVER = 1
    GOLD = 2
    DIAMOND = 3

    @property
    def word(self) -> str:
        return self.name.capitalize()


TIMES_TO_BEAT = {
    "beginner": (120, 45, 20, 8),
    "intermediate": (300, 150, 80, 40),
    "expert": (720, 360, 180, 100),
}
"""A win must take less than these seconds to earn each medal, from bronze to diamond."""


class Rung(NamedTuple):
    """A rung is the best medal, if any, that a player holds on one level."""

    level: str
    medal: Medal | None

    @classmethod
    def of(cls, level: str, best_seconds: float | None) -> "Rung":
        shown = inf if best_seconds is None else round(best_seconds, 2)  # as the clock has it
        earned = (Medal(n) for n, time in enumerate(TIMES_TO_BEAT[level]) if shown < time)
        return cls(level, max(earned, default=None))

    @property
    def picture(self) -> Path:
        return _ART / f"{'none' if self.medal is None else self.medal.name.lower()}.txt"

    @property
    def next_up(self) -> tuple[Medal, int] | None:
        """Return the next medal and its time to beat, or None if the player has them all."""
        place = 0 if self.medal is None else self.medal + 1
        return (Medal(place), TIMES_TO_BEAT[self.level][place]) if place < len(Medal) else None

    @property
    def aim(self) -> str:
        """Say in a few letters what time to beat next."""
        if not self.next_up:
            return "Top medal"
        return f"{'Medal' if self.medal is None else 'Next'}: {self.next_up[1]} s"


def rung_of(context: Context, player: str, level: str) -> Rung:
    return Rung.of(level, next(iter(_two_best(context, player, level)), None))


def medal_just_earned(context: Context, player: str, level: str, seconds: float) -> Medal | None:
    """Return the medal that a ranked win has earned, unless the player held it already.

    Call this only after the win is saved, since it looks for the win in the records.
    """
    best, *others = _two_best(context, player, level) or [seconds]
    held, before = (Rung.of(level, time).medal for time in (best, min(others, default=None)))
    return held if best == seconds and held != before else None


def _two_best(context: Context, player: str, level: str) -> list[float]:
    """Return the player's two best times on a level, with the faster first."""
    programs, category = context.sharers(context.home), STANDARD_LEVELS[level].category
    return results.best_on_any_terms(context.database, player, programs, category)
