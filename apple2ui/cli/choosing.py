"""Which stored game a tool is asked about."""

from argparse import Namespace

from apple2ui.errors import InputError, MinefieldError
from apple2ui.records import results
from apple2ui.records.games import GameStore, SavedGame


def chosen_game(options: Namespace, games: GameStore) -> SavedGame:
    """The one with the given id, or else the last."""
    if options.id and not results.has_finished(games.database, options.id):
        raise InputError(f"no finished game has the id {options.id}; see minefield replay --list")
    last = (game.id for game in results.finished(games.database, 1, options.player))
    saved = games.load(options.id or next(last, 0))
    if not saved:
        raise MinefieldError(
            f"there is no finished game to {options.command}; play one, or check --data-dir"
        )
    return saved
