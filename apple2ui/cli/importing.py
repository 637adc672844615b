"""`minefield import` adds the games in other records files, or in replays, to the records."""

from argparse import Namespace
from contextlib import closing
from datetime import datetime

from apple2ui.cli.printing import warn
from apple2ui.cli.progress_bar import progress
from apple2ui.cli.wiring import open_to_write
from apple2ui.engine.slices import finish
from apple2ui.errors import InputError
from apple2ui.games import GAMES
from apple2ui.records.importing import Importer
from apple2ui.records.players import NOBODY
from apple2ui.text import counted, printable


def run(options: Namespace) -> None:
    complaints: list[str] = []  # printed once the progress bar has gone
    with closing(open_to_write(options)) as database:
        importer = Importer(
            database,
            complaints.append,
            program=next(game.name for game in GAMES if game.is_home),
            now=datetime.now(),
            owner=options.player,
        )
        try:
            with progress() as report:
                finish(importer.bring_in(options.paths), report)
        finally:
            for complaint in complaints:
                warn(complaint)
            print(f"{importer.summary}.")
            for name, games in importer.recipients:
                print(f"  {printable(name)} got {games}")
    if NOBODY in dict(importer.recipients):
        print("Replays that name no player are Nobody's. To claim them, import them with --player.")
    if importer.refused:
        raise InputError(f"could not import {counted(importer.refused, 'file')}; see above")
