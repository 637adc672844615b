"""A game as rows that can be taken from one set of records and put into another.

A game's `token` is drawn when it begins, and is its `identity` until it ends. The ending then adds
to that, since a game that was copied while it waited can be finished in two ways.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from apple2ui.records.players import enrol

MoveRow = tuple[str, int, int, float]
"""The action, x, y and the seconds."""

_GAME_COLUMNS = (
    "identity", "token", "game", "field", "started", "ended", "finish_order", "imported",
    "origin", "outline", "place", "day", "goal", "pays_retraced", "first_move", "guarantee",
    "width", "height", "mine_count", "terms", "fingerprint",
    "outcome", "seconds", "bbbv", "bbbv_solved", "helped", "flagged", "paused", "ranked", "points",
    "clicks",
)  # fmt: skip
_BOARD_COLUMNS = ("layout", "mines", "seed", "scene")
_FACTS = (*_GAME_COLUMNS, *_BOARD_COLUMNS, "player", "chosen", "is_waiting")
BLANK: dict[str, Any] = {
    **dict.fromkeys(_FACTS),
    "imported": "",
    "points": 0,
    "is_waiting": False,
}
"""The facts of a game of which nothing is known yet."""
_IS_WAITING = "EXISTS (SELECT 1 FROM unfinished WHERE unfinished.game = games.id)"
_MOVES_MADE = "(SELECT coalesce(max(number) + 1, 0) FROM moves WHERE moves.game = games.id)"
EXTENT = f"{_MOVES_MADE}, seconds, NOT {_IS_WAITING}"
"""How far a game has come."""
_READ = f"""SELECT {", ".join(f"games.{column}" for column in _GAME_COLUMNS)},
    {", ".join(_BOARD_COLUMNS)}, coalesce(CAST(name AS TEXT), 'Lost name ' || player),
    chosen, {_IS_WAITING}
    FROM games LEFT JOIN boards ON boards.game = games.id
    LEFT JOIN players ON players.id = player WHERE games.id = ?"""
_WRITE = f"""INSERT INTO games (id, player, {", ".join(_GAME_COLUMNS)})
    VALUES (?, ?{", ?" * len(_GAME_COLUMNS)})"""
_GAMES_A_BATCH = 250

# Play on two computers can show afterwards that a game's mines had been seen: it is the second
# ending of one game, or a day's field that its player had already played or watched.
_SECOND_TRIES = """UPDATE games AS later SET terms = 'again', guarantee = 'again', ranked = 0
    WHERE id IN (
        SELECT id FROM games WHERE token = :token AND terms NOT IN ('seeded', 'given', 'again')
        UNION SELECT id FROM games
        WHERE (fingerprint, player, terms) = (:fingerprint, :player, 'daily'))
    AND (EXISTS (
        SELECT 1 FROM games AS first WHERE first.guarantee != 'again' AND first.imported = ''
        AND (first.token = later.token OR later.terms = 'daily'
            AND (first.fingerprint, first.player) = (later.fingerprint, later.player))
        AND (julianday(first.started), coalesce(first.finish_order, 9e18))
            < (julianday(later.started), coalesce(later.finish_order, 9e18)))
    OR later.terms = 'daily' AND EXISTS (
        SELECT 1 FROM sights WHERE (fingerprint, player) = (later.fingerprint, later.player)
        AND at < coalesce(later.finish_order, 9e18)))"""


class GameRows(NamedTuple):
    """All that the records hold of one game."""

    facts: dict[str, Any]
    """Its columns in `games` and `boards`; its `player`'s name, `chosen` and `is_waiting`."""
    moves: list[MoveRow]

    @property
    def extent(self) -> tuple[int, float, bool]:
        return len(self.moves), self.facts["seconds"], not self.facts["is_waiting"]

    def goes_on_from(self, other: "GameRows") -> bool:
        """Whether this copy of a game holds all of another, and more. Two copies can part ways."""
        with suppress(TypeError):  # the user may have put anything in a column
            return self.moves[: len(other.moves)] == other.moves and self.extent > other.extent
        return False


def digest(*parts: object) -> str:
    from hashlib import sha256  # it loads OpenSSL, which no title needs

    return sha256(ascii(parts).encode()).hexdigest()[:16]


def token_for(started: str, mark: str) -> str:
    """It begins with the time, so that games which are added together lie together in an index."""
    return "".join(filter(str.isdigit, started[:19])) + mark


def identity_for(token: str, moves: Iterable[MoveRow]) -> str:
    """That of a game which those moves have ended."""
    return f"{token}-{digest([*map(tuple, moves)])}"


def microseconds(moment: str) -> int:
    return round(datetime.fromisoformat(moment).timestamp() * 1e6)


def batches_of_ids(sql: sqlite3.Connection) -> Iterator[list[int]]:
    """Every game's id, a few at a time, so that no query stays open between them."""
    query, batch = "SELECT id FROM games WHERE id > ? ORDER BY id LIMIT ?", [0]
    while batch := [found for (found,) in sql.execute(query, (batch[-1], _GAMES_A_BATCH))]:
        yield batch


def read(sql: sqlite3.Connection, game_id: int) -> GameRows | None:
    query = "SELECT action, x, y, seconds FROM moves WHERE game = ? ORDER BY number"
    for values in sql.execute(_READ, (game_id,)).fetchall():
        facts = dict(zip(_FACTS, values, strict=True))
        return GameRows(facts, sql.execute(query, (game_id,)).fetchall())
    return None


def id_of(sql: sqlite3.Connection, identity: str) -> int | None:
    found = sql.execute("SELECT id FROM games WHERE identity = ?", (identity,)).fetchall()
    return found[0][0] if found else None


def twin_of(sql: sqlite3.Connection, game: GameRows) -> int | None:
    """The same game, where either is an imported replay: its moves may be spelled another way."""
    query = (
        "SELECT id FROM games WHERE fingerprint = :fingerprint"
        " AND outcome = :outcome AND abs(seconds - :seconds) < 0.002"
    )
    only_replays = "" if game.facts["imported"] else " AND imported != ''"
    found = sql.execute(query + only_replays, game.facts).fetchall()
    return found[0][0] if found else None


def keep(sql: sqlite3.Connection, game: GameRows) -> None:
    """Store a game that is being played here, in place of what it was when it last waited."""
    facts = game.facts
    same = id_of(sql, facts["identity"])
    if same and (stored := read(sql, same)) and stored.goes_on_from(game):
        return
    earlier = same or id_of(sql, facts["token"])
    if facts["fingerprint"] or facts["is_waiting"]:
        put(sql, game._replace(facts={**facts, "finish_order": _next_place(sql, facts)}), earlier)
    elif earlier:  # a game that ends before its first reveal is not counted
        _remove_parts(sql, earlier)
        sql.execute("DELETE FROM games WHERE id = ?", (earlier,))


def put(sql: sqlite3.Connection, game: GameRows, game_id: int | None = None) -> None:
    """Write a game's rows under that id, in place of any that it has; or else under a new one."""
    facts = dict(game.facts)
    player = enrol(sql, facts["player"], chosen=bool(facts["chosen"]))
    paid = sql.execute("SELECT 1 FROM games WHERE id = ? AND points", (game_id,)).fetchall()
    sql.execute("DELETE FROM games WHERE id = ?", (game_id,))
    taken = "SELECT 1 FROM games WHERE finish_order = ?"
    while sql.execute(taken, (facts["finish_order"],)).fetchall():
        facts["finish_order"] += 1
    game_id = sql.execute(_WRITE, (game_id, player, *map(facts.get, _GAME_COLUMNS))).lastrowid
    _remove_parts(sql, game_id)
    if facts["layout"] is not None:
        board = (game_id, *map(facts.get, _BOARD_COLUMNS))
        sql.execute("INSERT INTO boards VALUES (?, ?, ?, ?, ?)", board)
    sql.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
        ((game_id, number, *move) for number, move in enumerate(game.moves)),
    )
    if facts["is_waiting"]:
        sql.execute("INSERT INTO unfinished (game) VALUES (?)", (game_id,))
    if facts["points"] and not paid:
        sql.execute(
            "INSERT INTO scores VALUES (substr(?, 1, 7), ?, ?)"
            " ON CONFLICT (month, player) DO UPDATE SET points = points + excluded.points",
            (facts["ended"] or facts["started"], player, facts["points"]),
        )
    sql.execute(_SECOND_TRIES, {**facts, "player": player})


def put_sight(
    sql: sqlite3.Connection, player: int, fingerprint: str, day: str | None, at: int
) -> None:
    """Only the first sight of some mines matters."""
    sql.execute(
        "INSERT INTO sights VALUES (?, ?, ?, ?) ON CONFLICT (player, fingerprint)"
        " DO UPDATE SET at = min(at, excluded.at), day = coalesce(day, excluded.day)",
        (player, fingerprint, day, at),
    )
    sql.execute(_SECOND_TRIES, {"token": None, "fingerprint": fingerprint, "player": player})


def _next_place(sql: sqlite3.Connection, facts: dict[str, Any]) -> int | None:
    """A game ends after every other that is here, even if the clock has been put back."""
    if not facts["outcome"]:
        return None
    ended = facts["ended"] or facts["started"]
    query = "SELECT coalesce(max(finish_order), 0) + 1 FROM games WHERE finish_order < 9e18"
    return int(max(sql.execute(query).fetchone()[0], microseconds(ended)))


def _remove_parts(sql: sqlite3.Connection, game_id: int | None) -> None:
    for table in ("unfinished", "moves", "boards", "reviewed"):
        sql.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
