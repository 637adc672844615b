"""This module stores a player's progress in the course and the drills, and their mistakes."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from apple2ui.engine.formats.notation import layout_from, write_layout
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import Layout
from apple2ui.records.file.database import Database
from apple2ui.records.players import PLAYER_BY_KEY, enrol_active, key_of


class SkillTally(NamedTuple):
    """This counts a player's answers to the drills of one skill."""

    solved: int = 0
    missed: int = 0
    run: int = 0
    """This counts the drills solved since the last miss."""


class Mistake(NamedTuple):
    """This holds the position before a needless guess, and the square that was guessed."""

    game: int
    number: int
    layout: Layout
    square: Square


def pages_done(database: Database, player: str) -> dict[str, int]:
    """Return how many pages the player has done of each chapter that they have begun."""
    query = f"SELECT chapter, pages FROM chapters WHERE player = {PLAYER_BY_KEY}"
    return dict(database.read_typed("chapters", (str, int), query, (key_of(player),)))


def count_page(database: Database, player: str, chapter: str, pages: int) -> None:
    """Note that a player has done so many pages of a chapter. The count never goes down."""
    # `0 + pages` makes a number of a value edited into text, which would beat every number.
    query = (
        "INSERT INTO chapters VALUES (?, ?, ?)"
        " ON CONFLICT (player, chapter) DO UPDATE SET pages = max(0 + pages, excluded.pages)"
    )
    database.write(
        lambda sql: sql.execute(query, (enrol_active(sql, player), chapter, pages)),
        subject=object(),  # unique, so that this is retried and replaces no other write
    )


def progress(database: Database, player: str) -> dict[str, SkillTally]:
    """Return a player's tally for each skill that they have drilled."""
    query = f"SELECT skill, solved, missed, run FROM skills WHERE player = {PLAYER_BY_KEY}"
    found = database.read_typed("skills", (str, int, int, int), query, (key_of(player),))
    return {skill: SkillTally(*counts) for skill, *counts in found}


def count_answer(database: Database, player: str, skill: str, *, solved: bool) -> None:
    """Count one answer to a drill. A miss sets the run back to 0."""
    query = (
        "INSERT INTO skills VALUES (?, ?, ?, ?, ?) ON CONFLICT (player, skill) DO UPDATE SET"
        " solved = solved + excluded.solved, missed = missed + excluded.missed,"
        " run = (run + 1) * excluded.solved"
    )
    database.write(
        lambda sql: sql.execute(
            query, (enrol_active(sql, player), skill, solved, not solved, solved)
        ),
        subject=object(),  # every answer counts, so none replaces another
    )


def keep_mistakes(database: Database, mistakes: list[Mistake]) -> None:
    query = "INSERT OR IGNORE INTO mistakes (game, number, layout, x, y) VALUES (?, ?, ?, ?, ?)"
    rows = [(m.game, m.number, write_layout(m.layout), *m.square) for m in mistakes]
    if rows:
        database.write(lambda sql: sql.executemany(query, rows))


def mistakes_to_put_right(database: Database, player: str) -> Iterator[Mistake]:
    """Yield a player's unsolved mistakes: the least tried first, and of those the latest."""
    rows = database.read_typed(
        "mistakes",
        (int, int, str, int, int),
        "SELECT mistakes.game, number, layout, x, y FROM mistakes"
        " CROSS JOIN games ON id = mistakes.game"
        f" WHERE NOT solved AND player = {PLAYER_BY_KEY}"
        " ORDER BY missed, finish_order DESC, number DESC",
        (key_of(player),),
    )
    for game, number, drawing, x, y in rows:
        with suppress(ValueError):
            layout = layout_from(drawing.split("\n"))
            if Square(x, y) in layout.grid:
                yield Mistake(game, number, layout, Square(x, y))


def mistakes_left(database: Database, player: str) -> int:
    query = "SELECT count(*) FROM mistakes CROSS JOIN games ON id = mistakes.game"
    rows = database.read(
        f"{query} WHERE NOT solved AND player = {PLAYER_BY_KEY}", (key_of(player),)
    )
    return int(rows[0][0]) if rows else 0


def count_retry(database: Database, mistake: Mistake, *, solved: bool) -> None:
    """Note whether the player solved one of their mistakes when they tried it again."""
    query = "UPDATE mistakes SET solved = ?, missed = missed + ? WHERE game = ? AND number = ?"
    database.write(
        lambda sql: sql.execute(query, (solved, not solved, mistake.game, mistake.number))
    )
