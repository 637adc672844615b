"""Carries every row that can still be read from a damaged database into a sound one."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from apple2ui.records import schema
from apple2ui.records.opening import FAILURES, in_memory
from apple2ui.text import counted

_TABLES_THAT_PROVE_IT_OURS = 3
_HIGHEST_ID_TRIED = 5_000_000
_OF_A_GAME = ("games", "boards", "moves", "unfinished")

Row = tuple[Any, ...]


def rescue(damaged: sqlite3.Connection) -> tuple[sqlite3.Connection, str]:
    """The sound database, and a sentence that counts the games. The damaged one is altered."""
    damaged.text_factory = lambda text: text.decode(errors="replace")
    version = (_rows(damaged, "PRAGMA user_version") or [(schema.VERSION,)])[0][0]
    sound = in_memory()
    schema.build(sound, range(min(max(version, 1), schema.VERSION)))
    tables = dict(
        sound.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
    )
    tally = "Nothing in it could be read"
    if _mend_schema(damaged, tables):
        with sound:
            sound.execute("BEGIN")
            for table in tables.keys() - _OF_A_GAME:
                _insert(sound, table, list(_walk(damaged, table, _key_of(sound, table))))
            tally = _rescue_games(damaged, sound)
            _name_lost_players(damaged, sound)
    schema.migrate(sound)
    if misfits := schema.pass_over_misfits(sound):
        tally += f", {len(misfits)} passed over"
    return sound, tally


def _mend_schema(damaged: sqlite3.Connection, tables: dict[str, str]) -> bool:
    """Gives each table its proper name and text. False if they are not our tables."""
    _rows(damaged, "PRAGMA writable_schema = ON")
    texts = {text for (text,) in _rows(damaged, "SELECT sql FROM sqlite_master") or []}
    if len(texts & set(tables.values())) < _TABLES_THAT_PROVE_IT_OURS:
        return False
    for name, text in tables.items():
        _rows(
            damaged,
            "UPDATE sqlite_master SET type = 'table', name = ?1, tbl_name = ?1, sql = ?2"
            " WHERE name = ?1 OR sql = ?2",
            (name, text),
        )
    _rows(damaged, "DELETE FROM sqlite_master WHERE type != 'table' AND sql IS NOT NULL")
    _rows(damaged, "PRAGMA writable_schema = RESET")
    _rows(damaged, "PRAGMA writable_schema = ON")
    return True


def _rescue_games(damaged: sqlite3.Connection, sound: sqlite3.Connection) -> str:
    """A finished game whose moves are gone still counts, but a waiting one is lost."""
    known = {
        row[0]
        for table, key in (("games", "id"), ("boards", "game"))
        for row in _walk(damaged, table, key)
    }
    known |= {row[0] for row in _rows(damaged, "SELECT id FROM games ORDER BY finish_order") or []}
    highest = max((n for n in known if isinstance(n, int) and n < _HIGHEST_ID_TRIED), default=0)
    without_moves = 0
    # Each is looked up by itself, to reach those between two damaged pages.
    for number in range(1, highest + 1):
        game, board, moves, waiting = (
            _rows(damaged, f"SELECT * FROM {table} WHERE {key} = ?", (number,))
            for table, key in zip(_OF_A_GAME, ("id", "game", "game", "game"), strict=True)
        )
        known |= {number} if game or board or moves else set()
        if not game or not _insert(sound, "games", game):
            continue
        if board and moves and [move[1] for move in moves] == list(range(len(moves))):
            _insert(sound, "boards", board)
            _insert(sound, "moves", moves)
            if waiting is None:
                sound.execute(
                    "INSERT INTO unfinished SELECT id, NULL FROM games"
                    " WHERE id = ? AND outcome IS NULL",
                    (number,),
                )
            _insert(sound, "unfinished", waiting or [])
        else:
            deleting = sound.execute(
                "DELETE FROM games WHERE id = ? AND outcome IS NULL", (number,)
            )
            without_moves += not deleting.rowcount
    # No new game may take the id of a lost one, which other tables can still mention.
    sound.execute("UPDATE sqlite_sequence SET seq = ?", (highest,))
    (kept,) = sound.execute("SELECT count(*) FROM games").fetchone()
    replays = f" ({without_moves} with no replay)" if without_moves else ""
    return f"{counted(kept, 'game')} kept{replays}, {len(known) - kept} lost"


def _name_lost_players(damaged: sqlite3.Connection, sound: sqlite3.Connection) -> None:
    """The index of their keys may have outlived their names."""
    keys = _rows(damaged, "SELECT id, key, key FROM players ORDER BY key")
    _insert(sound, "players", keys or [])
    sound.execute(
        "INSERT OR IGNORE INTO players"
        " SELECT player, 'lost name ' || player, 'Lost name ' || player"
        " FROM (SELECT player FROM games UNION SELECT player FROM scores)"
        " WHERE typeof(player) = 'integer'"
    )


def _key_of(sound: sqlite3.Connection, table: str) -> str:
    """Every table's key is its first columns."""
    query = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
    return ", ".join(name for (name,) in sound.execute(query, (table,)))


def _walk(damaged: sqlite3.Connection, table: str, key: str) -> Iterator[Row]:
    """From each end as far as the damage. A row at a time, or the last good one would be lost."""
    size, seen = key.count(",") + 1, set[Row]()
    for beyond, direction in ((">", "ASC"), ("<", "DESC")):
        order = f"ORDER BY {key.replace(',', f' {direction},')} {direction} LIMIT 1"
        onward = f"SELECT * FROM {table} WHERE ({key}) {beyond} ({', '.join('?' * size)}) {order}"
        rows = _rows(damaged, f"SELECT * FROM {table} {order}")
        while rows and (last := rows[0][:size]) not in seen:
            seen.add(last)
            yield rows[0]
            rows = _rows(damaged, onward, last)


def _rows(
    damaged: sqlite3.Connection, query: str, values: Sequence[object] = ()
) -> list[Row] | None:
    """None if they cannot be read."""
    with suppress(MemoryError, *FAILURES):  # a damaged length can ask for gigabytes
        return damaged.execute(query, values).fetchall()
    return None


def _insert(sound: sqlite3.Connection, table: str, rows: list[Row]) -> bool:
    """Whether any was fit to keep."""
    before = sound.total_changes
    for row in rows:
        with suppress(sqlite3.IntegrityError):
            sound.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    return sound.total_changes > before
