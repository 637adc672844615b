"""This module finds the games that a report of progress rests on, and stores their appraisals.

An appraisal is what the solver found in reviewing one game. It is kept so as to be made only once.
"""

import json
from contextlib import suppress
from typing import NamedTuple

from apple2ui.engine.field import standard_level
from apple2ui.engine.judge import Worth
from apple2ui.engine.solver.appraisal import Appraisal, Cause, Hurdle
from apple2ui.engine.solver.drills import Skill
from apple2ui.records.file.database import Database
from apple2ui.records.players import PLAYER_BY_KEY, key_of
from apple2ui.records.verdicts import worth_is

FEW_MOVES = 5
# Games on mines that the player had seen are left out, since a guess there is not a real guess.
_THEIRS = f"""player = {PLAYER_BY_KEY} AND listed AND goal != 'cross'
    AND {worth_is(lambda worth: worth is not Worth.SEEN)}"""


class Decided(NamedTuple):
    """This sums up a game that was won or lost, and not abandoned."""

    id: int
    started: str
    level: str
    seconds: float
    bbbv: int
    is_a_ranked_win: bool


def decided(database: Database, player: str, limit: int) -> list[Decided]:
    """Return a player's latest games that were won or lost, with the latest first."""
    rows = database.read(
        "SELECT id, started, field, width, height, mine_count, outline, seconds,"
        " coalesce(bbbv, 0), outcome = 'won' AND ranked"
        f" FROM games WHERE {_THEIRS} AND outcome != 'abandoned'"
        " ORDER BY finish_order DESC LIMIT ?",
        (key_of(player), limit),
    )
    return [
        Decided(game, started, name if outline else _level(width, height, mines), *figures)
        for game, started, name, width, height, mines, outline, *figures in rows
    ]


def given_up_early(database: Database, player: str, since: int | None) -> int:
    """Count the games abandoned within `FEW_MOVES` moves, since the game with the id `since`."""
    rows = database.read(
        f"SELECT count(*) FROM games WHERE {_THEIRS} AND outcome = 'abandoned'"
        " AND finish_order > coalesce((SELECT finish_order FROM games WHERE id = ?), 0)"
        " AND NOT EXISTS (SELECT 1 FROM moves WHERE moves.game = games.id AND number >= ?)",
        (key_of(player), since, FEW_MOVES),
    )
    return int(rows[0][0]) if rows else 0


def kept(database: Database, game: int) -> Appraisal | None:
    """Return a game's stored appraisal, or None if there is none that this version can read."""
    for (text,) in database.read("SELECT appraisal FROM reviewed WHERE game = ?", (game,)):
        with suppress(ValueError, TypeError):
            stored = Appraisal(*json.loads(text))
            return Appraisal(
                Cause(stored.loss) if stored.loss else None,
                [
                    Hurdle(Skill(skill), int(place), float(seconds), bool(is_missed))
                    for skill, place, seconds, is_missed in stored.hurdles
                ],
                int(stored.guesses),
                [*map(int, stored.bad_guesses)],
                int(stored.clicks),
                int(stored.wasted_clicks),
                float(stored.wasted_seconds),
                int(stored.plain_moves),
                int(stored.lone_guesses),
            )
    return None


def keep(database: Database, game: int, appraisal: Appraisal) -> None:
    """Store a game's appraisal, in place of any earlier one."""
    query = "REPLACE INTO reviewed VALUES (?, ?)"
    database.write(lambda sql: sql.execute(query, (game, json.dumps(appraisal))))


def _level(width: int, height: int, mines: int) -> str:
    """Name a size of field: by its standard level if it has one, or else in figures."""
    return standard_level(width, height, mines) or f"{width}x{height} with {mines}"
