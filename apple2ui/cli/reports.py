"""The commands `stats`, `review` and `export` report on finished games."""

import csv
import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from datetime import datetime
from io import TextIOWrapper

from apple2ui.cli.choosing import load_chosen_game, load_saved_game
from apple2ui.cli.outputs import require_writable
from apple2ui.cli.printing import print_no_games, print_table
from apple2ui.cli.progress_bar import progress
from apple2ui.cli.wiring import open_to_read
from apple2ui.engine.slices import finish
from apple2ui.errors import InputError
from apple2ui.files import save
from apple2ui.play.export import WRITERS, code_of
from apple2ui.records import results
from apple2ui.records.games import GameStore
from apple2ui.system.history import report
from apple2ui.text import printable

_HEADINGS = (
    "player", "game", "field", "played", "won", "win rate", "streak", "longest", "best s", "3BV/s",
    "imported",
)  # fmt: skip


def stats(options: Namespace) -> None:
    """Print the statistics as a table or as JSON, or print every game as CSV."""
    with open_to_read(options) as database:
        database.verify()
        if options.csv:
            games = reversed(results.finished(database, player=options.player))
            _print_csv(games, GameStore(database, datetime.now))
            return
        rows = results.stats(database, options.player)
    if options.json:
        print(json.dumps([row._asdict() for row in rows], indent=2))
    elif rows:
        table = [
            tuple((row._asdict() | {"win_rate": _win_rate_in_words(row)}).values()) for row in rows
        ]
        has_imports = any(row.imported for row in rows)
        columns = len(_HEADINGS) if has_imports else len(_HEADINGS) - 1
        print_table(_HEADINGS[:columns], [row[:columns] for row in table], numbers_from=3)
    else:
        print_no_games(options.player)


def _win_rate_in_words(row: results.Stats) -> str | None:
    return f"{row.win_rate:.0%}" if row.played else None


def _print_csv(games: Iterable[results.Finished], store: GameStore) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow([*results.Finished._fields, "efficiency"])
    for game in games:
        # A size such as 9x9 begins with a digit, but no spreadsheet takes it for a number.
        field = printable(game.field) if game.field[:1].isdigit() else _as_text(game.field)
        clicks = game.clicks
        if clicks is None and (saved := store.load(game.id)):
            clicks = saved.measures.clicks
        names = {"player": _as_text(game.player), "game": _as_text(game.game), "field": field}
        solved = game.bbbv_solved
        efficiency = round(solved / clicks, 4) if clicks and solved is not None else None
        table.writerow([*(game._asdict() | names | {"clicks": clicks}).values(), efficiency])


def _as_text(name: str) -> str:
    """Add an apostrophe if a spreadsheet might take a name for a formula, a number or a date."""
    name = printable(name)
    return name if name[:1].isalpha() else f"'{name}"


def review(options: Namespace) -> None:
    """Print a judgement of each move of a finished game."""
    played = load_chosen_game(options)
    game = played.at_start()
    with progress() as show:
        judging = report.judge(played, game)
        judgements = finish(judging, lambda _: show(len(game.moves) / len(played.moves)))
    if options.json:
        print(json.dumps(report.as_json(played, judgements)))
    else:
        print(*map(printable, report.as_text(played, judgements).split("\n")), sep="\n")


def export(options: Namespace) -> None:
    """Print a finished game's code, or save the game in the format that --to names."""
    if options.to:
        if options.to.suffix.lower() not in WRITERS:
            raise InputError(f"--to: the file's name must end in one of {', '.join(WRITERS)}")
        require_writable(options.to, options)
    saved = load_saved_game(options)
    if options.to:
        save(options.to, WRITERS[options.to.suffix.lower()](saved))
    else:
        print(code_of(saved))
