"""Saves a game as it is played."""

import os
from datetime import datetime
from typing import Any, NamedTuple

from apple2ui.engine.field import Field, Origin
from apple2ui.engine.game import Game
from apple2ui.engine.judge import Worth
from apple2ui.records import rows
from apple2ui.records.games import GameStore
from apple2ui.records.saved import (
    SavedGame,
    facts_of_field,
    facts_of_play,
    facts_of_result,
    move_rows,
    saved_game,
)


class Progress(NamedTuple):
    """A game at one moment, with who is playing it and on what."""

    player: str
    program: str
    field: Field
    game: Game
    seconds: float
    name_was_chosen: bool
    worth: Worth
    was_paused: bool
    shown_at: datetime


class Recording:
    """Notes each move in the game's own log, and gives the records the game when it stops."""

    def __init__(self, store: GameStore, resumed: SavedGame | None) -> None:
        self._store = store
        self._facts = dict(rows.BLANK)
        if resumed:
            self._facts |= {"token": resumed.token, "identity": resumed.identity}
            self._facts |= {"started": resumed.started, "outcome": resumed.outcome}
        self._moves_resumed = len(resumed.moves) if resumed else 0
        self._moves_noted: int | None = None
        """How many moves the log has, if it has any and can be trusted."""

    @property
    def token(self) -> str:
        return str(self._facts["token"] or "")

    def as_saved(self, game: Game) -> SavedGame:
        """The game at its last save, even if the disk has not taken it."""
        return saved_game(self._rows(game), 0)

    def save(self, progress: Progress, *, for_later: bool) -> None:
        """Write the game as it stands. After `for_later`, another instance may resume the game."""
        game = progress.game
        # A try dates from when its field was shown, so flags must not let an unopened one wait.
        if not game.moves or (progress.field.day and not game.started):
            return
        is_new = len(game.moves) > self._moves_resumed
        is_beginning = is_new and game.started and not self._facts["fingerprint"]
        has_stopped = for_later or game.outcome is not None
        result = facts_of_result(game, progress.worth) if has_stopped else {}
        self._note(self._changes(progress) | result, game)
        # Another game on mines that can recur must know at once that this one has come first.
        if has_stopped or (is_beginning and progress.field.origin in (Origin.DAILY, Origin.GIVEN)):
            self._store.keep(self._rows(game), lets_go=has_stopped)
        if has_stopped:
            self._moves_noted = None

    def _rows(self, game: Game) -> rows.GameRows:
        return rows.GameRows(dict(self._facts), move_rows(game.moves))

    def _changes(self, progress: Progress) -> dict[str, Any]:
        player, program, field, game, seconds, name_was_chosen, worth, was_paused, shown_at = (
            progress
        )
        changes = facts_of_play(field, game, seconds, worth)
        changes["paused"] = was_paused
        if not self._facts["token"]:
            started = _written(shown_at if field.day else self._store.calendar(), "seconds")
            token = rows.token_for(started, os.urandom(8).hex())
            changes |= {"started": started, "token": token, "identity": token}
        if not self._facts["fingerprint"]:  # until the first reveal, these can change
            changes |= facts_of_field(field, game)
            changes |= {"player": player, "chosen": name_was_chosen, "game": program}
        if game.outcome:
            changes["ended"] = _written(self._store.calendar(), "microseconds")
        # The first outcome stands, so the record keeps a death that was taken back.
        if game.outcome and not self._facts["outcome"]:
            token = changes.get("token") or self._facts["token"]
            changes["identity"] = rows.identity_for(token, move_rows(game.moves))
            changes["outcome"] = game.outcome
        return {name: value for name, value in changes.items() if value != self._facts[name]}

    def _note(self, changes: dict[str, Any], game: Game) -> None:
        self._facts |= changes
        noted, self._moves_noted = self._moves_noted, None
        moves = move_rows(game.moves.since(noted or 0))
        try:
            hold = self._store.hold(self._facts["token"])
            hold.note(self._facts if noted is None else changes, moves, afresh=noted is None)
            self._moves_noted = len(game.moves)
        except OSError as error:
            self._store.database.warn(error)


def _written(moment: datetime, precision: str) -> str:
    return moment.astimezone().isoformat("T", precision)
