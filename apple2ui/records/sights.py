"""Which mines a player has seen: in a game of their own, or because a screen showed them."""

import sqlite3
from datetime import date, datetime

from apple2ui.engine.layout import Layout
from apple2ui.records import sight_rows
from apple2ui.records.file.database import Database
from apple2ui.records.players import enrol_active, key_of
from apple2ui.records.record import microseconds


def has_seen(
    database: Database,
    player: str,
    layout: Layout,
    *,
    apart_from: str = "",
    has_begun: bool = False,
) -> bool:
    """Whether they have, apart from in the game with that token.

    Once that game has begun, another that has shown no mine yet is the later one, and no matter.
    An imported replay may be a friend's under one's own name, so it counts only once it is shown.
    """
    query = (
        "SELECT 1 FROM players WHERE key = ?1 AND ("
        " EXISTS (SELECT 1 FROM sights WHERE player = players.id AND fingerprint = ?2)"
        " OR EXISTS (SELECT 1 FROM games WHERE player = players.id AND fingerprint = ?2"
        " AND imported = '' AND token != ?3 AND (outcome NOT NULL OR NOT ?4)))"
    )
    return bool(database.read(query, (key_of(player), layout.fingerprint, apart_from, has_begun)))


def note_sight(
    database: Database, player: str, layout: Layout, day: date | None, now: datetime
) -> None:
    """Note that some mines are shown. If they are a day's, any try that is still open is over."""

    def note(sql: sqlite3.Connection) -> None:
        moment, named_day = microseconds(now), day.isoformat() if day else None
        sight_rows.put(sql, enrol_active(sql, player), layout.fingerprint, named_day, moment)

    database.write(note, subject=(player, layout.fingerprint))
