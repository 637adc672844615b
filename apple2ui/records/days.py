"""How a player has fared with the fields of the day."""

from collections.abc import Mapping
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

from apple2ui.engine.layout import Layout
from apple2ui.records.file.database import Database
from apple2ui.records.players import PLAYER_BY_KEY, key_of
from apple2ui.records.results import Streaks

_DAY = timedelta(days=1)


class Fate(Enum):
    """What came of a first try."""

    UNFINISHED = auto()
    WON = auto()
    WON_LATE = auto()
    """It was begun after its day, and so is no part of a streak."""
    HELPED = auto()
    LOST = auto()


class FirstTry(NamedTuple):
    """The one game of a day's field that counts."""

    fate: Fate
    seconds: float


def first_tries(database: Database, player: str) -> dict[date, FirstTry]:
    """A try begins with the first reveal, which starts the clock."""
    rows = database.read_typed(
        "games",
        (str, object, object, object, float),
        "SELECT day, outcome, helped, substr(started, 1, 10) = day, seconds"
        f" FROM games INDEXED BY by_day WHERE player = {PLAYER_BY_KEY} AND day IS NOT NULL"
        " AND day = date(day) AND terms = 'daily' AND (fingerprint NOT NULL OR listed)"
        " ORDER BY julianday(started) DESC, id DESC",
        (key_of(player),),
    )
    return {date.fromisoformat(day): FirstTry(_fate(*how), seconds) for day, *how, seconds in rows}


def has_seen(database: Database, player: str, layout: Layout) -> bool:
    """Whether they have played these mines as a given field, such as a friend's code."""
    query = f"SELECT 1 FROM games WHERE fingerprint = ? AND player = {PLAYER_BY_KEY} LIMIT 1"
    return bool(database.read(query, (layout.fingerprint, key_of(player))))


def streaks(tries: Mapping[date, FirstTry], today: date) -> Streaks:
    """Runs of days that were won on the day. Until today's is over, yesterday's run stands."""
    runs: dict[date, int] = {}
    for day in sorted(day for day, tried in tries.items() if tried.fate is Fate.WON):
        runs[day] = runs.get(day - _DAY, 0) + 1
    is_open = today not in tries or tries[today].fate is Fate.UNFINISHED
    return Streaks(runs.get(today - _DAY if is_open else today, 0), max(runs.values(), default=0))


def _fate(outcome: str | None, helped: bool, on_the_day: bool) -> Fate:
    if outcome != "won":
        return Fate.LOST if outcome else Fate.UNFINISHED
    if helped:
        return Fate.HELPED
    return Fate.WON if on_the_day else Fate.WON_LATE
