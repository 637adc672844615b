"""This module finds the times that a player can race against on some mines.

A rival is "invited" when a friend's challenge or replay is opened, which stores the friend's name
and time in the table `rivals`. A fair win in these records can be raced too.
"""

from datetime import datetime

from apple2ui.engine.formats.notation import layout_from, write_layout
from apple2ui.engine.layout import Layout
from apple2ui.engine.race import Rival
from apple2ui.records.file.database import Database
from apple2ui.records.players import PLAYER_BY_KEY, key_of, storable
from apple2ui.records.record import microseconds
from apple2ui.records.verdicts import worth_is

_CAN_BE_RACED = f"""listed AND outcome = 'won' AND {worth_is(lambda worth: worth.challenges)}
    AND outline = '' AND goal = 'clear'"""
_RIVAL_TYPES = (str, float, int)


def keep(database: Database, layout: Layout, rival: Rival, now: datetime) -> None:
    """Store a rival's name and time, in place of any earlier rival on those mines."""
    row = (layout.fingerprint, storable(rival.name), rival.seconds, rival.was_paused)
    values = (*row, write_layout(layout), microseconds(now))
    database.write(
        lambda sql: sql.execute("REPLACE INTO rivals VALUES (?, ?, ?, ?, ?, ?)", values),
        subject=("rival", layout.fingerprint),
    )


def invited_on(database: Database, layout: Layout) -> Rival | None:
    """Return the rival who was last invited on those mines, if any was."""
    query = "SELECT name, seconds, paused FROM rivals WHERE fingerprint = ? AND seconds > 0"
    found = database.read_typed("rivals", _RIVAL_TYPES, query, (layout.fingerprint,))
    return next((Rival(name, seconds, bool(paused)) for name, seconds, paused in found), None)


def latest_invited(database: Database, limit: int) -> list[tuple[Layout, Rival]]:
    """Return the latest rivals to be invited, each with their mines, with the latest first."""
    query = (
        "SELECT name, seconds, paused, layout FROM rivals"
        " WHERE seconds > 0 AND instr(layout, '.') ORDER BY at DESC LIMIT ?"
    )
    found = database.read_typed("rivals", (*_RIVAL_TYPES, str), query, (limit,))
    return [
        (layout_from(drawing.split("\n")), Rival(name, seconds, bool(paused)))
        for name, seconds, paused, drawing in found
    ]


def fastest_win(database: Database, layout: Layout) -> int | None:
    """Return the id of the fastest win on those mines that can be raced, by any player."""
    query = (
        f"SELECT id FROM games WHERE fingerprint = ? AND {_CAN_BE_RACED} ORDER BY seconds LIMIT 1"
    )
    return next((game_id for (game_id,) in database.read(query, (layout.fingerprint,))), None)


def own_time(database: Database, layout: Layout, player: str) -> float | None:
    """Return the time in which a player has fairly won on those mines, if they have."""
    query = f"SELECT min(seconds) FROM games WHERE fingerprint = ? AND player = {PLAYER_BY_KEY}"
    found = database.read(f"{query} AND {_CAN_BE_RACED}", (layout.fingerprint, key_of(player)))
    return found[0][0] if found else None


def latest_wins(database: Database, limit: int) -> list[int]:
    """Return the ids of the latest wins that can be raced."""
    query = f"SELECT id FROM games WHERE {_CAN_BE_RACED} ORDER BY finish_order DESC LIMIT ?"
    return [game_id for (game_id,) in database.read(query, (limit,))]
