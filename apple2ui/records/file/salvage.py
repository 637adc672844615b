"""This module makes a sound copy of any records file, however old or damaged.

The file itself is never changed.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from apple2ui.records.file import logs, schema
from apple2ui.records.file.connections import (
    FAILURES,
    connect,
    copy_pages,
    empty_records,
    has_rollback_journal,
    is_damage,
    scratch,
    transaction,
)
from apple2ui.records.file.old_rows import migrate

_GAME_KEYS = {"games": "id", "boards": "game", "moves": "game", "unfinished": "game"}
_OTHER_TABLES = (
    "settings",
    "players",
    "scores",
    "plays",
    "chapters",
    "skills",
    "mistakes",
    "sights",
    "rivals",
    "last_write",
)
_FEWEST_BYTES_A_GAME = 50


class Copy(NamedTuple):
    """A temporary database of the present version holds all that could be read of a file."""

    records: sqlite3.Connection
    is_damaged: bool = False
    unread: int | None = 0
    """How many games could not be read; None if there is no telling."""

    @property
    def games(self) -> int:
        """Count the finished games that can be used."""
        return int(self.records.execute("SELECT count(*) FROM games WHERE listed").fetchone()[0])

    def close(self) -> None:
        self.records.close()


def copy_of(path: Path) -> Copy:
    """Copy all that can be read of a file. A missing file gives empty, undamaged records."""
    if not path.exists():
        return Copy(empty_records())
    log = logs.log_beside(path)
    if log and not logs.would_spoil(path, log):
        return salvaged(logs.replayed(path, log), path.stat().st_size + log.stat().st_size)
    # Any log here is another file's. And merely reading an old file would make a write-ahead log.
    ignores_logs = log or not has_rollback_journal(path)
    return salvaged(connect(path, logs.ALONE if ignores_logs else "mode=ro"), path.stat().st_size)


def salvaged(original: sqlite3.Connection, size: int) -> Copy:
    """Copy a database, bring the copy up to date, and close the original.

    A sound database is copied whole, and a damaged one row by row. `size` is its length in bytes,
    which limits how many games are looked for in a damaged one.
    """
    with closing(original), ExitStack() as on_failure:
        try:
            schema.version_of(original)
            copy = Copy(on_failure.enter_context(closing(scratch())))
            copy_pages(original, copy.records)
            schema.check_whole(copy.records)
        except FAILURES as error:
            if not is_damage(error):
                raise
            on_failure.close()
            records = on_failure.enter_context(closing(scratch()))
            copy = Copy(records, True, _copy_rows(original, records, size))
        migrate(copy.records)
        on_failure.pop_all()
    return copy


def _copy_rows(damaged: sqlite3.Connection, records: sqlite3.Connection, size: int) -> int | None:
    """Copy the rows that SQLite can still read.

    Return how many games could not be read in full, or None if there is no telling.
    """
    try:
        damaged.execute("PRAGMA writable_schema = ON")  # or a file that is cut short is refused
        copy_pages(schema.model(schema.version_of(damaged)), records)
    except FAILURES:
        return None
    last_ids = ("SELECT seq FROM sqlite_sequence", "SELECT coalesce(max(id), 0) FROM games")
    found = [row[0] for query in last_ids for row in _until_damage(damaged, query)]
    last_id = max((number for number in found if isinstance(number, int)), default=None)
    most_games = size // _FEWEST_BYTES_A_GAME
    with transaction(records):
        # Each game is looked up by its id, to reach the games that lie beyond a damaged page.
        numbers = range(1, (most_games if last_id is None else min(last_id, most_games)) + 1)
        unread = sum(not _copy_game(damaged, records, number) for number in numbers)
        for table in _OTHER_TABLES:
            _insert(records, table, _until_damage(damaged, _select(records, table)))
        # If the players' table is damaged, its index may still have their keys, to use as names.
        keys = _until_damage(damaged, "SELECT id, key FROM players ORDER BY key")
        records.executemany(
            "INSERT OR IGNORE INTO players (id, key, name) VALUES (:id, :key, :key)",
            ({"id": player, "key": key} for player, key in keys),
        )
    return None if last_id is None else unread


def _copy_game(damaged: sqlite3.Connection, records: sqlite3.Connection, number: int) -> bool:
    """Copy the game with that id, and say whether it came through without loss.

    If its board or moves cannot be read, a finished game keeps its result and an unfinished game is
    dropped. An id that no game has is no loss.
    """
    parts = {}
    for table, key in _GAME_KEYS.items():
        with suppress(*FAILURES):
            query = f"{_select(records, table)} WHERE {key} = ?"
            parts[table] = damaged.execute(query, (number,)).fetchall()
    is_whole = parts.keys() >= {"games", "boards", "moves"}
    tables_to_keep = parts.keys() if is_whole else parts.keys() & {"games"}
    for table in tables_to_keep:
        _insert(records, table, iter(parts[table]))
    if not is_whole:
        records.execute("DELETE FROM games WHERE id = ? AND outcome IS NULL", (number,))
    is_unused_id = parts.get("games") == []
    return is_whole or is_unused_id


def _columns(records: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in records.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def _select(records: sqlite3.Connection, table: str) -> str:
    return f"SELECT {', '.join(_columns(records, table))} FROM {table}"


def _until_damage(damaged: sqlite3.Connection, query: str) -> Iterator[tuple[Any, ...]]:
    """Yield a query's rows, and stop quietly at the first that cannot be read."""
    with suppress(*FAILURES):
        yield from damaged.execute(query)


def _insert(records: sqlite3.Connection, table: str, rows: Iterator[tuple[Any, ...]]) -> None:
    """Insert rows, skipping any that break a constraint."""
    for row in rows:
        with suppress(sqlite3.IntegrityError):
            records.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
