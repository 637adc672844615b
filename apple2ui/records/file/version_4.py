"""This step of the migration undoes two wrong conclusions that version 4 of the format stored.

Version 5 stores what happened in a game apart from what the game is worth. Version 4 wrote its
conclusions over the facts, so the facts have to be recovered:

- `finish_order` should be the microsecond at which a game ended. Version 4 raised it to just above
  the previous game's if that was higher, so one wrong clock displaced the games after it.
- When it merged two files, version 4 could relabel a first try at a field of the day as 'again',
  which means that the player had already seen the mines.
"""

import sqlite3
from contextlib import suppress
from datetime import datetime

from apple2ui.records import rows, verdicts
from apple2ui.records.record import NONSENSE, microseconds

_MICROSECONDS_A_SECOND = 1_000_000
_MICROSECONDS_A_DAY = 24 * 60 * 60 * _MICROSECONDS_A_SECOND

# Make a finished daily game a first try again, if it may have been relabelled for a bad reason:
# - another of the player's games on those mines began earlier, but ended later or not at all; or
# - the player was shown the mines (a row of `sights`) only after the game had ended. Version 4 had
#   compared that moment with a `finish_order` which a wrong clock may have put in the future.
# The label had replaced the game's guarantee, which is copied from another try at the same field.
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
    """Recover the facts that version 4 overwrote, and then judge every game afresh."""
    # A player who went on to choose their login as their name is no longer the nameless player.
    sql.execute("UPDATE players SET nameless = 0 WHERE chosen")
    _put_each_game_at_its_own_time(sql)
    sql.execute(_RESTORE_FIRST_TRIES)
    for batch in rows.batches_of_ids(sql):
        for game_id in batch:
            verdicts.judge_game(sql, game_id)


def _put_each_game_at_its_own_time(sql: sqlite3.Connection) -> None:
    """Reset the `finish_order` of each displaced game to the time at which it really ended.

    Displaced games form a run of consecutive values, which begins with the game that pushed them.
    """
    games = sql.execute(
        "SELECT id, finish_order, ended, started, seconds FROM games"
        " WHERE listed AND imported = '' ORDER BY finish_order"
    ).fetchall()
    first_id_of_run, previous_order = 0, 0
    for game_id, finish_order, ended, started, seconds in games:
        if finish_order != previous_order + 1:
            first_id_of_run = game_id
        previous_order = finish_order
        with suppress(*NONSENSE):
            own_time = _time_of_ending(ended, started, seconds)
            if ended:
                is_displaced = finish_order != own_time
            else:
                # The time is only an estimate, and is too early for a game that was resumed days
                # later. Such a game rightly follows games that began after it (with higher ids).
                was_pushed_by_an_older_game = first_id_of_run < game_id
                is_over_a_day_late = finish_order > own_time + _MICROSECONDS_A_DAY
                is_displaced = was_pushed_by_an_older_game and is_over_a_day_late
            if is_displaced:
                query = "UPDATE games SET finish_order = ? WHERE id = ?"
                sql.execute(query, (rows.free_place(sql, own_time), game_id))


def _time_of_ending(ended: str | None, started: str, seconds: float) -> int:
    """Return the microsecond at which a game ended.

    Versions before 4 did not store `ended`, so it is estimated as the start plus the time played.
    """
    if ended:
        return microseconds(datetime.fromisoformat(ended))
    return microseconds(datetime.fromisoformat(started)) + round(seconds * _MICROSECONDS_A_SECOND)
