"""This module lists the players with their counts of games, and renames a player."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from apple2ui.records import counts, ownership
from apple2ui.records.file.database import Database
from apple2ui.records.players import NOBODY, key_of
from apple2ui.records.record import microseconds
from apple2ui.records.results import nameless

_GAMES = "SELECT count(*) FROM games WHERE player = players.id AND listed"
_WAITING = (
    "SELECT count(*) FROM unfinished CROSS JOIN games ON games.id = unfinished.game"
    " WHERE player = players.id"
)
_HAS_PROGRESS = " OR ".join(
    f"EXISTS (SELECT 1 FROM {table} WHERE player = players.id)" for table in counts.TABLES
)


class Player(NamedTuple):
    """This is one line of the list of players."""

    name: str
    games: int
    """This counts the finished games, including imported replays."""
    replays: int
    waiting: int


def roll(database: Database) -> list[Player]:
    """List by name everyone who has a game, a score, or some progress in the course or drills."""
    query = f"""SELECT name, ({_GAMES}) AS finished, ({_GAMES} AND imported != ''),
        ({_WAITING}) AS begun
        FROM players WHERE finished OR begun OR {_HAS_PROGRESS} ORDER BY key"""
    return [*map(Player._make, database.read_typed("players", (str,), query))]


def entry_of(database: Database, name: str) -> Player | None:
    """Return the line for the player with that name, if they are listed."""
    return next((found for found in roll(database) if key_of(found.name) == key_of(name)), None)


def rename(database: Database, old: str, new: str, now: datetime) -> None:
    """Give all that one player has to a new name, or to another player."""
    # Games that go to the nameless player do not make a login a name that others may be shown.
    is_to_the_nameless = key_of(old) != key_of(new) and key_of(new) == key_of(nameless(database))
    is_a_name = not is_to_the_nameless and key_of(new) != key_of(NOBODY)
    at = microseconds(now)
    database.require(partial(ownership.rename, old=old, new=new, now=at, chosen=is_a_name))
