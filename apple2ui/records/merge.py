"""Adds to one set of records what another has.

It removes nothing, so it is safe to repeat, to interrupt, and to do in any order. Importing and
restoring from the backup are both this.
"""

import sqlite3
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial

from apple2ui.records import rows
from apple2ui.records.players import enrol, key_of, nameless_player

# What does not follow from the games: a table, its key beside the player, and its counts.
# Of two counts the greater is kept.
_PROGRESS = (
    ("chapters", "chapter", ("pages",)),
    ("skills", "skill", ("solved", "missed", "run")),
    ("scores", "month", ("points",)),
    ("plays", "day", ("count",)),
)
_USABLE = "typeof(identity) = 'text' AND (listed OR finish_order IS NULL)"
# Until it ends a game's identity is its token, and then it adds nothing to one that has ended.
_HAS_AS_MUCH = f"""SELECT 1 FROM games WHERE identity = ?1 AND ({rows.EXTENT}) >= (?3, ?4, ?5)
    OR token = ?1 AND identity != ?2"""
_LOST_ITS_MOVES = "SELECT id FROM games WHERE identity = ? AND outcome NOT NULL"


@dataclass
class Tally:
    """What became of the finished games that were offered."""

    added: int = 0
    present: int = 0
    unusable: int = 0

    def include(self, other: "Tally") -> None:
        self.added += other.added
        self.present += other.present
        self.unusable += other.unusable


Step = Callable[[sqlite3.Connection], Tally]


def merge(
    source: sqlite3.Connection, take: Callable[[Step], Tally]
) -> Generator[float, None, Tally]:
    """Add the source's games and progress, in steps that `take` makes into transactions.

    Yields the share that is done.
    """
    tally, done = Tally(), 0
    (count,) = source.execute("SELECT count(*) FROM games").fetchone()
    for batch in rows.batches_of_ids(source):
        tally.include(take(partial(_add_games, source, batch)))
        done += len(batch)
        yield done / count
    take(partial(_add_progress, source))
    return tally


def add_settings(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Settings belong to one computer, so only a restore wants this."""
    settings = source.execute("SELECT name, value FROM settings").fetchall()
    target.executemany("INSERT OR IGNORE INTO settings VALUES (?, ?)", settings)


def _add_games(source: sqlite3.Connection, batch: list[int], target: sqlite3.Connection) -> Tally:
    tally = Tally()
    offered = source.execute(
        f"SELECT id, {_USABLE}, outcome NOT NULL, identity, token, {rows.EXTENT} FROM games"
        " WHERE id BETWEEN ? AND ? ORDER BY id",
        (batch[0], batch[-1]),
    ).fetchall()
    for game_id, is_usable, has_ended, *what_it_is in offered:
        if not is_usable:
            tally.unusable += 1
            continue
        is_there = target.execute(_HAS_AS_MUCH, what_it_is).fetchall()
        if not is_there and add_game(target, _read_for(target, source, game_id), game_id):
            tally.added += has_ended
        else:
            tally.present += has_ended
    return tally


def add_game(target: sqlite3.Connection, game: rows.GameRows, wanted_id: int | None = None) -> bool:
    """Add a game, or fill out a lesser copy of it. Say whether the target had no such game."""
    if copy := rows.id_of(target, game.facts["identity"]):
        if (lesser := rows.read(target, copy)) and game.goes_on_from(lesser):
            rows.put(target, game, copy)
        return False
    if twin := rows.twin_of(target, game):
        if not game.facts["imported"]:
            rows.put(target, game, twin)
        return False
    for (remnant,) in target.execute(_LOST_ITS_MOVES, (game.facts["token"],)).fetchall():
        rows.put(target, game, remnant)
        return False
    is_taken = target.execute("SELECT 1 FROM games WHERE id = ?", (wanted_id,)).fetchall()
    rows.put(target, game, None if is_taken else wanted_id)
    return True


def _read_for(
    target: sqlite3.Connection, source: sqlite3.Connection, game_id: int
) -> rows.GameRows:
    game = rows.read(source, game_id)
    assert game
    game.facts["player"] = _same_player(source, game.facts["player"], target)
    return game


def _same_player(source: sqlite3.Connection, name: str, target: sqlite3.Connection) -> str:
    """What the target calls a player. The one who chose no name may have another login there."""
    unchosen = "SELECT nameless FROM players WHERE key = ? AND NOT chosen"
    is_nameless = source.execute(unchosen, (key_of(name),)).fetchall() == [(1,)]
    if is_nameless and not target.execute(unchosen, (key_of(name),)).fetchall():
        return nameless_player(target)
    return name


def _add_progress(source: sqlite3.Connection, target: sqlite3.Connection) -> Tally:
    players = source.execute("SELECT id, CAST(name AS TEXT), chosen IS 1 FROM players").fetchall()
    ids = {
        player: enrol(target, _same_player(source, name, target), chosen=chosen)
        for player, name, chosen in players
    }
    for table, key, counts in _PROGRESS:
        columns = ", ".join(("player", key, *counts))
        greater = ", ".join(f"{count} = max(0 + {count}, excluded.{count})" for count in counts)
        whole_numbers = " AND ".join(f"typeof({count}) = 'integer'" for count in counts)
        found = source.execute(f"SELECT {columns} FROM {table} WHERE {whole_numbers}")
        target.executemany(
            f"INSERT INTO {table} ({columns}) VALUES (?, ?{', ?' * len(counts)})"
            f" ON CONFLICT (player, {key}) DO UPDATE SET {greater}",
            ((ids[player], *values) for player, *values in found if player in ids),
        )
    for player, *sight in source.execute("SELECT player, fingerprint, day, at FROM sights"):
        if player in ids:
            rows.put_sight(target, ids[player], *sight)
    target.executemany(
        "REPLACE INTO rivals SELECT ?1, ?2, ?3, ?4, ?5, ?6"
        " WHERE NOT EXISTS (SELECT 1 FROM rivals WHERE fingerprint = ?1 AND at >= ?6)",
        source.execute("SELECT fingerprint, name, seconds, paused, layout, at FROM rivals"),
    )
    target.executemany(
        "INSERT INTO mistakes SELECT id, ?, ?, ?, ?, ?, ? FROM games WHERE identity = ?"
        " ON CONFLICT (game, number) DO UPDATE"
        " SET missed = max(missed, excluded.missed), solved = max(solved, excluded.solved)",
        source.execute(
            "SELECT number, layout, x, y, missed, solved, identity"
            " FROM mistakes JOIN games ON id = mistakes.game"
        ),
    )
    return Tally()
