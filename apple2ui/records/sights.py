"""This module keeps track of which mines a player has seen, since a game on those is practice.

A player sees mines by playing on them, or through a "sight". A sight is any showing of the mines
outside a recorded game of the player's own, such as watching a replay.
"""

import sqlite3
from datetime import date, datetime

from apple2ui.engine.layout import Layout
from apple2ui.records import sight_rows
from apple2ui.records.file.database import Database
from apple2ui.records.players import enrol_active, key_of
from apple2ui.records.record import microseconds

_HAS_SEEN = """
    SELECT 1 FROM players WHERE key = :key AND (
        EXISTS (SELECT 1 FROM sights WHERE player = players.id AND fingerprint = :fingerprint)
        OR EXISTS (
            SELECT 1 FROM games WHERE player = players.id AND fingerprint = :fingerprint
            AND imported = '' AND token != :apart_from AND (outcome NOT NULL OR NOT :has_begun)))"""


def has_seen(
    database: Database,
    player: str,
    layout: Layout,
    *,
    apart_from: str = "",
    has_begun: bool = False,
) -> bool:
    """Say whether a player has seen those mines, outside the game with the token `apart_from`.

    `has_begun` says that this game has had its first reveal. Other unfinished games are then
    ignored, since they have shown no mine yet. An imported replay may be a friend's under one's own
    name, so it counts only once it has been watched.
    """
    parameters = {
        "key": key_of(player),
        "fingerprint": layout.fingerprint,
        "apart_from": apart_from,
        "has_begun": has_begun,
    }
    return bool(database.look(lambda sql: sql.execute(_HAS_SEEN, parameters).fetchall()))


def note_sight(
    database: Database, player: str, layout: Layout, day: date | None, now: datetime
) -> None:
    """Note that a player was shown some mines. For a daily field, that ends any try still open."""

    def note(sql: sqlite3.Connection) -> None:
        moment, named_day = microseconds(now), day.isoformat() if day else None
        sight_rows.put(sql, enrol_active(sql, player), layout.fingerprint, named_day, moment)

    database.write(note, subject=(player, layout.fingerprint))
