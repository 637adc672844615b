"""Parts what happened from what version 4 had concluded and stored in its place."""

import sqlite3
from contextlib import suppress
from datetime import datetime

from apple2ui.records import rows, verdicts
from apple2ui.records.record import NONSENSE, microseconds

_A_DAY = 86_400_000_000  # microseconds

# A join took a day's try for a second one if another had begun before it, ended or not, or if a
# sight came before its place in the order, which a wrong clock may have put in the future.
_RESTORE_FIRST_TRIES = """
    UPDATE games AS spoilt SET played_terms = 'daily', guarantee = coalesce((
        SELECT guarantee FROM games AS other
        WHERE other.fingerprint = spoilt.fingerprint AND other.origin = 'daily'
        AND other.guarantee != 'again'), '')
    WHERE origin = 'daily' AND guarantee = 'again' AND outcome NOT NULL AND (
        EXISTS (
            SELECT 1 FROM games AS other
            WHERE (other.fingerprint, other.player) = (spoilt.fingerprint, spoilt.player)
            AND other.imported = '' AND julianday(other.started) < julianday(spoilt.started)
            AND coalesce(other.finish_order > spoilt.finish_order, TRUE))
        OR EXISTS (
            SELECT 1 FROM sights
            WHERE (sights.fingerprint, sights.player) = (spoilt.fingerprint, spoilt.player)
            AND sights.at > spoilt.finish_order))"""


def from_version_4(sql: sqlite3.Connection) -> None:
    # Whoever had played with no name, and then chose their login as one, has taken that name.
    sql.execute("UPDATE players SET nameless = 0 WHERE chosen")
    _put_each_game_at_its_own_time(sql)
    sql.execute(_RESTORE_FIRST_TRIES)
    for batch in rows.batches_of_ids(sql):
        for game_id in batch:
            verdicts.judge_game(sql, game_id)


def _put_each_game_at_its_own_time(sql: sqlite3.Connection) -> None:
    """Version 4 placed a game just after the one before, if that one's clock had said later."""
    games = sql.execute(
        "SELECT id, finish_order, ended, started, seconds FROM games"
        " WHERE listed AND imported = '' ORDER BY finish_order"
    ).fetchall()
    pusher, last_place = 0, 0
    for game_id, place, ended, started, seconds in games:
        pusher, last_place = pusher if place == last_place + 1 else game_id, place
        with suppress(*NONSENSE):
            own = microseconds(datetime.fromisoformat(ended or started))
            own += 0 if ended else round(seconds * 1e6)
            # Before version 4 no ending was noted. A game that waited long then follows games that
            # began after it, and is rightly placed; one that follows an earlier game's date is not.
            is_misplaced = own != place if ended else pusher < game_id and place > own + _A_DAY
            if is_misplaced:
                query = "UPDATE games SET finish_order = ? WHERE id = ?"
                sql.execute(query, (rows.free_place(sql, own), game_id))
