"""Reads any records file, of any version and in any state, without changing it."""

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
    """Sound records of the present version, with all that could be read of a file."""

    records: sqlite3.Connection
    is_damaged: bool = False
    unread: int | None = 0
    """How many games could not be read; None if there is no telling."""

    @property
    def games(self) -> int:
        return int(self.records.execute("SELECT count(*) FROM games WHERE listed").fetchone()[0])

    def close(self) -> None:
        self.records.close()


def copy_of(path: Path) -> Copy:
    """A file that is missing has no games, and no damage."""
    if not path.exists():
        return Copy(empty_records())
    log = logs.log_beside(path)
    if log and not logs.would_spoil(path, log):
        return salvaged(logs.replayed(path, log), path.stat().st_size + log.stat().st_size)
    is_alone = log or not has_rollback_journal(path)
    return salvaged(connect(path, logs.ALONE if is_alone else "mode=ro"), path.stat().st_size)


def salvaged(original: sqlite3.Connection, size: int) -> Copy:
    """Copy a database of so many bytes, and close it."""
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
    """Copy those that SQLite can still read, and count the games that it cannot."""
    try:
        damaged.execute("PRAGMA writable_schema = ON")  # or a file that is cut short is refused
        copy_pages(schema.model(schema.version_of(damaged)), records)
    except FAILURES:
        return None
    last_ids = ("SELECT seq FROM sqlite_sequence", "SELECT coalesce(max(id), 0) FROM games")
    found = [row[0] for query in last_ids for row in _until_damage(damaged, query)]
    last_id = max((number for number in found if isinstance(number, int)), default=None)
    most = size // _FEWEST_BYTES_A_GAME
    with transaction(records):
        # Each is looked up by itself, to reach those that lie beyond a damaged page.
        numbers = range(1, (most if last_id is None else min(last_id, most)) + 1)
        unread = sum(not _copy_game(damaged, records, number) for number in numbers)
        for table in _OTHER_TABLES:
            _insert(records, table, _until_damage(damaged, _select(records, table)))
        # The index of the players' keys may have outlived their names.
        records.executemany(
            "INSERT OR IGNORE INTO players (id, key, name) VALUES (?1, ?2, ?2)",
            _until_damage(damaged, "SELECT id, key FROM players ORDER BY key"),
        )
    return None if last_id is None else unread


def _copy_game(damaged: sqlite3.Connection, records: sqlite3.Connection, number: int) -> bool:
    """A finished game counts even without its moves. Say whether nothing was lost."""
    parts = {}
    for table, key in _GAME_KEYS.items():
        with suppress(*FAILURES):
            query = f"{_select(records, table)} WHERE {key} = ?"
            parts[table] = damaged.execute(query, (number,)).fetchall()
    is_whole = parts.keys() >= {"games", "boards", "moves"}
    for table in parts if is_whole else parts.keys() & {"games"}:
        _insert(records, table, iter(parts[table]))
    if not is_whole:
        records.execute("DELETE FROM games WHERE id = ? AND outcome IS NULL", (number,))
    return is_whole or parts.get("games") == []


def _columns(records: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in records.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def _select(records: sqlite3.Connection, table: str) -> str:
    return f"SELECT {', '.join(_columns(records, table))} FROM {table}"


def _until_damage(damaged: sqlite3.Connection, query: str) -> Iterator[tuple[Any, ...]]:
    with suppress(*FAILURES):
        yield from damaged.execute(query)


def _insert(records: sqlite3.Connection, table: str, rows: Iterator[tuple[Any, ...]]) -> None:
    for row in rows:
        with suppress(sqlite3.IntegrityError):
            records.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
