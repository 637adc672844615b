"""One player's records, a screenful at a time. Every query is answered from an index."""

from datetime import date, timedelta
from typing import NamedTuple

from apple2ui.engine.field import Category
from apple2ui.records.database import Database

_TIMED = "outcome = 'won' AND ranked"


class Player(NamedTuple):
    """Someone who has finished a game."""

    id: int
    name: str


class Shelf(NamedTuple):
    """A player's finished games in one program and category; or, with neither, all of them."""

    player: int
    program: str | None
    category: Category | None
    played: int
    won: int
    best_seconds: float | None


class Week(NamedTuple):
    """The games begun in the seven days from a Monday."""

    monday: date
    played: int = 0
    won: float = 0
    timed: float = 0
    """How many wins were ranked."""
    total_seconds: float = 0.0
    """Of the ranked wins."""


def players(database: Database) -> list[Player]:
    query = (
        "SELECT id, name FROM players WHERE EXISTS"
        " (SELECT 1 FROM games WHERE player = players.id AND finish_order > 0) ORDER BY key"
    )
    return [Player(*row) for row in database.read(query)]


def shelves(database: Database, player: int) -> list[Shelf]:
    """The shelf of all games, and then the others, with the one last played first."""
    rows = database.read(
        "SELECT game, field, outline, guarantee, count(*), sum(outcome = 'won'),"
        f" min(CASE WHEN {_TIMED} THEN seconds END) FROM games INDEXED BY by_category"
        " WHERE player = ? AND finish_order > 0"
        " GROUP BY game, field, outline, guarantee ORDER BY max(finish_order) DESC",
        (player,),
    )
    found = [Shelf(player, row[0], Category(*row[1:4]), *row[4:]) for row in rows]
    played, won = sum(shelf.played for shelf in found), sum(shelf.won for shelf in found)
    return [Shelf(player, None, None, played, won, None), *found]


def streaks(database: Database, shelf: Shelf) -> tuple[int, int]:
    """The present run of wins without help, and the longest."""
    where, values = _on(shelf)
    rows = database.read(
        "SELECT group_concat(letter, '') FROM"
        " (SELECT CASE outcome WHEN 'won' THEN 'w' ELSE ' ' END AS letter"
        f" FROM games WHERE {where} AND NOT (helped AND outcome = 'won') ORDER BY finish_order)",
        values,
    )
    runs = "".join(letters or "" for (letters,) in rows).split(" ")
    return len(runs[-1]), max(map(len, runs))


def fastest(database: Database, shelf: Shelf, limit: int) -> list[int]:
    """The ids of the best times."""
    where, values = _on(shelf)
    query = f"SELECT id FROM games WHERE {where} AND {_TIMED} ORDER BY seconds, id LIMIT ?"
    return [game_id for (game_id,) in database.read(query, (*values, limit))]


def latest(database: Database, shelf: Shelf, places: range) -> list[int]:
    """The ids of the games at those places, counting back from the last to end."""
    where, values = _on(shelf)
    query = f"SELECT id FROM games WHERE {where} ORDER BY finish_order DESC LIMIT ? OFFSET ?"
    return [game_id for (game_id,) in database.read(query, (*values, len(places), places.start))]


def weeks(database: Database, shelf: Shelf, count: int) -> list[Week]:
    """So many weeks, up to that of the last game."""
    where, values = _on(shelf)
    last = database.read(
        f"SELECT date(substr(started, 1, 10)) FROM games WHERE {where}"
        " ORDER BY finish_order DESC LIMIT 1",
        values,
    )
    if not last or not last[0][0]:
        return []
    day = date.fromisoformat(last[0][0])
    first = day - timedelta(days=day.weekday(), weeks=count - 1)
    query = (
        f"SELECT count(*), total(outcome = 'won'), total({_TIMED}), total(seconds * ({_TIMED}))"
        f" FROM games INDEXED BY by_date WHERE {where} AND started >= ? AND started < ?"
    )
    found = []
    for number in range(count):
        monday, next_monday = (first + timedelta(weeks=n) for n in (number, number + 1))
        rows = database.read(query, (*values, monday.isoformat(), next_monday.isoformat()))
        found.append(Week(monday, *rows[0]) if rows else Week(monday))
    return found


def _on(shelf: Shelf) -> tuple[str, tuple[object, ...]]:
    everything = "player = ? AND finish_order > 0"
    if shelf.category is None:
        return everything, (shelf.player,)
    where = f"{everything} AND game = ? AND field = ? AND outline = ? AND guarantee = ?"
    return where, (shelf.player, shelf.program, *shelf.category)
