"""This module finds the game or field that a command is asked about."""

import os
import re
from argparse import Namespace
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path
from typing import TypeVar

from apple2ui.cli.wiring import current_player, open_to_read
from apple2ui.engine.formats import tatham
from apple2ui.engine.formats.challenge import read_challenge
from apple2ui.engine.formats.clicks import play_replay
from apple2ui.engine.formats.reading import Contents, layouts_in, read, read_text
from apple2ui.engine.formats.replay import Replay
from apple2ui.engine.played import PlayedGame
from apple2ui.engine.solver.generation import daily
from apple2ui.errors import InputError, MinefieldError
from apple2ui.files import LARGEST_BOARD_FILE, Parsed, load
from apple2ui.records import days, results
from apple2ui.records.games import GameStore
from apple2ui.records.saved import SavedGame

_LINK = re.compile(r"https?:|www\.", re.IGNORECASE)
Played = TypeVar("Played", bound=PlayedGame)


def chosen_game(options: Namespace, games: GameStore) -> PlayedGame:
    """Return the game in the given file, or else one from the records."""
    if isinstance(options.id, Path):
        return load_contents(options.id, _as_game)
    return _saved_game(options, games)


def load_chosen_game(options: Namespace) -> PlayedGame:
    """Return the chosen game, for a command that has no records open.

    Unlike `chosen_game`, this refuses a game that would spoil the player's try at the daily field.
    """
    if isinstance(options.id, Path):
        return _unless_a_spoiler(options, load_contents(options.id, _as_game))
    return load_saved_game(options)


def _unless_a_spoiler(options: Namespace, played: Played) -> Played:
    """Return the game, unless it would show a daily field that the player has yet to try.

    That applies to today's field and later ones. A command cannot ask the player, so it refuses.
    """
    today = date.today()
    day = daily.day_of(played.layout, today) if played.layout else None
    if day and day >= today:
        with open_to_read(options) as database:
            player = options.player or current_player(database)
            if days.is_open(days.first_tries(database, player).get(day)):
                raise InputError(
                    f"this would show you the field of {day} before your try; play it with"
                    " minefield sequel --daily, or give it up by watching it in minefield replay"
                )
    return played


def load_saved_game(options: Namespace) -> SavedGame:
    """Open the records and return the chosen game, unless it would spoil a daily field."""
    with open_to_read(options) as database:
        saved = _saved_game(options, GameStore(database, datetime.now))
    return _unless_a_spoiler(options, saved)


def _saved_game(options: Namespace, games: GameStore) -> SavedGame:
    """Return the finished game with the given id, or else the last to finish."""
    games.database.require_readable()
    if options.id and not results.has_finished(games.database, options.id, options.player):
        whose = f" of {options.player}'s" if options.player else ""
        raise InputError(
            f"no finished game{whose} has the id {options.id}; see minefield replay --list"
        )
    game_id = options.id or games.last_finished(options.player) or 0
    saved = games.load(game_id)
    if game_id and not saved:
        raise MinefieldError(f"the moves of game {game_id} are lost or damaged")
    if not saved:
        raise MinefieldError(
            f"there is no finished game to {options.command}; play one, or check --data-dir"
        )
    return saved


def load_contents(
    argument: Path, use: Callable[[Contents], Parsed], total: int | None = None
) -> Parsed:
    """Read an argument, which names a file or is itself a code or link, and pass it to `use`.

    `total` is the number of mines, for a position that does not give it.
    """
    text = str(argument)
    if not os.path.exists(argument):  # noqa: PTH110 - never raises
        if read_challenge(text) or tatham.is_tatham(text):
            return use(read_text(text))
        if _LINK.match(text):
            raise InputError("this link holds no field that we know; links are never opened")
    return load(argument, lambda data: use(read(data, argument.suffix, total)), LARGEST_BOARD_FILE)


def _as_game(contents: Contents) -> PlayedGame:
    """Play a replay through. Anything else is refused."""
    if isinstance(contents, Replay):
        return play_replay(contents)
    next(layouts_in(contents))  # this raises its own error if it is not even a board
    raise InputError("this is a board, with no moves; play it with --board")
