"""Gives games to a player. Taking a name, joining two players and claiming replays are all that.

A game remembers when it was last given, so that of two such changes the later wins on every
computer. What a player has besides games follows once they have no game left.
"""

import sqlite3
from collections.abc import Iterable

from apple2ui.records import counts, rows, sight_rows, verdicts
from apple2ui.records.players import enrol, id_of_player, key_of, storable

_HAS_GAMES = """(EXISTS (SELECT 1 FROM games WHERE player = players.id AND listed)
    OR EXISTS (SELECT 1 FROM unfinished CROSS JOIN games ON games.id = unfinished.game
        WHERE player = players.id))"""


def give(sql: sqlite3.Connection, game_id: int, player: int, at: int) -> None:
    """Make a game that player's, as of that microsecond."""
    game = rows.read_without_moves(sql, game_id)
    assert game
    ((earlier,),) = sql.execute("SELECT player FROM games WHERE id = ?", (game_id,)).fetchall()
    sql.execute("UPDATE games SET player = ?, given_at = ? WHERE id = ?", (player, at, game_id))
    if earlier == player:
        return
    if isinstance(game.points, int) and game.points:
        rows.pay(sql, earlier, game, -game.points)
        rows.pay(sql, player, game, game.points)
        sql.execute("DELETE FROM scores WHERE player = ? AND points <= 0", (earlier,))
    verdicts.judge_around(sql, game_id, game)
    verdicts.judge_mines(sql, earlier, game.fingerprint)


def give_now(sql: sqlite3.Connection, game_ids: Iterable[int], player: int, now: int) -> None:
    """Give games by the user's own wish, which comes after any other, whatever the clock says."""
    query = "SELECT max(?, CAST(given_at AS INTEGER) + 1) FROM games WHERE id = ?"
    for game_id in game_ids:
        give(sql, game_id, player, sql.execute(query, (now, game_id)).fetchone()[0])


def rename(sql: sqlite3.Connection, old: str, new: str, now: int, *, chosen: bool = True) -> None:
    """Give all that one player has to another, who may be new, or the same in a new spelling."""
    giver, is_new_spelling = id_of_player(sql, old), key_of(old) == key_of(new)
    heir = enrol(sql, new, chosen=chosen)
    if (
        is_new_spelling
        or not sql.execute(
            f"SELECT 1 FROM players WHERE id = ? AND {_HAS_GAMES}", (heir,)
        ).fetchall()
    ):
        sql.execute("UPDATE players SET name = ? WHERE id = ?", (storable(new), heir))
    games = sql.execute("SELECT id FROM games WHERE player = ?", (giver,)).fetchall()
    give_now(sql, (game_id for (game_id,) in games), heir, now)
    name_heir = "UPDATE players SET heir = ?, heir_at = max(?, heir_at + 1) WHERE id = ?"
    sql.execute(name_heir, (None, now, heir))
    if not is_new_spelling:
        sql.execute(name_heir, (heir, now, giver))
    pass_on_legacies(sql)


def pass_on_legacies(sql: sqlite3.Connection) -> None:
    """Hand each renamed player's course, sights and scores to their heir, if no game is left.

    An older copy of the records brings those back under the old name, so a join does this too.
    """
    heirs = dict(sql.execute(f"SELECT id, heir FROM players WHERE heir AND NOT {_HAS_GAMES}"))
    for player in heirs:
        heir, passed = heirs[player], {player}
        while heir in heirs and heir not in passed:
            passed.add(heir)
            heir = heirs[heir]
        if heir not in passed:
            counts.add(sql, sql, {player: heir})
            sight_rows.add(sql, sql, {player: heir})
            for table in (*counts.TABLES, "sights"):
                sql.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
