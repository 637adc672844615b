"""This module stores a game that has stopped, and brings one back to resume or replay.

A "waiting" game is an unfinished one that can be resumed. A game is known by its token (see
`record`), and an instance that is playing it has a hold on it (see `hand`).
"""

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
    """This describes an unfinished game in the records, and where it is played."""

    id: int
    token: str
    program: str
    place: str
    """This says which of its program's boards the game is on, if there are several."""
    day: str
    """This is the day in ISO form, if the game is the first try at a day's field."""
    has_begun: bool
    """This is true once a square has been revealed. Flags alone do not count."""


class GameStore:
    """This gives one running instance its access to the saved games.

    Making a store, or listing the waiting games, also saves any game that a killed instance left in
    a log.
    """

    def __init__(self, database: Database, calendar: Callable[[], datetime]) -> None:
        self.database = database
        self.calendar = calendar
        self._holds: dict[str, Hold] = {}
        """These are the games that this instance is playing, by token."""
        self._cut_short: set[str] = set()
        """These are the tokens of the games that were in play when their instance was killed."""
        self._take_in_dropped_games()

    def hold(self, token: str) -> Hold:
        """Return this instance's hold on a game, first locking the game if it has none yet."""
        if token not in self._holds:
            self.database.open()
            self._holds[token] = Hold.on(self.database.path, token)
            self._holds[token].take()
        return self._holds[token]

    def keep(self, game: GameRecord, *, lets_go: bool) -> None:
        """Store a game that is held here. With `lets_go`, release it for any instance to resume."""
        token = game.token
        self._write(game)
        if lets_go:
            self._holds.pop(token).release(keeps_log=not self.database.is_saved)

    def waiting(self, player: str) -> list[WaitingGame]:
        """List a player's unfinished games, except those that this instance is playing.

        The likeliest to be wanted comes first: a game with a square open, then one that a kill cut
        short, then the latest.
        """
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
        """Lock and return the first of some games that no running instance is playing."""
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
        """Return the game with that id, or None if it is missing or damaged.

        A damaged game is reported, and is no longer offered for resuming.
        """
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
        """Return the id of the game that ended last.

        A game that a wrong clock dated in the future is chosen only if there is no other.
        """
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
        """Store the games that were left in logs, and delete each log once it is safely stored."""
        if self.database.read_only:
            return
        for hold in dropped_games(self.database.path, own_tokens=self._holds):
            # If the disk has refused a game of ours, that write is queued already. To queue it
            # again would put it behind the games that came after it.
            if (game := hold.read()) and not self.database.has_unsaved_change(game.token):
                with suppress(*NONSENSE):
                    saved_game(game, 0, game.circumstances)  # which raises if it makes no sense
                    self._write(game)
                    self._cut_short.add(game.token)
            hold.release(keeps_log=not self.database.is_saved)
