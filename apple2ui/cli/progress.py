"""`minefield progress` says why a player loses, where their time goes, and what to practise."""

import json
import os
from argparse import Namespace
from contextlib import ExitStack, closing
from datetime import datetime

from apple2ui.cli.printing import print_no_games, print_table
from apple2ui.cli.progress_bar import progress
from apple2ui.cli.wiring import current_player, data_folder, open_to_read, open_to_write
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.advice import standings
from apple2ui.engine.solver.appraisal import Cause
from apple2ui.play.progress import Progress, progress_of
from apple2ui.records.games import GameStore
from apple2ui.system.history.progress import CAUSES, advice_in_words, waste_in_words


def run(options: Namespace) -> None:
    with open_to_read(options) as database, ExitStack() as stack, progress() as show:
        database.verify()
        # Store the reviews for next time, unless that would make, mend or upgrade the file.
        if database.reads_the_file_itself and os.access(data_folder(options), os.W_OK):
            database = stack.enter_context(closing(open_to_write(options)))
        player = options.player or current_player(database)
        reviewing = progress_of(GameStore(database, datetime.now), player)
        found = finish(reviewing, lambda share: None if share is None else show(share))
    if options.json:
        print(json.dumps(_as_json(player, found), indent=2))
    elif found.games:
        _print(found)
    else:
        print_no_games(options.player)


def _print(found: Progress) -> None:
    print(*advice_in_words(found), sep="\n")
    losses = [(why, len(lost)) for cause, why in CAUSES.items() if (lost := found.lost_by(cause))]
    if losses:
        print()
        print_table(("lost by", "games"), losses, numbers_from=1)
    skills = standings(found.appraisals).items()
    if rows := [(skill, it.met, len(it.missed), it.seconds) for skill, it in skills if it.met]:
        print()
        print_table(("pattern", "met", "missed", "seconds"), rows, numbers_from=1)
    early = f"Given up early: {found.given_up_early}" if found.given_up_early else ""
    if notes := [*filter(None, (waste_in_words(found), early))]:
        print(f"\n{'. '.join(notes)}.")


def _as_json(player: str, found: Progress) -> dict[str, object]:
    (clicks, seconds), advice = found.wasted, found.advice
    return {
        "player": player,
        "games": len(found.games),
        "given_up_early": found.given_up_early,
        "losses": {cause: len(found.lost_by(cause)) for cause in Cause},
        "patterns": {
            skill: {"met": it.met, "missed": len(it.missed), "seconds": it.seconds}
            for skill, it in standings(found.appraisals).items()
        },
        "wasted": {"clicks": clicks, "seconds": seconds},
        "wins": {
            level: [
                {"seconds": win.seconds, "bbbv_per_second": win.rate, "efficiency": win.efficiency}
                for win in wins
            ]
            for level, wins in found.wins_by_level().items()
        },
        "advice": advice
        and {
            "words": advice.words,
            "topic": advice.topic,
            "rule": advice.rule,
            "trend": advice.trend,
        },
    }
