"""How a player has fared with the fields of the day."""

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
    """What came of a first try."""

    UNFINISHED = auto()
    WON = auto()
    WON_LATE = auto()
    """It was begun after its day, and so is no part of a streak."""
    HELPED = auto()
    LOST = auto()
    SEEN = auto()
    """There was none, since the mines had been seen."""


_WINS: dict[Worth | None, Fate] = {Worth.TRY: Fate.WON, Worth.LATE_TRY: Fate.WON_LATE}


class FirstTry(NamedTuple):
    """The one game of a day's field that counts."""

    fate: Fate
    seconds: float


def first_tries(database: Database, player: str) -> dict[date, FirstTry]:
    """A try begins with the first reveal. A day whose mines were seen before that has none."""
    of_a_day = f"player = {PLAYER_BY_KEY} AND day IS NOT NULL AND day = date(day)"
    sights = database.read(f"SELECT day FROM sights WHERE {of_a_day}", (key_of(player),))
    games = database.read_typed(
        "games",
        (str, object, object, object, float),
        "SELECT day, terms, outcome, worth, seconds FROM games INDEXED BY by_day"
        f" WHERE {of_a_day} AND (fingerprint NOT NULL OR listed) ORDER BY finish_order DESC",
        (key_of(player),),
    )
    found = [(day, FirstTry(Fate.SEEN, 0)) for (day,) in sights]
    found += [(day, _as_a_try(*game)) for day, *game in games]
    # Of several for one day, the last is kept: a try that has ended, or else a sight.
    found.sort(
        key=lambda entry: (entry[1].fate is not Fate.UNFINISHED, entry[1].fate is not Fate.SEEN)
    )
    return {date.fromisoformat(day): tried for day, tried in found}


def day_played_on(database: Database, layout: Layout) -> date | None:
    """The day that those mines were the field of, if anybody here has played them as that."""
    query = "SELECT day FROM games WHERE fingerprint = ? AND day = date(day) LIMIT 1"
    found = database.read(query, (layout.fingerprint,))
    return date.fromisoformat(found[0][0]) if found else None


def is_open(tried: FirstTry | None) -> bool:
    """Whether a day's try is still to be made or finished."""
    return not tried or tried.fate is Fate.UNFINISHED


def streaks(tries: Mapping[date, FirstTry], today: date) -> Streaks:
    """Runs of days that were won on the day. A run stands while the next day can still be won."""
    runs: dict[date, int] = {}
    for day in sorted(day for day, tried in tries.items() if tried.fate is Fate.WON):
        runs[day] = runs.get(day - _DAY, 0) + 1
    last = today - _DAY if is_open(tries.get(today)) else today
    if last in tries and is_open(tries[last]):  # begun before midnight, and not yet over
        last -= _DAY
    return Streaks(runs.get(last, 0), max(runs.values(), default=0))


def _as_a_try(terms: str, outcome: str | None, worth: object, seconds: float) -> FirstTry:
    if terms != Terms.DAILY:
        return FirstTry(Fate.SEEN, 0)
    if outcome != Outcome.WON:
        return FirstTry(Fate.LOST, seconds) if outcome else FirstTry(Fate.UNFINISHED, 0)
    return FirstTry(_WINS.get(worth_named(worth), Fate.HELPED), seconds)
