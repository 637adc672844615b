"""This module adds up finished games into statistics, best times and lists.

A game is "listed" if it has finished and its values can be used. Two kinds of listed game stay out
of the overall win rate and streak: imported replays, and "practice" on fields that the player could
have known. A win is "ranked" if it may be a best time. A category is a size and shape of field with
its terms, such as no-guess or daily.

The queries for one player are answered from indexes, so that they stay quick with many games.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from enum import Enum
from typing import NamedTuple

from apple2ui.engine.field import Category, Terms, labelled
from apple2ui.engine.judge import PRACTICE_TERMS
from apple2ui.records.file.database import Database
from apple2ui.records.file.schema import CATEGORY
from apple2ui.records.players import PLAYER_BY_KEY, key_of, login_name, nameless_player

_TIMED = "outcome = 'won' AND ranked"
_RATE = "nullif(coalesce(bbbv_solved, bbbv), 0) / seconds"
_OF_CATEGORY = f"({CATEGORY}) = (?, ?, ?, ?, ?)"
_UNKNOWN_FIELD = "terms NOT IN ({})".format(", ".join(f"'{t}'" for t in PRACTICE_TERMS))
# People keep mostly their wins as replays, so those would make a win rate or a streak false.
_OWN = "imported = ''"
_COUNTED = f"{_OWN} AND {_UNKNOWN_FIELD}"


class Group(NamedTuple):
    """A group picks a player's finished games: by programs and category, by day, or all of them."""

    player: str
    programs: tuple[str, ...] = ()
    category: Category | None = None
    day: date | None = None


class Ranking(Enum):
    """Each value is the end of a query that puts ranked wins in order."""

    TIME = "ORDER BY seconds"
    RATE = f"ORDER BY {_RATE} DESC"
    NO_FLAGS = "AND NOT flagged ORDER BY seconds"


class Totals(NamedTuple):
    """These are the figures that a group of games adds up to."""

    group: Group
    label: str
    played: int
    won: int
    best_seconds: float | None = None
    best_bbbv_per_second: float | None = None
    replays: int = 0
    """This counts the imported games, which are not among those `played`."""
    practice: int = 0
    """In a total over several categories, this counts the games on known fields, also apart."""

    @property
    def listed(self) -> int:
        return self.played + self.replays + self.practice

    @property
    def win_rate(self) -> float:
        return self.won / self.played if self.played else 0.0


class Streaks(NamedTuple):
    """These are the lengths of the present run of wins without help, and of the longest."""

    present: int
    longest: int


class Stats(NamedTuple):
    """This is one row of the `stats` report."""

    player: str
    game: str
    field: str
    played: int
    won: int
    win_rate: float
    streak: int
    best_streak: int
    best_seconds: float | None
    best_bbbv_per_second: float | None
    imported: int


class Win(NamedTuple):
    """These are the figures of a ranked win. A game that an early version stored lacks some."""

    seconds: float
    bbbv_per_second: float | None
    efficiency: float | None


class BestTime(NamedTuple):
    """This is one row of a table of best times."""

    id: int
    player: str
    seconds: float
    started: str
    imported: str


class Finished(NamedTuple):
    """This is one finished game, as a list or a spreadsheet shows it."""

    id: int
    started: str
    player: str
    game: str
    """This names the program. For an imported replay, it is the one that made the file."""
    field: str
    outcome: str
    seconds: float
    bbbv: int | None
    bbbv_solved: int | None
    helped: int
    ranked: int
    clicks: int | None
    """This is None for a game that an earlier version stored."""


def players(database: Database) -> dict[str, str]:
    """Return the name of everyone who has finished a game, by its key."""
    query = (
        "SELECT key, name FROM players WHERE EXISTS"
        " (SELECT 1 FROM games WHERE player = players.id AND listed) ORDER BY key"
    )
    return dict(database.read_typed("players", (str, str), query))


def nameless(database: Database) -> str:
    """Return what the player who has chosen no name is called."""
    return database.look(nameless_player) or login_name()


def totals(database: Database, player: str) -> list[Totals]:
    """Return a player's totals for each program and category, with the last played first.

    Each is labelled with the name of the field in its first game.
    """
    rows = database.read(
        "SELECT (SELECT field FROM games WHERE finish_order = first), * FROM"
        " (SELECT min(finish_order) AS first, max(finish_order) AS last, count(*),"
        f" sum({_OWN}), sum({_OWN} AND outcome = 'won'), min(CASE WHEN {_TIMED} THEN seconds END),"
        f" max(CASE WHEN {_TIMED} THEN {_RATE} END),"
        f" game, {CATEGORY} FROM games INDEXED BY by_category"
        f" WHERE player = {PLAYER_BY_KEY} AND listed GROUP BY game, {CATEGORY})"
        " ORDER BY first",
        (key_of(player),),
    )
    by_last_game: dict[int, Totals] = {}
    namesakes: Counter[tuple[str, str]] = Counter()
    for name, _, last, games, played, won, seconds, rate, program, *size, terms in rows:
        label = labelled(name, terms)
        namesakes[program, label] += 1
        if (number := namesakes[program, label]) > 1:
            label += f" ({number})"  # another shape of the same name
        group = Group(player, (program,), Category._make([*size, Terms(terms)]))
        by_last_game[last] = Totals(group, label, played, won, seconds, rate, games - played)
    return [by_last_game[last] for last in sorted(by_last_game, reverse=True)]


def combined(player: str, parts: Sequence[Totals]) -> Totals:
    """Add several totals together. Games on fields that the player could know count as practice."""
    fair = [p for p in parts if p.group.category and p.group.category.terms not in PRACTICE_TERMS]
    played, won = sum(part.played for part in fair), sum(part.won for part in fair)
    replays, practice = sum(p.replays for p in parts), sum(p.played for p in parts) - played
    return Totals(Group(player), "all games", played, won, replays=replays, practice=practice)


def shared(parts: Sequence[Totals], sharers: Callable[[str], tuple[str, ...]]) -> list[Totals]:
    """Add together the totals of programs that share their best times.

    `sharers` takes a program's name, and returns all the programs that share with it.
    """
    alike: dict[Group, list[Totals]] = {}
    for part in parts:
        group = part.group._replace(programs=sharers(part.group.programs[0]))
        alike.setdefault(group, []).append(part)
    return [
        Totals(
            group._replace(programs=tuple(part.group.programs[0] for part in same)),
            same[0].label,
            sum(part.played for part in same),
            sum(part.won for part in same),
            min(filter(None, (part.best_seconds for part in same)), default=None),
            max(filter(None, (part.best_bbbv_per_second for part in same)), default=None),
            sum(part.replays for part in same),
        )
        for group, same in alike.items()
    ]


def on_day(database: Database, player: str, day: date) -> Totals:
    """Add up the games begun on one day. Replays and practice are counted apart."""
    group = Group(player, day=day)
    where, values = _listed_in(group)
    rows = database.read(
        f"SELECT count(*), total({_OWN}), total({_COUNTED}), total(outcome = 'won' AND {_COUNTED})"
        f" FROM games INDEXED BY by_date WHERE {where}",
        values,
    )
    listed, own, played, won = map(int, rows[0] if rows else (0, 0, 0, 0))
    return Totals(group, "today", played, won, replays=listed - own, practice=own - played)


def recent(database: Database, group: Group, count: int) -> Totals:
    """Count the wins among a group's latest `count` games."""
    where, values = _counted_in(group)
    query = f"SELECT outcome = 'won' FROM games WHERE {where} ORDER BY finish_order DESC LIMIT ?"
    wins = [won for (won,) in database.read(query, (*values, count))]
    return Totals(group, "recent", len(wins), sum(map(bool, wins)))


def best(database: Database, group: Group, ranking: Ranking, limit: int) -> list[int]:
    """Return the ids of a group's best wins, with the best first."""
    where, values = _listed_in(group)
    query = f"SELECT id FROM games INDEXED BY by_category WHERE {where} AND {_TIMED}"
    rows = database.read(f"{query} {ranking.value}, finish_order LIMIT ?", (*values, limit))
    return [game_id for (game_id,) in rows]


def rank(database: Database, group: Group, seconds: float) -> tuple[int, int]:
    """Return a saved time's position among a group's ranked wins, and the number of those wins."""
    where, values = _listed_in(group)
    rows = database.read(
        "SELECT total(seconds < ?), count(*) FROM games INDEXED BY by_category"
        f" WHERE {where} AND {_TIMED}",
        (seconds, *values),
    )
    faster, wins = map(int, rows[0] if rows else (0, 0))
    return faster + 1, max(wins, faster + 1)


def streaks(database: Database, group: Group) -> Streaks:
    """Measure a group's runs of wins. A win with help neither adds to a run nor breaks it."""
    where, values = _counted_in(group)
    rows = database.read(
        "SELECT group_concat(letter, '') FROM"
        " (SELECT CASE outcome WHEN 'won' THEN 'w' ELSE ' ' END AS letter"
        f" FROM games WHERE {where} AND NOT (helped AND outcome = 'won') ORDER BY finish_order)",
        values,
    )
    # Each win is a letter and any other game is a space, so each word is a run of wins.
    runs = "".join(letters or "" for (letters,) in rows).split(" ")
    return Streaks(len(runs[-1]), max(map(len, runs)))


def stats(database: Database, player: str | None = None) -> list[Stats]:
    """Return the statistics, by player, program and category."""
    rows = [
        Stats(
            name,
            part.group.programs[0],
            part.label,
            part.played,
            part.won,
            part.win_rate,
            *streaks(database, part.group),
            part.best_seconds,
            part.best_bbbv_per_second,
            part.replays,
        )
        for key, name in players(database).items()
        if player is None or key == key_of(player)
        for part in totals(database, key)
    ]
    return sorted(rows, key=lambda row: (key_of(row.player), row.game, row.field))


def ranked_wins(database: Database, group: Group) -> list[Win]:
    """Return all of a group's ranked wins, with the earliest first."""
    where, values = _listed_in(group)
    rows = database.read(
        f"SELECT seconds, {_RATE}, 1.0 * bbbv_solved / clicks FROM games INDEXED BY by_category"
        f" WHERE {where} AND {_TIMED} ORDER BY finish_order",
        values,
    )
    return [*map(Win._make, rows)]


def best_on_any_terms(
    database: Database, player: str, programs: Sequence[str], category: Category
) -> list[float]:
    """Return a player's two best times on fields of one size, whatever help the rules gave.

    A day's field that happens to have that size is left out.
    """
    ranked_terms = (terms for terms in Terms if terms not in (*PRACTICE_TERMS, Terms.DAILY))
    wins = (
        win
        for terms in ranked_terms
        for win in best_times(database, programs, category._replace(terms=terms), 2, player)
    )
    return sorted(win.seconds for win in wins)[:2]


def best_times(
    database: Database,
    programs: Sequence[str],
    category: Category,
    limit: int,
    player: str | None = None,
) -> list[BestTime]:
    """Return the fastest ranked wins in a category, by one player or else by anybody."""
    only, keys = _only(player)
    rows = database.read(
        "SELECT games.id, CAST(name AS TEXT), seconds, started, imported"
        " FROM games INDEXED BY best_times JOIN players ON players.id = player"
        f" WHERE listed AND {_TIMED} AND {_OF_CATEGORY} {only}"
        f" AND game IN ({', '.join('?' * len(programs))}) ORDER BY seconds, finish_order LIMIT ?",
        (*category, *keys, *programs, limit),
    )
    return [BestTime(*row) for row in rows]


def latest(database: Database, group: Group, places: range) -> list[int]:
    """Return the ids of a page of a group's games. In `places`, 0 is the last game to end."""
    where, values = _listed_in(group)
    query = f"SELECT id FROM games WHERE {where} ORDER BY finish_order DESC LIMIT ? OFFSET ?"
    return [game_id for (game_id,) in database.read(query, (*values, len(places), places.start))]


def finished(database: Database, limit: int = -1, player: str | None = None) -> list[Finished]:
    """Return the finished games, with the latest first. A `limit` of -1 means all of them."""
    only, keys = _only(player)
    rows = database.read(
        "SELECT games.id, started, CAST(name AS TEXT), coalesce(nullif(imported, ''), game),"
        " field, terms, outcome, round(seconds, 3),"
        " bbbv, bbbv_solved, helped, ranked, clicks"
        " FROM games JOIN players ON players.id = player"
        f" WHERE listed {only} ORDER BY finish_order DESC LIMIT ?",
        (*keys, limit),
    )
    return [Finished._make([*row[:4], labelled(*row[4:6]), *row[6:]]) for row in rows]


def last_to_end(database: Database, player: str | None, until: int = 2**63 - 1) -> int | None:
    """Return the id of the last game to end at or before the microsecond `until`."""
    only, keys = _only(player)
    query = f"SELECT id FROM games WHERE listed {only} AND finish_order <= ?"
    found = database.read(f"{query} ORDER BY finish_order DESC LIMIT 1", (*keys, until))
    return found[0][0] if found else None


def has_won(database: Database, player: str) -> bool:
    query = f"SELECT 1 FROM games WHERE player = {PLAYER_BY_KEY} AND listed"
    return bool(database.read(f"{query} AND outcome = 'won' LIMIT 1", (key_of(player),)))


def has_finished(database: Database, game_id: int, player: str | None = None) -> bool:
    only, keys = _only(player)
    query = f"SELECT 1 FROM games WHERE id = ? AND listed {only}"
    return bool(database.read(query, (game_id, *keys)))


def _listed_in(group: Group) -> tuple[str, tuple[object, ...]]:
    """Return the SQL condition that picks a group's games, and its parameters."""
    where, values = f"player = {PLAYER_BY_KEY} AND listed", (key_of(group.player),)
    if group.day:
        days = (group.day.isoformat(), (group.day + timedelta(days=1)).isoformat())
        return f"{where} AND started >= ? AND started < ?", (*values, *days)
    if group.category:
        where += f" AND game IN ({', '.join('?' * len(group.programs))}) AND {_OF_CATEGORY}"
        return where, (*values, *group.programs, *group.category)
    return where, values


def _counted_in(group: Group) -> tuple[str, tuple[object, ...]]:
    """Return the condition and parameters for the games that count towards a group's win rate.

    Replays never count. Practice counts only in a group of one category.
    """
    where, values = _listed_in(group)
    return f"{where} AND {_OWN if group.category else _COUNTED}", values


def _only(player: str | None) -> tuple[str, list[str]]:
    """Return the SQL, and its parameters, that limits a query to one player if one is named."""
    return ("", []) if player is None else (f"AND player = {PLAYER_BY_KEY}", [key_of(player)])
