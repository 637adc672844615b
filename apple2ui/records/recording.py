"""This module saves a game as it is played."""

import os
from datetime import datetime
from typing import NamedTuple

from apple2ui.engine.field import Field, Origin
from apple2ui.engine.game import Game
from apple2ui.records.games import GameStore
from apple2ui.records.record import GameRecord, identity_for, microseconds, token_for
from apple2ui.records.saved import (
    SavedGame,
    move_rows,
    saved_game,
    with_field,
    with_play,
    with_result,
)


class Snapshot(NamedTuple):
    """This holds a game at one moment, with who is playing it and on what field."""

    player: str
    program: str
    field: Field
    game: Game
    seconds: float
    name_was_chosen: bool
    was_paused: bool
    shown_at: datetime


class Recording:
    """This writes each move to the game's log (see `hand`), and stores the game when it stops."""

    def __init__(self, store: GameStore, resumed: SavedGame | None) -> None:
        self._store = store
        self._record = resumed.record._replace(moves=()) if resumed else GameRecord()
        """This is the game as of its last save, without its moves."""
        self._moves_noted: int | None = None
        """The log has this many moves. If it is None, the next save logs the whole game afresh."""

    @property
    def token(self) -> str:
        return self._record.token

    def as_saved(self, game: Game) -> SavedGame:
        """Return the game as of its last save, even if that never reached the disk."""
        return saved_game(self._with_moves(game), 0, self._record.circumstances)

    def give_to(self, player: str, *, chosen: bool) -> None:
        """Move the game to its player's new name. The next save stores the change."""
        if self._record.token:
            given_at = max(microseconds(self._store.calendar()), self._record.given_at + 1)
            self._record = self._record._replace(player=player, chosen=chosen, given_at=given_at)
            self._moves_noted = None

    def save(self, now: Snapshot, *, for_later: bool) -> None:
        """Write the game as it stands. After `for_later`, another instance may resume the game."""
        game = now.game
        # A daily game is dated from when its field was shown. If flags alone saved it, it could be
        # started days later and still count as on time.
        if not game.moves or (now.field.day and not game.started):
            return
        is_beginning = game.started and not self._record.fingerprint
        has_stopped = for_later or game.outcome is not None
        record = self._brought_up_to(now)
        self._note(with_result(record, game) if has_stopped else record, game)
        # Another game on mines that can recur must know at once that this one has come first.
        mines_can_recur = now.field.origin in (Origin.DAILY, Origin.GIVEN)
        if has_stopped or (is_beginning and mines_can_recur):
            self._store.keep(self._with_moves(game), lets_go=has_stopped)
        if has_stopped:
            self._moves_noted = None

    def _with_moves(self, game: Game) -> GameRecord:
        return self._record._replace(moves=move_rows(game.moves))

    def _brought_up_to(self, now: Snapshot) -> GameRecord:
        """Return the record updated to that moment, with a token if this is its first save."""
        field, game = now.field, now.game
        record = with_play(self._record, field, game, now.seconds)._replace(paused=now.was_paused)
        if not record.token:
            started = _written(now.shown_at if field.day else self._store.calendar(), "seconds")
            token = token_for(started, os.urandom(8).hex())
            record = record._replace(started=started, token=token, identity=token)
        if not record.fingerprint:  # the field and the player can change until the first reveal
            record = with_field(record, field, game)._replace(
                player=now.player, chosen=now.name_was_chosen, game=now.program
            )
        # The first ending stands, so the record keeps a death that was taken back.
        if game.outcome and not record.outcome:
            ended = self._store.calendar()
            record = record._replace(
                outcome=game.outcome,
                identity=identity_for(record.token, move_rows(game.moves)),
                ended=_written(ended, "microseconds"),
                finish_order=microseconds(ended),
            )
        return record

    def _note(self, record: GameRecord, game: Game) -> None:
        """Make this the current record, and add what is new in it to the game's log."""
        before, self._record = self._record, record
        noted, self._moves_noted = self._moves_noted, None
        with_new_moves = record._replace(moves=move_rows(game.moves.since(noted or 0)))
        try:
            self._store.hold(record.token).note(with_new_moves, None if noted is None else before)
            self._moves_noted = len(game.moves)
        except OSError as error:
            self._store.database.warn(error)


def _written(moment: datetime, precision: str) -> str:
    """Write a moment in ISO 8601, with the local time zone."""
    return moment.astimezone().isoformat("T", precision)
