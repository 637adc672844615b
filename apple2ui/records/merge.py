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
        f"SELECT id, {_USABLE}, identity, token, outcome NOT NULL, {rows.EXTENT} FROM games"
        " WHERE id BETWEEN ? AND ? ORDER BY id",
        (batch[0], batch[-1]),
    ).fetchall()
    for game_id, is_usable, identity, token, has_ended, *extent in offered:
        if not is_usable:
            tally.unusable += 1
            continue
        # Without its ending a game is known only by its token, and adds nothing to one that has it.
        copies = target.execute(
            f"SELECT id, identity = ?1 AND ({rows.EXTENT}) < (?3, ?4, ?5) FROM games"
            " WHERE identity = ?1 OR ?1 = ?2 AND token = ?2",
            (identity, token, *extent),
        ).fetchall()
        if not copies:
            _copy(source, game_id, target, _id_for(target, token, game_id))
        elif len(copies) == 1 and copies[0][1]:
            _copy(source, game_id, target, copies[0][0])
        if has_ended:
            tally.added += not copies
            tally.present += bool(copies)
    return tally


def _id_for(target: sqlite3.Connection, token: str, wanted: int) -> int | None:
    """That of the same game if damage has left it no moves, or else its own if that is free."""
    remnant = "SELECT id FROM games WHERE identity = ? AND outcome NOT NULL"
    for (game_id,) in target.execute(remnant, (token,)).fetchall():
        return int(game_id)
    is_taken = target.execute("SELECT 1 FROM games WHERE id = ?", (wanted,)).fetchall()
    return None if is_taken else wanted


def _copy(
    source: sqlite3.Connection, game_id: int, target: sqlite3.Connection, new_id: int | None
) -> None:
    game = rows.read(source, game_id)
    assert game
    game.facts["player"] = _same_player(source, game.facts["player"], target)
    rows.put(target, game, new_id)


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
