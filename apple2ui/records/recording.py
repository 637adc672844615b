"""Saves a game as it is played."""

import os
import sqlite3
from typing import NamedTuple

from apple2ui.engine.field import Field
from apple2ui.engine.formats.notation import write_layout
from apple2ui.engine.game import Game, Outcome
from apple2ui.engine.layout import Layout
from apple2ui.records import scores
from apple2ui.records.games import GameStore, SavedGame
from apple2ui.records.players import enrol, storable


class Progress(NamedTuple):
    """A game at one moment, with who is playing it and on what."""

    player: str
    program: str
    field: Field
    game: Game
    seconds: float
    name_was_chosen: bool


class Recording:
    """One game's rows. Each save writes all that the file lacks, so a failed one is made good."""

    def __init__(self, store: GameStore, resumed: SavedGame | None) -> None:
        self._store = store
        self._id = resumed.id if resumed else None
        self._resumed_start = resumed.started if resumed else None
        self._began = resumed.started if resumed else ""
        self._token = os.urandom(8).hex()
        """After a failed save or a repair, the id alone could be another game's."""
        self._moves_to_settle = 0
        """Until the first reveal, the layout, the help and the player can still change."""

    def save(self, progress: Progress, *, for_later: bool) -> None:
        """Write the game as it stands. After `for_later`, another instance may resume the game."""
        game = progress.game
        # The day of a try is that of its first reveal, so flags put down before it are not kept.
        if not game.moves or (progress.field.day and not game.started):
            return
        self._began = self._began or self._store.calendar().astimezone().isoformat("T", "seconds")
        if game.started and not self._moves_to_settle:
            self._moves_to_settle = len(game.moves)
        self._store.lock.hold()
        owner = None if for_later else self._store.lock.name
        self._store.database.write(
            lambda sql: self._write(sql, progress, owner),
            subject=self,
            hurried=not (game.outcome or for_later),
        )

    def _write(self, sql: sqlite3.Connection, progress: Progress, owner: str | None) -> None:
        field, game, seconds = progress.field, progress.game, progress.seconds
        game_id, moves_held = sql.execute(
            "SELECT id, (SELECT coalesce(max(number) + 1, 0) FROM moves WHERE moves.game = id)"
            " FROM games JOIN boards ON boards.game = id"
            " WHERE id = ? AND (token = ? OR started = ?)",
            (self._id, self._token, self._resumed_start),
        ).fetchone() or (self._insert(sql, progress), 0)
        self._id = game_id
        if moves_held < self._moves_to_settle:
            _settle(sql, game_id, progress)
        sql.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
            (
                (game_id, number, move.action.value, *move.square, move.seconds)
                for number, move in enumerate(game.moves.since(moves_held), moves_held)
            ),
        )
        sql.execute(
            "UPDATE games SET seconds = ?, ranked = ?, helped = ?, flagged = ? WHERE id = ?",
            (seconds, field.ranks(game, seconds), game.helped, game.used_marks, game_id),
        )
        if game.outcome:
            _finish(sql, game_id, game, game.outcome)
        else:
            sql.execute("INSERT OR REPLACE INTO unfinished VALUES (?, ?)", (game_id, owner))
        if points := field.points(game):
            scores.add_points(sql, progress.player, self._store.calendar(), points)

    def _insert(self, sql: sqlite3.Connection, progress: Progress) -> int:
        field, game = progress.field, progress.game
        row = {
            "player": enrol(sql, progress.player),
            "game": progress.program,
            "field": storable(field.name),
            "started": self._began,
            "token": self._token,
            "origin": field.origin,
            **field.category._asdict(),
            "guarantee": field.guarantee,
            "goal": field.rules.goal,
            "pays_retraced": field.rules.pays_retraced,
            "place": field.place,
            "day": field.day and field.day.isoformat(),
        }
        query = f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        game_id = sql.execute(query, row).lastrowid
        assert game_id
        layout = write_layout(game.layout or Layout(game.grid, 0))
        seed = None if field.seed is None else str(field.seed)
        sql.execute(
            "INSERT INTO boards VALUES (?, ?, ?, ?, ?)",
            (game_id, layout, game.mine_count, seed, storable(field.drawing)),
        )
        return game_id


def _settle(sql: sqlite3.Connection, game_id: int, progress: Progress) -> None:
    """Write what the first reveal decided."""
    field, game = progress.field, progress.game
    assert game.layout
    sql.execute("UPDATE boards SET layout = ? WHERE game = ?", (write_layout(game.layout), game_id))
    player = enrol(sql, progress.player, chosen=progress.name_was_chosen)
    sql.execute(
        "UPDATE games SET player = ?, first_move = ?, guarantee = ?, terms = ? WHERE id = ?",
        (player, field.first_move, field.guarantee, field.terms, game_id),
    )


def _finish(sql: sqlite3.Connection, game_id: int, game: Game, outcome: Outcome) -> None:
    sql.execute("DELETE FROM unfinished WHERE game = ?", (game_id,))
    if not game.started:
        for table, column in (("moves", "game"), ("boards", "game"), ("games", "id")):
            sql.execute(f"DELETE FROM {table} WHERE {column} = ?", (game_id,))
        return
    # The first outcome stands, so the record keeps a death that was taken back.
    sql.execute(
        "UPDATE games SET outcome = coalesce(outcome, ?), bbbv = ?, bbbv_solved = ?,"
        " finish_order = (SELECT max(coalesce(max(finish_order), 0), 0) + 1 FROM games)"
        " WHERE id = ?",
        (outcome.value, game.bbbv, game.bbbv_solved, game_id),
    )
