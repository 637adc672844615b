"""What a game counts for, and why. Every screen and every record takes its answer from here.

It guards honest players from accidents. The game is offline and open, so it looks for no cheats.
"""

from datetime import date
from enum import Enum

from apple2ui.engine.field import Field, Origin, Terms
from apple2ui.engine.game import Game, Goal

PRACTICE_TERMS = (Terms.SEEDED, Terms.GIVEN, Terms.AGAIN)
"""Those of fields that somebody could know. They stay out of the overall win rate and streak."""


class Worth(Enum):
    """What a win is worth. Each value is the reason, as it is told to the player."""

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
        """Whether the time may be a best time."""
        return self in (Worth.TRY, Worth.LATE_TRY, Worth.RANKED)

    @property
    def challenges(self) -> bool:
        """Whether the time is a fair one to send to a friend."""
        return self.ranks or self is Worth.CHOSEN


def judge(field: Field, game: Game, seconds: float, shown_on: date) -> Worth:
    """What a player's game is worth, before, during or after it.

    The field says whether that player had seen its mines; `shown_on` is when they first met it.
    """
    is_chosen = field.terms in PRACTICE_TERMS
    if field.rules.goal is Goal.CROSS:
        return Worth.SEEN if is_chosen else Worth.POINTS
    if game.helped:
        return Worth.HELPED
    if field.was_seen:
        return Worth.SEEN
    if field.layout and field.layout.opened:
        return Worth.PART_OPEN
    if game.started and game.outcome and not seconds:
        return Worth.INSTANT
    if field.origin is Origin.DAILY:
        return Worth.TRY if shown_on == field.day else Worth.LATE_TRY
    return Worth.CHOSEN if is_chosen else Worth.RANKED


def points(worth: Worth, game: Game) -> int:
    return game.points if worth is Worth.POINTS else 0
