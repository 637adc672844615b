"""Saves a game as it is played."""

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


class _Written(NamedTuple):
    """How much of a game the file holds."""

    id: int
    replacements: int
    moves: int
    started: bool
    """Until the first reveal, the layout, the help and the player can still change."""


class Recording:
    """One game's rows. Each save writes all that is missing, so a failed one is made good."""

    def __init__(self, store: GameStore, resumed: SavedGame | None) -> None:
        self._store = store
        self.behind = False
        self._written = resumed and _Written(
            resumed.id, store.database.replacements, len(resumed.moves), started=False
        )

    def save(self, progress: Progress, *, letting_go: bool = False) -> None:
        """After `letting_go`, another instance may resume the game."""
        if not progress.game.moves:
            return
        database = self._store.database
        self._store.presence.announce()
        owner = None if letting_go else self._store.presence.name
        replacements = database.replacements
        written = database.write(
            lambda sql: self._write(sql, progress, owner),
            hurried=not (progress.game.outcome or letting_go),
        )
        self._written = written or self._written
        self.behind = written is None
        if database.replacements != replacements:
            self.save(progress, letting_go=letting_go)

    def _write(self, sql: sqlite3.Connection, progress: Progress, owner: str | None) -> _Written:
        _, _, field, game, seconds = progress
        written = self._written
        if written is None or written.replacements != self._store.database.replacements:
            written = self._insert(sql, progress)
        if game.started and not written.started:
            _settle(sql, written.id, progress)
        sql.executemany(
            "INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?)",
            (
                (written.id, number, move.action.value, *move.square, move.seconds)
                for number, move in enumerate(game.moves.since(written.moves), written.moves)
            ),
        )
        sql.execute(
            "UPDATE games SET seconds = ?, ranked = ?, helped = ? WHERE id = ?",
            (seconds, field.ranks(game, seconds), game.helped, written.id),
        )
        if game.outcome:
            _finish(sql, written.id, game, game.outcome)
        else:
            sql.execute("INSERT OR REPLACE INTO unfinished VALUES (?, ?)", (written.id, owner))
        if points := field.points(game):
            scores.add_points(sql, progress.player, self._store.calendar(), points)
        return written._replace(moves=len(game.moves), started=game.started)

    def _insert(self, sql: sqlite3.Connection, progress: Progress) -> _Written:
        player, program, field, game, _ = progress
        row = {
            "player": enrol(sql, player),
            "game": program,
            "field": storable(field.name),
            "started": self._store.calendar().astimezone().isoformat(timespec="seconds"),
            "origin": field.origin,
            "outline": field.category.outline,
            "guarantee": field.guarantee,
            "goal": field.rules.goal,
            "pays_retraced": field.rules.pays_retraced,
            "place": field.place,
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
        return _Written(game_id, self._store.database.replacements, 0, started=False)


def _settle(sql: sqlite3.Connection, game_id: int, progress: Progress) -> None:
    """Write what the first reveal decided."""
    player, _, field, game, _ = progress
    assert game.layout
    sql.execute("UPDATE boards SET layout = ? WHERE game = ?", (write_layout(game.layout), game_id))
    sql.execute(
        "UPDATE games SET player = ?, first_move = ?, guarantee = ? WHERE id = ?",
        (enrol(sql, player), field.first_move, field.guarantee, game_id),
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
        " finish_order = (SELECT coalesce(max(finish_order), 0) + 1 FROM games) WHERE id = ?",
        (outcome.value, game.bbbv, game.bbbv_solved, game_id),
    )
