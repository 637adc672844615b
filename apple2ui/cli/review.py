"""`minefield review`."""

import json
from argparse import Namespace
from contextlib import closing
from datetime import datetime

from apple2ui.cli.choosing import chosen_game
from apple2ui.cli.warning import warn
from apple2ui.cli.wiring import open_to_read
from apple2ui.engine.slices import finish
from apple2ui.records.games import GameStore
from apple2ui.system.review import report
from apple2ui.text import printable


def run(options: Namespace) -> None:
    with closing(open_to_read(options, warn)) as database:
        saved = chosen_game(options, GameStore(database, datetime.now))
    judgements = finish(report.judge(saved))
    if options.json:
        print(json.dumps(report.as_json(saved, judgements)))
    else:
        print(*map(printable, report.as_text(saved, judgements).split("\n")), sep="\n")
