"""`minefield review`."""

import json
from argparse import Namespace

from apple2ui.cli.choosing import load_chosen_game
from apple2ui.engine.slices import finish
from apple2ui.system.review import report
from apple2ui.text import printable


def run(options: Namespace) -> None:
    saved = load_chosen_game(options)
    judgements = finish(report.judge(saved))
    if options.json:
        print(json.dumps(report.as_json(saved, judgements)))
    else:
        print(*map(printable, report.as_text(saved, judgements).split("\n")), sep="\n")
