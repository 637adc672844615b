"""The saved games: storing one that has stopped, and bringing one back to resume or replay."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple

from apple2ui.records import results, rows, storing, verdicts
from apple2ui.records.file.database import Database
from apple2ui.records.hand import Hold, dropped_games
from apple2ui.records.players import PLAYER_BY_KEY, key_of
from apple2ui.records.record import NONSENSE, GameRecord, microseconds
from apple2ui.records.saved import SavedGame, saved_game

_WAITING = "unfinished CROSS JOIN games ON id = unfinished.game"


class WaitingGame(NamedTuple):
    """An unfinished game in the records, and where it is played."""

    id: int
    token: str
    program: str
    place: str
    """Which of its program's boards it is on, if there are several."""
    day: str
    """If it is the one try at a day's field, that day in ISO form."""
    has_begun: bool
    """Whether a square is open, and it has more than flags."""


class GameStore:
    """The saved games, as one running instance sees them."""

    def __init__(self, database: Database, calendar: Callable[[], datetime]) -> None:
        self.database = database
        self.calendar = calendar
        self._holds: dict[str, Hold] = {}
        """By token, the games that this instance is playing."""
        self._cut_short: set[str] = set()
        """The tokens of the games that were in play when their instance was killed."""
        self._take_in_dropped_games()

    def hold(self, token: str) -> Hold:
        """Keep other instances off a game, until it is let go."""
        if token not in self._holds:
            self.database.open()
            self._holds[token] = Hold.on(self.database.path, token)
            self._holds[token].take()
        return self._holds[token]

    def keep(self, game: GameRecord, *, lets_go: bool) -> None:
        token = game.token
        self._write(game)
        if lets_go:
            self._holds.pop(token).release(keeps_log=not self.database.is_saved)

    def waiting(self, player: str) -> list[WaitingGame]:
        """A player's unfinished games that are not in hand here, with the likeliest one first."""
        self._take_in_dropped_games()
        found = self.database.read(
            "SELECT id, CAST(token AS TEXT), games.game, place, iif(terms = 'daily', day, ''),"
            " fingerprint NOT NULL"
            f" FROM {_WAITING} WHERE player = {PLAYER_BY_KEY}"
            " ORDER BY julianday(started) DESC, id DESC",
            (key_of(player),),
        )
        games = (game for game in map(WaitingGame._make, found) if game.token not in self._holds)
        return sorted(
            games, key=lambda game: (not game.has_begun, game.token not in self._cut_short)
        )

    def claim(self, candidates: Iterable[WaitingGame]) -> SavedGame | None:
        """The first of some games that no running instance is playing; it becomes this one's."""
        for game_id, token, *_ in candidates:
            hold = Hold.on(self.database.path, token)
            if not hold.take():
                continue
            # Its last player may have ended it since, or left moves that the records still lack.
            still_waits = self.database.read(f"SELECT 1 FROM {_WAITING} WHERE id = ?", (game_id,))
            if still_waits and (saved := self.load(game_id)):
                self._holds[token] = hold
                return saved
            hold.release(keeps_log=True)
        return None

    def load(self, game_id: int) -> SavedGame | None:
        """The game, or None if there is none that makes sense."""
        if stored := self.database.look(partial(rows.read, game_id=game_id)):
            with suppress(*NONSENSE):
                find = partial(verdicts.circumstances_of, game_id=game_id, game=stored)
                return saved_game(stored, game_id, self.database.look(find) or stored.circumstances)
            self.database.notify(f"Saved game {game_id} is damaged, and cannot be opened")
            if stored.is_waiting:
                query = "DELETE FROM unfinished WHERE game = ?"
                self.database.write(lambda sql: sql.execute(query, (game_id,)))
        return None

    def last_finished(self, player: str | None) -> int | None:
        """The id of the game that ended last, but for any that a wrong clock put in the future."""
        now = microseconds(self.calendar())
        return results.last_to_end(self.database, player, now) or results.last_to_end(
            self.database, player
        )

    def close(self) -> None:
        """Let go of any game that was claimed and not played."""
        while self._holds:
            self._holds.popitem()[1].release(keeps_log=True)

    def _write(self, game: GameRecord) -> None:
        self.database.write(partial(storing.keep, game=game), subject=game.token)

    def _take_in_dropped_games(self) -> None:
        for hold in () if self.database.read_only else dropped_games(self.database.path):
            if game := hold.read():
                with suppress(*NONSENSE):
                    saved_game(game, 0, game.circumstances)
                    self._write(game)
                    self._cut_short.add(game.token)
            hold.release(keeps_log=not self.database.is_saved)
