"""This module runs the commands that start a program: a game, `disk`, `records` or `position`."""

from argparse import Namespace
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from apple2ui.cli.hosting import host_app
from apple2ui.errors import InputError
from apple2ui.files import LARGEST_TEXT_FILE, load
from apple2ui.play.app import GameApp, open_program
from apple2ui.play.catalog import Sizes
from apple2ui.play.context import Context
from apple2ui.play.settings import guarantee_asked
from apple2ui.text import require_text
from apple2ui.ui.screen import App

if TYPE_CHECKING:
    from apple2ui.engine.formats.reading import Contents


def run(options: Namespace) -> None:
    host_app(options, partial(make_app, options))


def make_app(options: Namespace, context: Context) -> App:
    """Make the program that the command names, set up with any file, day or board given."""
    if options.command == "disk":
        from apple2ui.system.disk import Disk

        return Disk(context)
    if options.command == "records":
        from apple2ui.system.history.records import Records

        return Records(context)
    if options.command == "position":
        return _editor(context, options.file)
    game = context.catalog[options.command]
    app = open_program(context, game.name)
    if not isinstance(app, GameApp):
        return app
    if game.own_file and (path := options.own_file):
        load(path, lambda data: app.open_file(require_text(data), path.stem), LARGEST_TEXT_FILE)
    if game.is_home and options.daily:
        app.begin_with = partial(app.play_day, _chosen_day(options, context.today))
    if game.board_sizes and options.board:
        app.begin_with = _given_game(app, game.board_sizes, options.board)
        if guarantee_asked(context.settings):
            context.machine.notices.append(
                "No-guess does not apply: a given field is never altered"
            )
    return app


def _editor(context: Context, file: Path | None) -> App:
    """Make the editor of positions, with the position in the file if one is given."""
    from apple2ui.cli.choosing import load_contents
    from apple2ui.engine.formats.text_fields import SeenPosition
    from apple2ui.system.position.editor import PositionApp

    def as_position(contents: "Contents") -> SeenPosition:
        if not isinstance(contents, SeenPosition):
            raise InputError("this is no position; one has numbers, and : for each covered square")
        return contents

    return PositionApp(context, load_contents(file, as_position) if file else None)


def _chosen_day(options: Namespace, today: date) -> date:
    """Return the day that --daily asks for, which must not be in the future."""
    if options.board:
        raise InputError("choose only one of --daily and --board")
    day: date = today if options.daily is True else options.daily
    if day > today:
        raise InputError(f"{day} has not come yet; the latest field is today's, {today}")
    return day


def _given_game(app: GameApp, sizes: Sizes, argument: Path) -> Callable[[], object]:
    """Read the field that --board names, and return a function that starts a game on it."""
    from apple2ui.cli.choosing import load_contents
    from apple2ui.system.paste_and_drop import first_field

    def beginning(contents: "Contents") -> Callable[[], object]:
        field = first_field(app.context, contents)
        sizes.require_room_for(field.grid)
        return partial(app.play_given, field)

    return load_contents(argument, beginning)
