"""What finished games add up to: statistics, best times and the list of replays."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from apple2ui.engine.field import Category, Guarantee
from apple2ui.engine.game import Outcome
from apple2ui.records.database import Database
from apple2ui.records.players import PLAYER_BY_KEY, key_of, storable


class Stats(NamedTuple):
    """One player's results in one program, on one category of field."""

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


class BestTime(NamedTuple):
    """A ranked win."""

    player: str
    seconds: float
    started: str


class Finished(NamedTuple):
    """A line in the list of games."""

    id: int
    started: str
    player: str
    game: str
    field: str
    outcome: str
    seconds: float


class GameRow(NamedTuple):
    """All that a spreadsheet would want of one game."""

    id: int
    started: str
    player: str
    game: str
    field: str
    outcome: str
    seconds: float
    bbbv: int | None
    bbbv_solved: int | None
    helped: int
    ranked: int


class _Tally:
    """Adds up games in the order they ended."""

    def __init__(self) -> None:
        self.played = self.won = self.streak = self.best_streak = 0
        self.times: list[float] = []
        self.rates: list[float] = []

    def add(
        self, won: bool, helped: bool, ranked: bool, seconds: float, solved: int | None
    ) -> None:
        self.played += 1
        self.won += won
        if not won:
            self.streak = 0
        elif not helped:
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
        if won and ranked:
            self.times.append(seconds)
            if seconds and solved:
                self.rates.append(solved / seconds)

    def totals(self, player: str, program: str, label: str) -> Stats:
        return Stats(
            player,
            program,
            label,
            self.played,
            self.won,
            self.won / self.played,
            self.streak,
            self.best_streak,
            min(self.times, default=None),
            max(self.rates, default=None),
        )


def stats(database: Database, player: str | None = None) -> list[Stats]:
    """By player, program and category, in one pass over the games."""
    only, keys = _only(player)
    tallies: dict[tuple[int, str, str, str, Guarantee], _Tally] = defaultdict(_Tally)
    for row in database.read(
        "SELECT player, game, field, outline, guarantee,"
        f" outcome = '{Outcome.WON}', helped, ranked, seconds, coalesce(bbbv_solved, bbbv)"
        f" FROM games WHERE finish_order > 0 {only} ORDER BY finish_order",
        keys,
    ):
        tallies[row[:5]].add(*row[5:])
    names = dict(database.read("SELECT id, name FROM players"))
    rows = []
    namesakes: Counter[tuple[int, str, str]] = Counter()
    for (player_id, program, name, _, guarantee), tally in tallies.items():
        label = _label(name, guarantee)
        namesakes[player_id, program, label] += 1
        if (number := namesakes[player_id, program, label]) > 1:
            label += f" ({number})"  # another shape of the same name
        rows.append(tally.totals(names.get(player_id, ""), program, label))
    return sorted(rows, key=lambda row: (key_of(row.player), row.game, row.field))


def best_times(
    database: Database,
    programs: Sequence[str],
    category: Category,
    limit: int,
    player: str | None = None,
) -> list[BestTime]:
    only, keys = _only(player)
    rows = database.read(
        "SELECT name, seconds, started FROM games JOIN players ON players.id = player"
        f" WHERE outcome = 'won' AND ranked AND field = ? AND outline = ? AND guarantee = ? {only}"
        f" AND game IN ({', '.join('?' * len(programs))}) ORDER BY seconds, games.id LIMIT ?",
        (storable(category.name), category.outline, category.guarantee, *keys, *programs, limit),
    )
    return [BestTime(*row) for row in rows]


def finished(database: Database, limit: int, player: str | None = None) -> list[Finished]:
    """The games that ended last, the latest first."""
    only, keys = _only(player)
    rows = database.read(
        "SELECT games.id, started, name, game, field, guarantee, outcome, seconds"
        " FROM games JOIN players ON players.id = player"
        f" WHERE finish_order > 0 {only} ORDER BY finish_order DESC LIMIT ?",
        (*keys, limit),
    )
    return [
        Finished(game_id, started, name, program, _label(field, guarantee), outcome, seconds)
        for game_id, started, name, program, field, guarantee, outcome, seconds in rows
    ]


def every_game(database: Database, player: str | None = None) -> Iterator[GameRow]:
    """In the order they ended."""
    only, keys = _only(player)
    for guarantee, *columns in database.read(
        "SELECT guarantee, games.id, started, name, game, field, outcome, round(seconds, 3),"
        " bbbv, bbbv_solved, helped, ranked FROM games JOIN players ON players.id = player"
        f" WHERE finish_order > 0 {only} ORDER BY finish_order",
        keys,
    ):
        row = GameRow(*columns)
        yield row._replace(field=_label(row.field, guarantee))


def has_finished(database: Database, game_id: int) -> bool:
    return bool(database.read("SELECT 1 FROM games WHERE id = ? AND finish_order > 0", (game_id,)))


def _label(name: str, guarantee: Guarantee) -> str:
    return Category(name, guarantee=guarantee).label


def _only(player: str | None) -> tuple[str, list[str]]:
    return ("", []) if player is None else (f"AND player = {PLAYER_BY_KEY}", [key_of(player)])
