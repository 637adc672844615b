"""This module moves games from one player to another.

Taking a name, combining two players and claiming replays are all done that way. A game remembers
when it was last given, so that of two such changes the later wins on every computer.

A renamed player's "heir" is the player who got their games. Their "legacy" is all else that they
have: progress, scores, and the mines that they were shown. It goes to the heir once they have no
game left.
"""

import sqlite3
from collections.abc import Iterable

from apple2ui.records import counts, rows, sight_rows, verdicts
from apple2ui.records.players import enrol, id_of_player, key_of, storable

_HAS_GAMES = """(EXISTS (SELECT 1 FROM games WHERE player = players.id AND listed)
    OR EXISTS (SELECT 1 FROM unfinished CROSS JOIN games ON games.id = unfinished.game
        WHERE player = players.id))"""


def give(sql: sqlite3.Connection, game_id: int, player: int, at: int) -> None:
    """Give a game and its points to a player, as of the microsecond `at`, and judge it afresh."""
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
    """Give games at the user's request, dated after any earlier gift even if the clock is slow."""
    query = "SELECT max(?, CAST(given_at AS INTEGER) + 1) FROM games WHERE id = ?"
    for game_id in game_ids:
        give(sql, game_id, player, sql.execute(query, (now, game_id)).fetchone()[0])


def rename(sql: sqlite3.Connection, old: str, new: str, now: int, *, chosen: bool = True) -> None:
    """Give all that one player has to another, who may be new, or may differ only in spelling."""
    giver, is_new_spelling = id_of_player(sql, old), key_of(old) == key_of(new)
    heir = enrol(sql, new, chosen=chosen)
    has_games = f"SELECT 1 FROM players WHERE id = ? AND {_HAS_GAMES}"
    # A player who has games already keeps their spelling, unless changing it is the whole point.
    if is_new_spelling or not sql.execute(has_games, (heir,)).fetchall():
        sql.execute("UPDATE players SET name = ? WHERE id = ?", (storable(new), heir))
    games = sql.execute("SELECT id FROM games WHERE player = ?", (giver,)).fetchall()
    give_now(sql, (game_id for (game_id,) in games), heir, now)
    name_heir = "UPDATE players SET heir = ?, heir_at = max(?, heir_at + 1) WHERE id = ?"
    sql.execute(name_heir, (None, now, heir))  # the new name is in use, so it has no heir
    if not is_new_spelling:
        sql.execute(name_heir, (heir, now, giver))
    pass_on_legacies(sql)


def pass_on_legacies(sql: sqlite3.Connection) -> None:
    """Move the legacy of each renamed player who has no games left to their heir.

    Merging an older copy of the records brings a legacy back under the old name, so a merge calls
    this too.
    """
    heirs = dict(sql.execute(f"SELECT id, heir FROM players WHERE heir AND NOT {_HAS_GAMES}"))
    for player in heirs:
        # The heir may have been renamed in turn. Follow the chain, unless it runs in a circle.
        heir, passed = heirs[player], {player}
        while heir in heirs and heir not in passed:
            passed.add(heir)
            heir = heirs[heir]
        if heir not in passed:
            counts.add(sql, sql, {player: heir})
            sight_rows.add(sql, sql, {player: heir})
            for table in (*counts.TABLES, "sights"):
                sql.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
