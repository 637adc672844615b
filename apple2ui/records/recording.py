"""Saves a game as it is played."""

import os
from typing import Any, NamedTuple

from apple2ui.engine.field import Field
from apple2ui.engine.game import Game
from apple2ui.records import rows
from apple2ui.records.games import GameStore
from apple2ui.records.saved import (
    SavedGame,
    facts_of_field,
    facts_of_play,
    facts_of_result,
    move_rows,
)


class Progress(NamedTuple):
    """A game at one moment, with who is playing it and on what."""

    player: str
    program: str
    field: Field
    game: Game
    seconds: float
    name_was_chosen: bool


class Recording:
    """Notes each move in the game's own log, and gives the records the game when it stops."""

    def __init__(self, store: GameStore, resumed: SavedGame | None) -> None:
        self._store = store
        self._facts = dict(rows.BLANK)
        if resumed:
            self._facts |= {"token": resumed.token, "identity": resumed.identity}
            self._facts |= {"started": resumed.started, "outcome": resumed.outcome}
        self._moves_noted: int | None = None
        """How many moves the log has, if it has any and can be trusted."""

    def save(self, progress: Progress, *, for_later: bool) -> None:
        """Write the game as it stands. After `for_later`, another instance may resume the game."""
        game = progress.game
        # The day of a try is that of its first reveal, so flags put down before it are not kept.
        if not game.moves or (progress.field.day and not game.started):
            return
        is_beginning = game.started and not self._facts["fingerprint"]
        has_stopped = for_later or game.outcome is not None
        result = facts_of_result(progress.field, game) if has_stopped else {}
        self._note(self._changes(progress) | result, game)
        # Other instances must know at once that the day's one try is taken.
        if has_stopped or (is_beginning and progress.field.day):
            whole = rows.GameRows(dict(self._facts), move_rows(game.moves))
            self._store.keep(whole, lets_go=has_stopped)
        if has_stopped:
            self._moves_noted = None

    def _changes(self, progress: Progress) -> dict[str, Any]:
        player, program, field, game, seconds, name_was_chosen = progress
        changes = facts_of_play(field, game, seconds)
        if not self._facts["token"]:
            started = self._now("seconds")
            token = rows.token_for(started, os.urandom(8).hex())
            changes |= {"started": started, "token": token, "identity": token}
        if not self._facts["fingerprint"]:  # until the first reveal, these can change
            changes |= facts_of_field(field, game)
            changes |= {"player": player, "chosen": name_was_chosen, "game": program}
        if game.outcome:
            changes["ended"] = self._now("microseconds")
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

    def _now(self, precision: str) -> str:
        return self._store.calendar().astimezone().isoformat("T", precision)
