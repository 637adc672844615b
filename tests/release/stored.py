"""Reads games straight from a records file, by the columns that every format version has."""

import sqlite3
from contextlib import closing


def stored_games(folder):
    """Each game as its program, outcome, seconds, layout and moves, in the order begun."""
    with closing(sqlite3.connect(folder / "minefield.sqlite3")) as sql:
        games = sql.execute(
            "SELECT id, games.game, outcome, seconds, layout"
            " FROM games JOIN boards ON boards.game = id ORDER BY id"
        ).fetchall()
        return [
            {
                "program": program,
                "outcome": outcome,
                "seconds": seconds,
                "layout": layout.replace("\n", "/"),
                "moves": _moves(sql, game),
            }
            for game, program, outcome, seconds, layout in games
        ]


def _moves(sql, game):
    rows = sql.execute("SELECT action, x, y FROM moves WHERE game = ? ORDER BY number", (game,))
    return " ".join(f"{action}{x},{y}" for action, x, y in rows)
