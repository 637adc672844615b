"""This module keeps the crossing game's monthly scores, and counts each day's plays.

A win's points are added when the game is stored, by `rows.write`.
"""

from datetime import date, timedelta
from typing import NamedTuple

from apple2ui.records.file.database import Database
from apple2ui.records.players import PLAYER_BY_KEY, enrol_active, key_of


class Score(NamedTuple):
    """This holds a player's points in one month."""

    player: str
    points: int
    name_was_chosen: bool


def month_before(day: date) -> date:
    """Return the last day of the previous month."""
    return day.replace(day=1) - timedelta(days=1)


def points_of(database: Database, player: str, day: date) -> int:
    """Return a player's points in the month of that day."""
    query = f"SELECT points FROM scores WHERE month = ? AND player = {PLAYER_BY_KEY}"
    found = database.read_typed("scores", (int,), query, (_month(day), key_of(player)))
    return sum(points for (points,) in found)


def table(database: Database, day: date, limit: int) -> list[Score]:
    """Return the best scores in the month of that day, with the highest first."""
    rows = database.read_typed(
        "scores",
        (str, int),
        "SELECT name, points, chosen FROM scores JOIN players ON id = player"
        " WHERE month = ? ORDER BY points DESC, id LIMIT ?",
        (_month(day), limit),
    )
    return [Score(*row) for row in rows]


def winners(database: Database, before: date, limit: int) -> list[tuple[str, Score]]:
    """Return each month before that of `before` with its winner, the latest first."""
    rows = database.read_typed(
        "scores",
        (str, str, int),
        "SELECT month, name, points, chosen FROM (SELECT *, row_number() OVER"
        " (PARTITION BY month ORDER BY points DESC, player) AS place FROM scores WHERE month < ?)"
        " JOIN players ON id = player WHERE place = 1 ORDER BY month DESC LIMIT ?",
        (_month(before), limit),
    )
    return [(month, Score(*score)) for month, *score in rows]


def plays_made(database: Database, player: str, day: date) -> int:
    query = f"SELECT count FROM plays WHERE day = ? AND player = {PLAYER_BY_KEY}"
    found = database.read_typed("plays", (int,), query, (_day(day), key_of(player)))
    return sum(count for (count,) in found)


def take_play(database: Database, player: str, day: date, limit: int) -> bool:
    """Count a play unless the day's are used up, and say whether the player may play.

    If the count cannot be written, the play is allowed.
    """
    # `0 + count` makes a number of a value edited into text, which would beat every number.
    query = (
        "INSERT INTO plays VALUES (?, ?, 1)"
        " ON CONFLICT (day, player) DO UPDATE SET count = count + 1 WHERE 0 + count < ?"
    )
    counted = database.write(
        lambda sql: sql.execute(query, (_day(day), enrol_active(sql, player), limit)).rowcount
    )
    return counted != 0


def _day(day: date) -> str:
    return f"{day:%Y-%m-%d}"


def _month(day: date) -> str:
    return f"{day:%Y-%m}"
