"""Makes damaged records whole again, from the backup and the newer rows that can still be read.

The damaged file is copied aside and then overwritten, never renamed: Windows cannot rename a file
that another instance has open, and elsewhere that instance would go on saving to the wrong one.
"""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from apple2ui.files import replacing
from apple2ui.records.file import schema
from apple2ui.records.file.backup import (
    alone_with,
    backup_of,
    damage_note,
    damaged_copy,
    repairs_beside,
)
from apple2ui.records.file.connections import FAILURES, connect, copy_of, copy_pages, is_damage
from apple2ui.records.file.old_rows import describe_old_rows
from apple2ui.records.file.schema import empty_records, in_memory
from apple2ui.text import counted

_HIGHEST_CREDIBLE_ID = 5_000_000
_GAME_KEYS = {"games": "id", "boards": "game", "moves": "game", "unfinished": "game"}
_VERSION_1_TABLES = ("settings", "players", "scores", "plays", *_GAME_KEYS)
_OTHER_TABLES = ("settings", "scores", "plays", "chapters", "skills", "mistakes", "reviewed")
_PAGE = 4096
# Places in SQLite's header. With a count of nought, the file's length is trusted.
_PAGE_COUNT, _APPLICATION_ID = slice(28, 32), slice(68, 72)


class Restored(NamedTuple):
    """Sound records in memory, and what to tell the player of them."""

    records: sqlite3.Connection
    tally: str
    is_total_loss: bool


def repair(path: Path, repairs_seen: int, patience: float) -> str | None:
    """Restore the file in place. Returns a notice, unless another instance has done it first."""
    with alone_with(path, patience):
        if (repairs := repairs_beside(path)) > repairs_seen:
            return None
        kept = damaged_copy(path, repairs + 1)
        path.touch()
        for suffix in ("-wal", ""):
            _copy(Path(f"{path}{suffix}"), Path(f"{kept}{suffix}"))
        records, tally, _ = restore(path)
        with closing(records):
            _overwrite(path, records, patience)
        damage_note(path).unlink(missing_ok=True)
    return f"The records file was damaged. {tally}. The damaged file is kept as {kept}"


def restore(path: Path) -> Restored:
    """Changes nothing on the disk."""
    backup = _sound_copy(backup_of(path))
    records = backup or empty_records()
    with closing(_readable_copy(path)) as damaged, records:
        damaged.row_factory = sqlite3.Row
        damaged.text_factory = lambda text: text.decode(errors="replace")
        records.execute("BEGIN")
        last_id = _last_id(damaged)
        lost, without_moves = _add_newer_games(damaged, records, last_id or 0)
        for table in _OTHER_TABLES:
            _insert(records, table, _rows_before_damage(damaged, f"SELECT * FROM {table}"))
        _add_players(damaged, records)
        describe_old_rows(records)
        lost += schema.pass_over_misfits(records)
    query = "SELECT count(*) FROM games WHERE coalesce(finish_order, 1) > 0"
    (kept,) = records.execute(query).fetchone()
    tally = f"{counted(kept, 'game')} kept"
    if without_moves:
        tally += f" ({without_moves} with no replay)"
    if last_id is not None:
        tally += f", {lost} lost"
    elif backup:
        made = datetime.fromtimestamp(backup_of(path).stat().st_mtime)
        tally += f"; any played since the backup of {made:%Y-%m-%d %H:%M} are lost"
    else:
        tally = "Nothing in it could be read, and there was no backup"
    return Restored(records, tally, is_total_loss=not kept and (lost > 0 or last_id is None))


def _sound_copy(path: Path) -> sqlite3.Connection | None:
    copy = copy_of(path)
    with suppress(schema.NewerVersionError, *FAILURES):
        if schema.version_of(copy):
            schema.check_pages(copy)
            schema.migrate(copy)
            return copy
    copy.close()
    return None


def _readable_copy(path: Path) -> sqlite3.Connection:
    """The file in memory. If its list of tables is what is damaged, it is given a new one."""
    copy = copy_of(path)
    with suppress(schema.NewerVersionError, *FAILURES):
        if schema.checked_version(copy):
            return copy
    copy.close()
    copy, data = in_memory(), path.read_bytes() if path.exists() else b""
    is_ours = int.from_bytes(data[_APPLICATION_ID]) == schema.APPLICATION_ID
    if is_ours or b"CREATE TABLE boards" in data:
        copy.deserialize(_first_page() + data[_PAGE:])
    return copy


def _first_page() -> bytes:
    """One that lists only the tables of version 1, which begin at the same pages in every file."""
    with closing(empty_records()) as model:
        query = "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY type"
        for kind, name in model.execute(query).fetchall():
            if name not in _VERSION_1_TABLES:
                model.execute(f"DROP {kind} {name}")
        page = bytearray(model.serialize()[:_PAGE])
    page[_PAGE_COUNT] = bytes(4)
    return bytes(page)


def _last_id(damaged: sqlite3.Connection) -> int | None:
    """The highest that any game has had, or None if there is no telling."""
    queries = ("SELECT seq FROM sqlite_sequence", "SELECT coalesce(max(id), 0) FROM games")
    found = (row[0] for query in queries for row in _rows(damaged, query) or [])
    credible = [n for n in found if isinstance(n, int) and n < _HIGHEST_CREDIBLE_ID]
    return max(credible, default=None)


def _add_newer_games(
    damaged: sqlite3.Connection, records: sqlite3.Connection, last_id: int
) -> tuple[int, int]:
    """Add those that had not ended when the backup was made. Count the lost, and the moveless."""
    held = {number for (number,) in records.execute("SELECT id FROM games")}
    waiting = {number for (number,) in records.execute("SELECT game FROM unfinished")}
    lost = without_moves = 0
    # Each is looked up by itself, to reach those that lie beyond a damaged page.
    for number in [*waiting, *range(max(held, default=0) + 1, last_id + 1)]:
        rows = {
            table: _rows(damaged, f"SELECT * FROM {table} WHERE {key} = ?", (number,))
            for table, key in _GAME_KEYS.items()
        }
        numbers = [move["number"] for move in rows["moves"] or []]
        is_whole = bool(rows["boards"] and numbers) and numbers == list(range(len(numbers)))
        has_ended = any(game["outcome"] for game in rows["games"] or [])
        if (is_whole or has_ended) and _insert(records, "games", rows["games"] or []):
            _replace_parts(records, number, rows, is_whole=is_whole)
            without_moves += not is_whole
        elif number not in held and any(found != [] for found in rows.values()):
            lost += 1
    # No new game may take the id of a lost one, which other tables can still mention.
    records.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (last_id,))
    return lost, without_moves


def _replace_parts(
    records: sqlite3.Connection,
    number: int,
    rows: dict[str, list[sqlite3.Row] | None],
    *,
    is_whole: bool,
) -> None:
    """Give a game its board and its moves. A finished one whose moves are gone still counts."""
    for table in ("boards", "moves", "unfinished"):
        records.execute(f"DELETE FROM {table} WHERE game = ?", (number,))
        _insert(records, table, (rows[table] or []) if is_whole else [])
    records.execute(
        "INSERT OR IGNORE INTO unfinished"
        " SELECT id, NULL FROM games WHERE id = ? AND outcome IS NULL",
        (number,),
    )


def _add_players(damaged: sqlite3.Connection, records: sqlite3.Connection) -> None:
    """Copy the players, from the index of their keys if that has outlived their names."""
    for columns in ("* FROM players", "id, key, key AS name FROM players ORDER BY key"):
        _insert(records, "players", _rows_before_damage(damaged, f"SELECT {columns}"), "IGNORE")
    records.execute(
        "INSERT OR IGNORE INTO players (id, key, name)"
        " SELECT player, 'lost name ' || player, 'Lost name ' || player"
        " FROM (SELECT player FROM games UNION SELECT player FROM scores)"
        " WHERE typeof(player) = 'integer'"
    )


def _rows(
    damaged: sqlite3.Connection, query: str, values: Sequence[object] = ()
) -> list[sqlite3.Row] | None:
    """All of them, or None if they cannot be read."""
    with suppress(*FAILURES):
        return damaged.execute(query, values).fetchall()
    return None


def _rows_before_damage(damaged: sqlite3.Connection, query: str) -> Iterator[sqlite3.Row]:
    with suppress(*FAILURES):
        yield from damaged.execute(query)


def _insert(
    records: sqlite3.Connection,
    table: str,
    rows: Iterator[sqlite3.Row] | list[sqlite3.Row],
    on_conflict: str = "REPLACE",
) -> bool:
    """Insert by column name, which suits any version. Say whether any row was fit to keep."""
    before = records.total_changes
    for row in rows:
        columns, marks = ", ".join(row.keys()), ", ".join("?" * len(row))
        with suppress(sqlite3.IntegrityError):
            records.execute(
                f"INSERT OR {on_conflict} INTO {table} ({columns}) VALUES ({marks})", tuple(row)
            )
    return records.total_changes > before


def _copy(source: Path, target: Path) -> None:
    if source.exists():
        with source.open("rb") as original, replacing(target) as copy:
            shutil.copyfileobj(original, copy)


def _overwrite(path: Path, records: sqlite3.Connection, patience: float) -> None:
    def through_sqlite() -> None:
        with closing(connect(path, "mode=rwc", patience)) as file:
            copy_pages(records, file, patience)

    try:
        through_sqlite()
    except FAILURES as error:
        # Either SQLite will not touch it, or its pages are of another size.
        if not is_damage(error) and "readonly" not in str(error):
            raise
        path.write_bytes(b"")
        through_sqlite()
