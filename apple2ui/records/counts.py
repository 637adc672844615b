"""This module merges the counts that are kept for each player apart from their games.

They are the pages of the course, the drills, and the crossing game's scores and plays.
"""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple


class _Table(NamedTuple):
    """This describes a table that has a row of counts for each player and each value of `key`."""

    key: str
    counts: tuple[str, ...]


TABLES = {
    "chapters": _Table("chapter", ("pages",)),
    "skills": _Table("skill", ("solved", "missed", "run")),
    "scores": _Table("month", ("points",)),
    "plays": _Table("day", ("count",)),
}


def add(source: sqlite3.Connection, target: sqlite3.Connection, ids: Mapping[int, int]) -> None:
    """Copy players' counts from the source to the target. `ids` maps each player to the recipient.

    Of two counts the greater is kept, so it is safe to repeat.
    """
    for table, (key, counts) in TABLES.items():
        columns = ", ".join(("player", key, *counts))
        # A count may have been edited into text, which SQLite ranks above every number.
        greater = ", ".join(f"{n} = max(CAST({n} AS INTEGER), excluded.{n})" for n in counts)
        are_whole = " AND ".join(f"typeof({count}) = 'integer'" for count in counts)
        found = source.execute(f"SELECT {columns} FROM {table} WHERE {are_whole}").fetchall()
        target.executemany(
            f"INSERT INTO {table} ({columns}) VALUES (?, ?{', ?' * len(counts)})"
            f" ON CONFLICT (player, {key}) DO UPDATE SET {greater}",
            ((ids[player], *values) for player, *values in found if player in ids),
        )
