"""`minefield export`."""

from argparse import Namespace
from contextlib import closing
from datetime import datetime

from apple2ui.cli.choosing import chosen_game
from apple2ui.cli.warning import warn
from apple2ui.cli.wiring import open_to_read
from apple2ui.errors import InputError
from apple2ui.files import save
from apple2ui.records.games import GameStore
from apple2ui.system.exporting import WRITERS, code_of


def run(options: Namespace) -> None:
    if options.to and options.to.suffix.lower() not in WRITERS:
        raise InputError(f"--to: the file's name must end in one of {', '.join(WRITERS)}")
    with closing(open_to_read(options, warn)) as database:
        saved = chosen_game(options, GameStore(database, datetime.now))
    if options.to:
        save(options.to, WRITERS[options.to.suffix.lower()](saved))
    else:
        print(code_of(saved))
