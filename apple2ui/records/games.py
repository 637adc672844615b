"""Saves each game as it is played, and brings it back to resume or replay."""

import sqlite3
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from apple2ui.engine.formats.notation import layout_from, write_layout
from apple2ui.engine.game import Game, Outcome
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import Layout
from apple2ui.engine.moves import Action, Move
from apple2ui.records.database import Database
from apple2ui.records.players import PLAYER_BY_KEY, enrol, key_of, storable
from apple2ui.records.presence import Presence


class Heading(NamedTuple):
    """What is known of a game before its first move."""

    player: str
    game: str
    field: str
    ranked: bool
    """Whether a win without help may set a best time."""
    seed: int | None
    scene: str
    """Whatever else the program needs to draw this field again."""


class SavedGame(NamedTuple):
    id: int
    heading: Heading
    layout: Layout
    """With no mines in it, if only marks had been made."""
    mine_count: int
    moves: list[Move]
    seconds: float


class _Saved(NamedTuple):
    """How much of a game the file holds."""

    id: int
    edition: int
    moves: int
    started: bool
    """Until the first reveal, the layout and the player can still change."""


class GameStore:
    def __init__(self, database: Database, calendar: Callable[[], datetime]) -> None:
        self.database = database
        self._calendar = calendar
        self.presence = Presence(database.path.parent if database.path else None)

    def timestamp(self) -> str:
        return self._calendar().astimezone().isoformat(timespec="seconds")

    def claim(self, player: str, game: str, scene: str | None = None) -> SavedGame | None:
        """The latest unfinished game that no running instance is playing; it becomes this one's."""
        candidates = self.database.read(
            "SELECT id, owner FROM unfinished CROSS JOIN games ON id = unfinished.game"
            f" CROSS JOIN boards ON id = boards.game WHERE player = {PLAYER_BY_KEY}"
            " AND games.game = ? AND scene = coalesce(?, scene) ORDER BY id DESC",
            (key_of(player), game, scene),
        )
        for game_id, owner in candidates:
            if not (owner and self.presence.is_running(owner)) and self._take(game_id, owner):
                return self.load(game_id)
        return None

    def load(self, game_id: int) -> SavedGame | None:
        """SQLite misses damage inside a value, so a game that makes no sense is skipped."""
        try:
            return self._read(game_id)
        except (ValueError, TypeError, AttributeError):
            self.database.notify(f"Saved game {game_id} is damaged, and cannot be opened")
            query = "DELETE FROM unfinished WHERE game = ?"
            self.database.write(lambda sql: sql.execute(query, (game_id,)))
            return None

    def _read(self, game_id: int) -> SavedGame | None:
        rows = self.database.read(
            "SELECT name, games.game, field, ranked, seed, scene, layout, mines, seconds"
            " FROM games JOIN players ON players.id = player JOIN boards ON boards.game = games.id"
            " WHERE games.id = ?",
            (game_id,),
        )
        if not rows:
            return None
        player, game, field, ranked, seed, scene, layout, mine_count, seconds = rows[0]
        heading = Heading(
            player, game, field, bool(ranked), None if seed is None else int(seed), scene
        )
        moves = [
            Move(Action(action), Square(x, y), at)
            for action, x, y, at in self.database.read(
                "SELECT action, x, y, seconds FROM moves WHERE game = ? ORDER BY number", (game_id,)
            )
        ]
        board = layout_from(layout.split("\n"))
        if not board.safe or board.mines.bit_count() not in (0, mine_count):
            raise ValueError(layout)
        return SavedGame(game_id, heading, board, mine_count, moves, seconds)

    def _take(self, game_id: int, owner: str | None) -> bool:
        """Of two instances that both saw the old owner, only the first finds it still there."""
        self.presence.announce()
        query = "UPDATE unfinished SET owner = ? WHERE game = ? AND owner IS ?"
        values = (self.presence.name, game_id, owner)
        return bool(self.database.write(lambda sql: sql.execute(query, values).rowcount))


class Recording:
    """One game's rows. Each save writes all that is missing, so a failed one is made good."""

    def __init__(self, store: GameStore, resumed: SavedGame | None) -> None:
        self._store = store
        self.behind = False
        self._saved = resumed and _Saved(
            resumed.id, store.database.edition, len(resumed.moves), started=False
        )

    def save(
        self, heading: Heading, game: Game, seconds: float, *, letting_go: bool = False
    ) -> None:
        """After `letting_go`, another instance may resume the game."""
        if not game.moves:
            return
        database = self._store.database
        self._store.presence.announce()
        owner = None if letting_go else self._store.presence.name
        edition = database.edition
        saved = database.write(
            lambda sql: self._write(sql, heading, game, seconds, owner),
            hurried=not (game.outcome or letting_go),
        )
        self._saved = saved or self._saved
        self.behind = saved is None
        if database.edition != edition:
            self.save(heading, game, seconds, letting_go=letting_go)

    def _write(
        self,
        sql: sqlite3.Connection,
        heading: Heading,
        game: Game,
        seconds: float,
        owner: str | None,
    ) -> _Saved:
        saved = self._saved
        if saved is None or saved.edition != self._store.database.edition:
            saved = self._insert(sql, heading, game)
        if game.layout and game.started and not saved.started:
            layout, player = write_layout(game.layout), enrol(sql, heading.player)
            sql.execute("UPDATE boards SET layout = ? WHERE game = ?", (layout, saved.id))
            sql.execute("UPDATE games SET player = ? WHERE id = ?", (player, saved.id))
        sql.executemany(
            "INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?)",
            (
                (saved.id, number, move.action.value, *move.square, move.seconds)
                for number, move in enumerate(game.moves.since(saved.moves), saved.moves)
            ),
        )
        ranked = heading.ranked and not game.assisted
        sql.execute(
            "UPDATE games SET seconds = ?, ranked = ? WHERE id = ?", (seconds, ranked, saved.id)
        )
        if game.outcome:
            _finish(sql, saved.id, game, game.outcome)
        else:
            sql.execute("INSERT OR REPLACE INTO unfinished VALUES (?, ?)", (saved.id, owner))
        return saved._replace(moves=len(game.moves), started=game.started)

    def _insert(self, sql: sqlite3.Connection, heading: Heading, game: Game) -> _Saved:
        player, name, field, _, seed, scene = heading
        game_id = sql.execute(
            "INSERT INTO games (player, game, field, started) VALUES (?, ?, ?, ?)",
            (enrol(sql, player), name, storable(field), self._store.timestamp()),
        ).lastrowid
        assert game_id
        layout = write_layout(game.layout or Layout(game.grid, 0))
        sql.execute(
            "INSERT INTO boards VALUES (?, ?, ?, ?, ?)",
            (
                game_id,
                layout,
                game.mine_count,
                None if seed is None else str(seed),
                storable(scene),
            ),
        )
        return _Saved(game_id, self._store.database.edition, 0, started=game.started)


def _finish(sql: sqlite3.Connection, game_id: int, game: Game, outcome: Outcome) -> None:
    sql.execute("DELETE FROM unfinished WHERE game = ?", (game_id,))
    if not game.started:
        for table, column in (("moves", "game"), ("boards", "game"), ("games", "id")):
            sql.execute(f"DELETE FROM {table} WHERE {column} = ?", (game_id,))
        return
    # The first outcome stands, so the record keeps a death that was taken back.
    sql.execute(
        "UPDATE games SET outcome = coalesce(outcome, ?), bbbv = ?,"
        " finish_order = (SELECT coalesce(max(finish_order), 0) + 1 FROM games) WHERE id = ?",
        (outcome.value, game.bbbv, game_id),
    )
