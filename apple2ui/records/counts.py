"""What a player has done that does not follow from their games: the course, drills and scores."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple


class _Table(NamedTuple):
    """A table with a row for each player and each value of another key."""

    key: str
    counts: tuple[str, ...]


TABLES = {
    "chapters": _Table("chapter", ("pages",)),
    "skills": _Table("skill", ("solved", "missed", "run")),
    "scores": _Table("month", ("points",)),
    "plays": _Table("day", ("count",)),
}


def add(source: sqlite3.Connection, target: sqlite3.Connection, ids: Mapping[int, int]) -> None:
    """Give some players' counts to their counterparts, whose `ids` those are.

    Of two counts the greater is kept, so it is safe to repeat.
    """
    for table, (key, counts) in TABLES.items():
        columns = ", ".join(("player", key, *counts))
        # A count may have been edited into text, which SQLite holds greater than any number.
        greater = ", ".join(f"{n} = max(CAST({n} AS INTEGER), excluded.{n})" for n in counts)
        are_whole = " AND ".join(f"typeof({count}) = 'integer'" for count in counts)
        found = source.execute(f"SELECT {columns} FROM {table} WHERE {are_whole}").fetchall()
        target.executemany(
            f"INSERT INTO {table} ({columns}) VALUES (?, ?{', ?' * len(counts)})"
            f" ON CONFLICT (player, {key}) DO UPDATE SET {greater}",
            ((ids[player], *values) for player, *values in found if player in ids),
        )
