"""`minefield players` lists the players, renames one, or joins two into one."""

import json
from argparse import Namespace
from contextlib import closing
from datetime import datetime

from apple2ui.cli.printing import print_no_games, print_table
from apple2ui.cli.wiring import open_to_read, open_to_write
from apple2ui.errors import InputError
from apple2ui.play.naming import rename_player
from apple2ui.records.players import key_of
from apple2ui.records.roll import entry_of, roll
from apple2ui.records.settings import stored_settings
from apple2ui.text import counted, printable


def run(options: Namespace) -> None:
    if options.rename:
        _rename(options, *options.rename)
        if not options.json:
            return
    with open_to_read(options) as database:
        players = roll(database)
    if options.json:
        print(json.dumps([player._asdict() for player in players], indent=2))
    elif players:
        print_table(("player", "games", "replays", "waiting"), players, numbers_from=1)
    else:
        print_no_games(None)


def _rename(options: Namespace, old: str, new: str) -> None:
    """Give all that `old` has to `new`, and say what was done."""
    with open_to_read(options) as database:
        giver, heir = entry_of(database, old), entry_of(database, new)
    if not giver:
        raise InputError(f"there is no player called {old!r}; minefield players lists them")
    with closing(open_to_write(options)) as database:
        rename_player(database, stored_settings(database), old, new, datetime.now())
    games = counted(giver.games, "game")
    if heir and key_of(old) != key_of(new):
        news = f"Joined {giver.name} to {heir.name}, who gets {games}."
    else:
        news = f"Renamed {giver.name} to {new}, with {games}."
    if not options.json:
        print(printable(news))
