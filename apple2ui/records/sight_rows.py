"""This module stores sights, which are mines that a player was shown outside their own games."""

import sqlite3
from collections.abc import Mapping

from apple2ui.records import verdicts


def put(sql: sqlite3.Connection, player: int, fingerprint: str, day: str | None, at: int) -> None:
    """Store a sight, and judge afresh the games that it bears on. The earliest time is kept."""
    sql.execute(
        "INSERT INTO sights VALUES (?, ?, ?, ?) ON CONFLICT (player, fingerprint)"
        " DO UPDATE SET at = min(at, excluded.at), day = coalesce(day, excluded.day)",
        (player, fingerprint, day, at),
    )
    verdicts.judge_mines(sql, player, fingerprint)


def add(source: sqlite3.Connection, target: sqlite3.Connection, ids: Mapping[int, int]) -> None:
    """Copy players' sights from the source to the target. `ids` says who gets whose."""
    query = "SELECT player, fingerprint, day, at FROM sights"
    known = set(target.execute(query))
    for player, *sight in source.execute(query).fetchall():
        if player in ids and (ids[player], *sight) not in known:
            put(target, ids[player], *sight)
