"""This module works out how a player has fared with the fields of the day.

Only the first game on a day's field counts, and that game is called the day's "try". A player who
is shown the mines beforehand (a "sight") has no try that day.
"""

from collections.abc import Mapping
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

from apple2ui.engine.field import Terms
from apple2ui.engine.game import Outcome
from apple2ui.engine.judge import Worth
from apple2ui.engine.layout import Layout
from apple2ui.records.file.database import Database
from apple2ui.records.players import PLAYER_BY_KEY, key_of
from apple2ui.records.results import Streaks
from apple2ui.records.verdicts import worth_named

_DAY = timedelta(days=1)


class Fate(Enum):
    """This says what came of a day's try."""

    UNFINISHED = auto()
    WON = auto()
    WON_LATE = auto()
    """The try was begun after its day, and so is no part of a streak."""
    HELPED = auto()
    LOST = auto()
    SEEN = auto()
    """There was no try, since the mines had been seen."""


_WINS: dict[Worth | None, Fate] = {Worth.TRY: Fate.WON, Worth.LATE_TRY: Fate.WON_LATE}


class FirstTry(NamedTuple):
    """This is the result of the one game on a day's field that counts."""

    fate: Fate
    seconds: float


def first_tries(database: Database, player: str) -> dict[date, FirstTry]:
    """Return a player's try for each day that has one, or whose mines they have seen.

    A try begins with the first reveal.
    """
    # A day that has been edited into something else than a date does not equal date(day).
    of_a_day = f"player = {PLAYER_BY_KEY} AND day IS NOT NULL AND day = date(day)"
    sights = database.read(f"SELECT day FROM sights WHERE {of_a_day}", (key_of(player),))
    # A game counts once its mines are laid, or once it is `listed` as having ended.
    games = database.read_typed(
        "games",
        (str, object, object, object, float),
        "SELECT day, terms, outcome, worth, seconds FROM games INDEXED BY by_day"
        f" WHERE {of_a_day} AND (fingerprint NOT NULL OR listed) ORDER BY finish_order DESC",
        (key_of(player),),
    )
    found = [(day, FirstTry(Fate.SEEN, 0)) for (day,) in sights]
    found += [(day, _as_a_try(*game)) for day, *game in games]
    # The dictionary keeps the last entry for each day, so the one that counts must come last.
    found.sort(key=lambda entry: _precedence(entry[1]))
    return {date.fromisoformat(day): tried for day, tried in found}


def day_played_on(database: Database, layout: Layout) -> date | None:
    """Return the day whose field has those mines, if anybody here has played it."""
    query = "SELECT day FROM games WHERE fingerprint = ? AND day = date(day) LIMIT 1"
    found = database.read(query, (layout.fingerprint,))
    return date.fromisoformat(found[0][0]) if found else None


def is_open(tried: FirstTry | None) -> bool:
    """Say whether a day's try is still to be made or finished."""
    return not tried or tried.fate is Fate.UNFINISHED


def streaks(tries: Mapping[date, FirstTry], today: date) -> Streaks:
    """Measure the present and longest runs of days whose field was won on the day.

    The present run stands for as long as the next day can still be won.
    """
    runs: dict[date, int] = {}
    for day in sorted(day for day, tried in tries.items() if tried.fate is Fate.WON):
        runs[day] = runs.get(day - _DAY, 0) + 1
    last = today - _DAY if is_open(tries.get(today)) else today
    if last in tries and is_open(tries[last]):  # begun before midnight, and not yet over
        last -= _DAY
    return Streaks(runs.get(last, 0), max(runs.values(), default=0))


def _precedence(tried: FirstTry) -> int:
    """Rank a day's entries: a try that has ended beats a sight, which beats an unfinished try."""
    return {Fate.UNFINISHED: 0, Fate.SEEN: 1}.get(tried.fate, 2)


def _as_a_try(terms: str, outcome: str | None, worth: object, seconds: float) -> FirstTry:
    if terms != Terms.DAILY:
        return FirstTry(Fate.SEEN, 0)
    if outcome != Outcome.WON:
        return FirstTry(Fate.LOST, seconds) if outcome else FirstTry(Fate.UNFINISHED, 0)
    return FirstTry(_WINS.get(worth_named(worth), Fate.HELPED), seconds)
