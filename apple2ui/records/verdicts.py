"""This module decides what each stored game is worth, in the light of the rest of the records.

A game is only practice if its player had already seen its mines: in a game that ended earlier, or
in a "sight", which is any other showing of them (see `sights`). `engine.judge` gives the verdict.

The verdict is kept in the columns `worth`, `ranked` and `terms`, for the queries to read. It
depends on which games there are, and never on the order in which they were stored.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress

from apple2ui.engine.judge import Circumstances, Worth, judge
from apple2ui.records import rows
from apple2ui.records.record import HAD_BEEN_SEEN, NONSENSE, GameRecord

_NEVER = 2**63 - 1
"""An unfinished game counts as ending at this time, which is after every other."""
# A game that was known to be a second try cannot be the first, whatever its clock said. A replay
# may be a friend's under one's own name, so importing it does not count as seeing its mines.
_MAY_BE_FIRST = f"imported = '' AND guarantee != '{HAD_BEEN_SEEN}'"
_ON_THE_MINES = f"fingerprint = :fingerprint AND player = :player AND {_MAY_BE_FIRST}"
_HAS_ENDED_ALREADY = f"""
    SELECT 1 FROM games INDEXED BY by_token
    WHERE token = :token AND finish_order < :ended AND {_MAY_BE_FIRST}"""
_HAS_SEEN_ALREADY = f"""
    SELECT 1 FROM games WHERE {_ON_THE_MINES} AND finish_order < :ended
    UNION ALL
    SELECT 1 FROM sights WHERE fingerprint = :fingerprint AND player = :player AND at < :ended
    LIMIT 1"""
# Only the first two games to end, and the unfinished ones, can change their verdict. The third to
# end had a game before it even without the new one, so it was a second try already.
_MAY_HAVE_CHANGED = f"""
    SELECT id FROM (
        SELECT id FROM games WHERE {_ON_THE_MINES} AND finish_order NOT NULL
        ORDER BY finish_order LIMIT 2)
    UNION SELECT id FROM games WHERE {_ON_THE_MINES} AND finish_order IS NULL"""


def worth_is(wanted: Callable[[Worth], bool]) -> str:
    """Return an SQL condition that picks the games whose worth passes that test."""
    return "worth IN ({})".format(", ".join(f"'{_stored(w)}'" for w in Worth if wanted(w)))


def worth_named(stored: object) -> Worth | None:
    """Return the worth that a value of the column `worth` stands for, if it stands for one."""
    return next((worth for worth in Worth if _stored(worth) == stored), None)


def circumstances_of(sql: sqlite3.Connection, game_id: int, game: GameRecord) -> Circumstances:
    """Return a stored game's circumstances, marked as seen if the other records show that."""
    own = game.circumstances
    if game.imported or own.was_seen:
        return own
    parameters = {
        "token": game.token,
        "fingerprint": game.fingerprint,
        "player": _player_of(sql, game_id),
        "ended": game.finish_order or _NEVER,
    }
    queries = [_HAS_ENDED_ALREADY]
    if game.had_known_mines:
        queries.append(_HAS_SEEN_ALREADY)
    was_seen = any(sql.execute(query, parameters).fetchall() for query in queries)
    return own.after_a_sight() if was_seen else own


def judge_game(sql: sqlite3.Connection, game_id: int) -> None:
    """Work out what a game is worth, and store that. A damaged game is left as it is."""
    if not (game := rows.read_without_moves(sql, game_id)):
        return
    with suppress(*NONSENSE):
        verdict = _verdict_on(circumstances_of(sql, game_id, game))
        sql.execute(
            "UPDATE games SET worth = :worth, ranked = :ranked, terms = :terms WHERE id = :id"
            " AND (worth, ranked, terms) IS NOT (:worth, :ranked, :terms)",
            {**verdict._asdict(), "id": game_id},
        )


def on_its_own(game: GameRecord) -> rows.Verdict:
    """Judge a game with no regard to any other, which is right for nearly all of them."""
    with suppress(*NONSENSE):
        return _verdict_on(game.circumstances)
    return rows.Verdict(None, False, game.played_terms)


def _verdict_on(circumstances: Circumstances) -> rows.Verdict:
    worth = judge(circumstances)
    return rows.Verdict(_stored(worth), worth.ranks, circumstances.terms)


def judge_around(sql: sqlite3.Connection, game_id: int, game: GameRecord) -> None:
    """Judge a game that is new to its player, and the few other games that it can affect."""
    same_token = sql.execute("SELECT id FROM games WHERE token = ?", (game.token,)).fetchall()
    on_the_mines = _first_games(sql, _player_of(sql, game_id), game.fingerprint)
    for touched in {game_id, *(found for (found,) in same_token), *on_the_mines}:
        judge_game(sql, touched)


def judge_mines(sql: sqlite3.Connection, player: int, fingerprint: str | None) -> None:
    """Judge afresh a player's games on some mines, after a sight has come or a game has gone."""
    for game_id in _first_games(sql, player, fingerprint):
        judge_game(sql, game_id)


def _first_games(sql: sqlite3.Connection, player: object, fingerprint: str | None) -> list[int]:
    """Return the ids of a player's games on some mines whose verdict may have changed."""
    found = sql.execute(_MAY_HAVE_CHANGED, {"player": player, "fingerprint": fingerprint})
    return [game_id for (game_id,) in found.fetchall()]


def _player_of(sql: sqlite3.Connection, game_id: int) -> object:
    return sql.execute("SELECT player FROM games WHERE id = ?", (game_id,)).fetchall()[0][0]


def _stored(worth: Worth) -> str:
    return worth.name.lower().replace("_", " ")
