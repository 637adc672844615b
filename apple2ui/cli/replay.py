"""`minefield replay` shows a finished game again, writes it as a GIF, or lists the games."""

from argparse import Namespace
from contextlib import closing
from datetime import datetime
from functools import partial

from apple2ui.cli.choosing import chosen_game, load_chosen_game
from apple2ui.cli.hosting import host_app, warn_of_notices
from apple2ui.cli.outputs import GIF, require_writable
from apple2ui.cli.printing import print_no_games, print_table
from apple2ui.cli.progress_bar import progress
from apple2ui.cli.wiring import data_folder, open_context, open_to_read
from apple2ui.machine.switches import FLASHING, GRAPHICS, GraphicsMode
from apple2ui.play.context import Context
from apple2ui.records import results
from apple2ui.records.games import GameStore
from apple2ui.settings import Toggle
from apple2ui.system.history.study import ReplayApp

_MOST_LISTED = 100
_SECONDS_COLUMN = results.Finished._fields.index("seconds")
_COLUMNS = _SECONDS_COLUMN + 1  # the list leaves out the columns after the seconds
_GIF_SCALE = 2


def run(options: Namespace) -> None:
    if options.list:
        _list(options)
        return
    if options.gif:
        require_writable(options.gif, options, may_replace=GIF)
        with closing(open_context(options, data_folder(options))) as context:
            _film(options, context)
    else:
        host_app(options, partial(_make_replay, options))


def _list(options: Namespace) -> None:
    with open_to_read(options) as database:
        store = GameStore(database, datetime.now)
        games = results.finished(database, _MOST_LISTED, options.player)
        rows = [_for_reading(game, store) for game in games]
    if rows:
        print_table(
            results.Finished._fields[:_COLUMNS],
            [row[:_COLUMNS] for row in rows],
            numbers_from=_SECONDS_COLUMN,
        )
    else:
        print_no_games(options.player)


def _for_reading(game: results.Finished, store: GameStore) -> results.Finished:
    """Return a game's row with its start cut to the minute, and its outcome in words."""
    saved = store.load(game.id)
    outcome = saved.outcome_in_words() if saved else game.outcome
    to_the_minute = game.started[: len("YYYY-MM-DDThh:mm")]
    return game._replace(started=to_the_minute.replace("T", " "), outcome=outcome)


def _make_replay(options: Namespace, context: Context) -> ReplayApp:
    played = load_chosen_game(options) if options.gif else chosen_game(options, context.games)
    return ReplayApp(context, played, options.speed, is_film=bool(options.gif))


def _film(options: Namespace, context: Context) -> None:
    """Play the replay through and write it as a GIF."""
    from apple2ui.hosts.pictures import save_gif

    machine, app = context.machine, _make_replay(options, context)
    # A fatal mine would flash for ever, and the film would never end.
    machine.settings.override(FLASHING, Toggle.OFF)
    if machine.settings[GRAPHICS] is GraphicsMode.AUTO and app.was_painted:
        machine.settings.override(GRAPHICS, GraphicsMode.ON)
    context.stack.launch(app)
    scale = options.scale or (1 if machine.in_graphics else _GIF_SCALE)
    with progress() as report:
        save_gif(machine, options.gif, scale, lambda: report(app.study.share_shown))
    warn_of_notices(machine)
