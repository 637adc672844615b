"""Decides what a game counts for, and why. Every screen and record takes its answer from here.

It guards honest players from accidents. The game is offline and open, so it looks for no cheats.
"""

from datetime import date
from enum import Enum
from typing import NamedTuple

from apple2ui.engine.field import Field, Terms
from apple2ui.engine.game import Game, Goal

PRACTICE_TERMS = (Terms.SEEDED, Terms.GIVEN, Terms.AGAIN)
"""On these terms somebody could know the mines, so the overall win rate and streak omit them."""


class Worth(Enum):
    """Says what a win counts for. Each value is the reason, as it is told to the player."""

    TRY = "Only this try counts for today"
    LATE_TRY = "A past day: ranked, but no streak"
    RANKED = "New mines: a win is ranked"
    POINTS = "A safe crossing earns points"
    CHOSEN = "Not ranked: somebody chose these mines"
    SEEN = "Practice: you have seen these mines"
    PART_OPEN = "Practice: it began with squares open"
    HELPED = "Not ranked: the coach helped"
    INSTANT = "Not ranked: the first move ended it"

    @property
    def ranks(self) -> bool:
        """Tell whether the time may be a best time."""
        return self in (Worth.TRY, Worth.LATE_TRY, Worth.RANKED)

    @property
    def challenges(self) -> bool:
        """Tell whether the time is a fair one to send to a friend."""
        return self.ranks or self is Worth.CHOSEN


class Circumstances(NamedTuple):
    """Gathers all that a game's worth depends on."""

    terms: Terms
    is_a_walk: bool = False
    was_helped: bool = False
    was_seen: bool = False
    """Whether its player had seen these mines before."""
    began_part_open: bool = False
    ended_at_once: bool = False
    is_on_its_day: bool = False
    """For a field of the day, whether its player first met it on that day."""

    @classmethod
    def of(cls, field: Field, game: Game, seconds: float, shown_on: date) -> "Circumstances":
        """Gather the circumstances of a game, before, during or after its play."""
        return cls(
            field.terms,
            is_a_walk=field.rules.goal is Goal.CROSS,
            was_helped=game.helped,
            was_seen=field.was_seen,
            began_part_open=bool(field.layout and field.layout.opened),
            ended_at_once=bool(game.started and game.outcome and not seconds),
            is_on_its_day=shown_on == field.day,
        )

    def after_a_sight(self) -> "Circumstances":
        """Correct the circumstances, once it turns out that the player had seen the mines."""
        terms = self.terms if self.terms in PRACTICE_TERMS else Terms.AGAIN
        return self._replace(terms=terms, was_seen=True)


def judge(game: Circumstances) -> Worth:
    """Decide what a win counts for. Where several reasons apply, the first below is given."""
    is_chosen = game.terms in PRACTICE_TERMS
    if game.is_a_walk:
        return Worth.SEEN if is_chosen else Worth.POINTS
    if game.was_helped:
        return Worth.HELPED
    if game.was_seen:
        return Worth.SEEN
    if game.began_part_open:
        return Worth.PART_OPEN
    if game.ended_at_once:
        return Worth.INSTANT
    if game.terms is Terms.DAILY:
        return Worth.TRY if game.is_on_its_day else Worth.LATE_TRY
    return Worth.CHOSEN if is_chosen else Worth.RANKED


def points(worth: Worth, game: Game) -> int:
    return game.points if worth is Worth.POINTS else 0
