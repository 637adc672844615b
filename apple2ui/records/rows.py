"""This module reads a `GameRecord` from the tables, and writes one to them."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from apple2ui.records.players import enrol
from apple2ui.records.record import GameRecord

_BOARD_COLUMNS = ("layout", "mines", "seed", "scene")
_GAME_COLUMNS = GameRecord._fields[: GameRecord._fields.index(_BOARD_COLUMNS[0])]
IS_WAITING = "EXISTS (SELECT 1 FROM unfinished WHERE unfinished.game = games.id)"
_READ = f"""SELECT {", ".join(f"games.{column}" for column in _GAME_COLUMNS)},
    {", ".join(_BOARD_COLUMNS)}, coalesce(CAST(name AS TEXT), 'Lost name ' || player),
    chosen, {IS_WAITING}
    FROM games LEFT JOIN boards ON boards.game = games.id
    LEFT JOIN players ON players.id = player WHERE games.id = ?"""
_WRITE = f"""INSERT INTO games (id, player, worth, ranked, terms, {", ".join(_GAME_COLUMNS)})
    VALUES (?, ?, ?, ?, ?{", ?" * len(_GAME_COLUMNS)})"""
_GAMES_A_BATCH = 250


class Verdict(NamedTuple):
    """The values of the three columns that hold what a game is worth."""

    worth: str | None
    ranked: bool
    terms: object


def batches_of_ids(sql: sqlite3.Connection) -> Iterator[list[int]]:
    """Yield every game's id, a batch at a time, so that no query stays open between batches."""
    query, batch = "SELECT id FROM games WHERE id > ? ORDER BY id LIMIT ?", [0]
    while batch := [found for (found,) in sql.execute(query, (batch[-1], _GAMES_A_BATCH))]:
        yield batch


def read(sql: sqlite3.Connection, game_id: int) -> GameRecord | None:
    query = "SELECT action, x, y, seconds FROM moves WHERE game = ? ORDER BY number"
    record = read_without_moves(sql, game_id)
    return record and record._replace(moves=sql.execute(query, (game_id,)).fetchall())


def read_without_moves(sql: sqlite3.Connection, game_id: int) -> GameRecord | None:
    found = sql.execute(_READ, (game_id,)).fetchall()
    return GameRecord(*found[0]) if found else None


def id_of(sql: sqlite3.Connection, identity: str) -> int | None:
    """Return the id of the game with that identity (see `record`), if there is one."""
    found = sql.execute("SELECT id FROM games WHERE identity = ?", (identity,)).fetchall()
    return found[0][0] if found else None


def write(sql: sqlite3.Connection, game: GameRecord, verdict: Verdict, game_id: int | None) -> int:
    """Write a game under that id, in place of any that has it, or else under a new id.

    This also enrols the player and, unless they were paid before, adds the game's points to their
    score. It returns the id. The caller must then have the game judged (see `verdicts`), which is
    quick if the `verdict` that it gives here turns out to be right.
    """
    player = enrol(sql, game.player, chosen=bool(game.chosen))
    was_paid = sql.execute("SELECT 1 FROM games WHERE id = ? AND points", (game_id,)).fetchall()
    sql.execute("DELETE FROM games WHERE id = ?", (game_id,))
    game = game._replace(finish_order=free_place(sql, game.finish_order))
    values = (game_id, player, *verdict, *game[: len(_GAME_COLUMNS)])
    game_id = sql.execute(_WRITE, values).lastrowid
    assert game_id
    _remove_parts(sql, game_id)
    if game.layout is not None:
        board = (game_id, game.layout, game.mines, game.seed, game.scene)
        sql.execute("INSERT INTO boards VALUES (?, ?, ?, ?, ?)", board)
    sql.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
        ((game_id, number, *move) for number, move in enumerate(game.moves)),
    )
    if game.is_waiting:
        sql.execute("INSERT INTO unfinished (game) VALUES (?)", (game_id,))
    if game.points and not was_paid:
        pay(sql, player, game, game.points)
    return game_id


def remove(sql: sqlite3.Connection, game_id: int) -> None:
    _remove_parts(sql, game_id)
    sql.execute("DELETE FROM games WHERE id = ?", (game_id,))


def pay(sql: sqlite3.Connection, player: int, game: GameRecord, points: int) -> None:
    """Add points to a player's score for the month of a game."""
    # The first 7 characters of an ISO date are its month, as in 2026-12.
    sql.execute(
        "INSERT INTO scores VALUES (substr(?, 1, 7), ?, ?)"
        " ON CONFLICT (month, player) DO UPDATE SET points = points + excluded.points",
        (game.ended or game.started, player, points),
    )


def free_place(sql: sqlite3.Connection, place: int | None) -> int | None:
    """Return the first value of `finish_order`, from `place` upwards, that no game has."""
    taken = "SELECT 1 FROM games WHERE finish_order = ?"
    while place is not None and sql.execute(taken, (place,)).fetchall():
        place += 1
    return place


def _remove_parts(sql: sqlite3.Connection, game_id: int) -> None:
    """Delete a game's board, moves, review and mark of being unfinished."""
    for table in ("unfinished", "moves", "boards", "reviewed"):
        sql.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
