"""`minefield stats`."""

import json
from argparse import Namespace
from contextlib import closing

from apple2ui.cli.files import warn
from apple2ui.cli.tables import print_no_games, print_table
from apple2ui.cli.wiring import open_to_read
from apple2ui.records import results

_HEADINGS = (
    "player", "game", "field", "played", "won", "win rate", "streak", "longest", "best s", "3BV/s"
)  # fmt: skip


def run(options: Namespace) -> None:
    with closing(open_to_read(options, warn)) as database:
        rows = results.stats(database, options.player)
    if options.json:
        print(json.dumps([row._asdict() for row in rows], indent=2))
    elif rows:
        table = [(*row[:5], f"{row.win_rate:.0%}", *row[6:]) for row in rows]
        print_table(_HEADINGS, table, numbers_from=3)
    else:
        print_no_games(options.player)
