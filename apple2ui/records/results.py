"""What finished games add up to: statistics, best times and the list of replays."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from apple2ui.engine.game import Outcome
from apple2ui.records.database import Database
from apple2ui.records.players import PLAYER_BY_KEY, key_of


class Stats(NamedTuple):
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
    player: str
    seconds: float
    started: str


class Finished(NamedTuple):
    id: int
    started: str
    player: str
    game: str
    field: str
    outcome: str
    seconds: float


class _Tally:
    def __init__(self) -> None:
        self.played = self.won = self.streak = self.best_streak = 0
        self.times: list[float] = []
        self.rates: list[float] = []

    def add(self, won: bool, ranked: bool, seconds: float, bbbv: int | None) -> None:
        self.played += 1
        self.won += won
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if won and ranked:
            self.times.append(seconds)
            if seconds and bbbv:
                self.rates.append(bbbv / seconds)


def stats(database: Database, player: str | None = None) -> list[Stats]:
    """By player, game and field, in one pass over the games in the order they ended."""
    only, keys = _only(player)
    tallies: dict[tuple[int, str, str], _Tally] = defaultdict(_Tally)
    for player_id, game, field, outcome, ranked, seconds, bbbv in database.stream(
        "SELECT player, game, field, outcome, ranked, seconds, bbbv FROM games"
        f" WHERE finish_order > 0 {only} ORDER BY finish_order",
        keys,
    ):
        tallies[player_id, game, field].add(outcome == Outcome.WON, ranked, seconds, bbbv)
    names = dict(database.read("SELECT id, name FROM players"))
    rows = [
        Stats(
            names.get(player_id, ""),
            game,
            field,
            tally.played,
            tally.won,
            tally.won / tally.played,
            tally.streak,
            tally.best_streak,
            min(tally.times, default=None),
            max(tally.rates, default=None),
        )
        for (player_id, game, field), tally in tallies.items()
    ]
    return sorted(rows, key=lambda row: (key_of(row.player), row.game, row.field))


def best_times(
    database: Database, games: Sequence[str], field: str, limit: int, player: str | None = None
) -> list[BestTime]:
    only, keys = _only(player)
    rows = database.read(
        "SELECT name, seconds, started FROM games JOIN players ON players.id = player"
        f" WHERE outcome = 'won' AND ranked AND field = ? {only}"
        f" AND game IN ({', '.join('?' * len(games))}) ORDER BY seconds, games.id LIMIT ?",
        (field, *keys, *games, limit),
    )
    return [BestTime(*row) for row in rows]


def finished(database: Database, limit: int, player: str | None = None) -> list[Finished]:
    """The games that ended last, the latest first."""
    only, keys = _only(player)
    rows = database.read(
        "SELECT games.id, started, name, game, field, outcome, seconds"
        " FROM games JOIN players ON players.id = player"
        f" WHERE finish_order > 0 {only} ORDER BY finish_order DESC LIMIT ?",
        (*keys, limit),
    )
    return [Finished(*row) for row in rows]


def has_finished(database: Database, game_id: int) -> bool:
    return bool(database.read("SELECT 1 FROM games WHERE id = ? AND finish_order", (game_id,)))


def _only(player: str | None) -> tuple[str, list[str]]:
    return ("", []) if player is None else (f"AND player = {PLAYER_BY_KEY}", [key_of(player)])
