"""`minefield import`."""

from argparse import Namespace
from contextlib import closing

from apple2ui.cli.printing import warn
from apple2ui.cli.progress_bar import progress
from apple2ui.cli.wiring import current_player, data_folder
from apple2ui.engine.slices import finish
from apple2ui.errors import InputError
from apple2ui.games import GAMES
from apple2ui.records.file.database import Database
from apple2ui.records.importing import Importer
from apple2ui.text import counted


def run(options: Namespace) -> None:
    complaints: list[str] = []  # kept until the bar is out of their way
    with closing(Database(data_folder(options), warn, private=not options.data_dir)) as database:
        importer = Importer(
            database,
            complaints.append,
            program=next(game.name for game in GAMES if game.is_home),
            player=current_player(database),
            owner=options.player,
        )
        try:
            with progress() as report:
                finish(importer.bring_in(options.paths), report)
        finally:
            for complaint in complaints:
                warn(complaint)
            print(f"{importer.summary}.")
    if importer.refused:
        raise InputError(f"could not import {counted(importer.refused, 'file')}; see above")
