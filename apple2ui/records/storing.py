"""This module puts a game into the records, where there may be another copy of it already.

Copies of one game share a token, and share an identity too if they ended alike (see `record`).
"Twins" are one game under two identities, as when a game is exported and imported as a replay.
"""

import sqlite3
from contextlib import suppress

from apple2ui.engine.game import Outcome
from apple2ui.engine.moves import Action
from apple2ui.records import rows, verdicts
from apple2ui.records.record import NONSENSE, GameRecord

_SAME_TIME = 0.002  # seconds: a replay's file keeps thousandths
_ANOTHER_ENDING = "SELECT 1 FROM games WHERE token = ? AND identity != token"


def keep(sql: sqlite3.Connection, game: GameRecord) -> None:
    """Store a game that is being played here, in place of its earlier copy.

    Nothing changes if the records have a copy that has come further.
    """
    same = rows.id_of(sql, game.identity)
    earlier = same or rows.id_of(sql, game.token)
    stored = rows.read(sql, earlier) if earlier else None
    if (same and stored and stored.goes_on_from(game)) or _has_ended_elsewhere(sql, game):
        return
    if game.fingerprint or game.is_waiting:
        if stored and _was_given_later(stored, game):
            game = game.owned_like(stored)
        put(sql, game, earlier)
    elif earlier:  # a game that ends before its first reveal is not counted
        rows.remove(sql, earlier)


def find(sql: sqlite3.Connection, game: GameRecord) -> int | None:
    """Return the id under which the records have that same game or its twin, if they do."""
    return rows.id_of(sql, game.identity) or _twin_of(sql, game)


def add(sql: sqlite3.Connection, game: GameRecord, wanted_id: int | None = None) -> bool:
    """Store a game from elsewhere that `find` did not find, and say whether it counts as new.

    A finished game replaces its unfinished copy, or a copy that has lost its moves to damage.
    Otherwise it gets `wanted_id`, if that is free.
    """
    if _has_ended_elsewhere(sql, game):
        return False
    incomplete_copy = rows.id_of(sql, game.token)
    had_ended = sql.execute(
        "SELECT 1 FROM games WHERE id = ? AND outcome NOT NULL", (incomplete_copy,)
    )
    is_new = not had_ended.fetchall()
    is_taken = sql.execute("SELECT 1 FROM games WHERE id = ?", (wanted_id,)).fetchall()
    put(sql, game, incomplete_copy or (None if is_taken else wanted_id))
    return is_new


def improve(sql: sqlite3.Connection, game_id: int, copy: GameRecord) -> None:
    """Replace a stored game with another copy of it, if that copy knows more.

    The owner stays, unless a replay is being replaced by the game that it was made from.
    """
    stored = rows.read(sql, game_id)
    assert stored
    if stored.identity == copy.identity:
        is_better = copy.goes_on_from(stored)
    else:
        is_better = _is_better_twin(copy, stored)
    if is_better:
        is_own_game_at_last = stored.imported and not copy.imported
        put(sql, copy if is_own_game_at_last else copy.owned_like(stored), game_id)


def put(sql: sqlite3.Connection, game: GameRecord, game_id: int | None) -> None:
    """Write a game, and judge it and the other games that it can affect."""
    written = rows.write(sql, game, verdicts.on_its_own(game), game_id)
    verdicts.judge_around(sql, written, game)


def _was_given_later(game: GameRecord, other: GameRecord) -> bool:
    return isinstance(game.given_at, int) and game.given_at > other.given_at


def _has_ended_elsewhere(sql: sqlite3.Connection, game: GameRecord) -> bool:
    """Say whether this copy has no ending of its own, while the records have an ending for it."""
    return game.identity == game.token and bool(
        sql.execute(_ANOTHER_ENDING, (game.token,)).fetchall()
    )


def _twin_of(sql: sqlite3.Connection, game: GameRecord) -> int | None:
    """Find a finished game's twin. One of the two must be an imported replay.

    A replay may spell the same moves another way, so twins are matched by their mines and time.
    """
    only_replays = "" if game.imported else "AND imported != ''"
    query = f"SELECT id FROM games WHERE fingerprint = ? AND outcome NOT NULL {only_replays}"
    for (game_id,) in sql.execute(query, (game.fingerprint,)).fetchall() if game.outcome else ():
        with suppress(*NONSENSE):
            if (other := rows.read(sql, game_id)) and _are_twins(game, other):
                return int(game_id)
    return None


def _are_twins(game: GameRecord, other: GameRecord) -> bool:
    """Say whether two finished games on the same mines are one game."""
    has_same_time = abs(game.seconds - other.seconds) < _SAME_TIME
    if game.outcome != other.outcome:  # a replay that was once misread may have another ending
        return has_same_time and game.imported == other.imported
    # Some files do not say how long an abandoned game went on after its last move.
    has_same_moves = abs(_last_move_at(game) - _last_move_at(other)) < _SAME_TIME
    return has_same_time or (game.outcome == Outcome.ABANDONED and has_same_moves)


def _is_better_twin(game: GameRecord, other: GameRecord) -> bool:
    """Say whether `game` is the twin to keep.

    An original beats a replay, then a win beats any other ending, and then more moves beat fewer.
    """

    def merit(twin: GameRecord) -> tuple[bool, bool, int]:
        return not twin.imported, twin.outcome == Outcome.WON, len(twin.moves)

    return merit(game) > merit(other)


def _last_move_at(game: GameRecord) -> float:
    return max(
        (seconds for action, _, _, seconds in game.moves if action != Action.HINT), default=0
    )
