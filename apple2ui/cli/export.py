"""`minefield export`."""

from argparse import Namespace

from apple2ui.cli.choosing import load_chosen_game
from apple2ui.cli.outputs import require_writable
from apple2ui.errors import InputError
from apple2ui.files import save
from apple2ui.system.exporting import WRITERS, code_of


def run(options: Namespace) -> None:
    if options.to:
        if options.to.suffix.lower() not in WRITERS:
            raise InputError(f"--to: the file's name must end in one of {', '.join(WRITERS)}")
        require_writable(options.to, options)
    saved = load_chosen_game(options)
    if options.to:
        save(options.to, WRITERS[options.to.suffix.lower()](saved))
    else:
        print(code_of(saved))
