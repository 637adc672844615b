"""This module builds the emulated machine and opens its records, as the options ask."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from apple2ui.cli.printing import warn
from apple2ui.files import load
from apple2ui.games import GAMES
from apple2ui.machine.computer import Machine
from apple2ui.machine.rom import LARGEST_ROM, read_rom
from apple2ui.play.context import Context
from apple2ui.play.settings import PLAYER
from apple2ui.records import results
from apple2ui.records.file.database import Database
from apple2ui.records.settings import stored_settings
from apple2ui.settings import Settings


def data_folder(options: Namespace) -> Path:
    """Return the folder for the records: that of --data-dir, or else the system's usual one."""
    if options.data_dir:
        return Path(os.path.expanduser(options.data_dir))  # noqa: PTH111 - Path's own can raise
    from platformdirs import user_data_path

    return user_data_path("minefield", appauthor=False)


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))


def with_flags(settings: Settings, options: Namespace) -> Settings:
    """Override the settings with those given on the command line, and return the same object."""
    for setting in options.settings:
        if (given := getattr(options, setting.name, None)) is not None:
            settings.override(setting, setting.read(str(given)))
    return settings


def open_context(
    options: Namespace,
    folder: Path | None,
    calendar: Callable[[], datetime] = datetime.now,
    *,
    keeps_backup: bool = True,
) -> Context:
    """Build the machine and open its records. With no folder, nothing is read or stored."""
    given = {name: value for name, value in vars(options).items() if value is not None}
    rom = load(given["rom"], read_rom, LARGEST_ROM) if "rom" in given else None
    notices: list[str] = []
    # A replay in a window can go on to a game, by F3; one that is filmed or scripted only reads.
    read_only = options.command == "replay" and bool(given.keys() & {"gif", "keys"})
    database = Database(
        folder,
        notices.append,
        read_only=read_only,
        private=not options.data_dir,
        keeps_backup=keeps_backup,
    )
    settings = with_flags(stored_settings(database), options)
    if "player" in given:
        settings.override(PLAYER, given["player"])
    machine = Machine(settings, rom)
    machine.notices += notices
    database.notify = machine.notices.append
    context = Context(
        machine, database, GAMES, calendar=calendar, fresh_seed=fresh_seed, seed=given.get("seed")
    )
    if folder:
        context.saving_folder = (lambda: folder) if options.data_dir else _documents
    return context


@contextmanager
def open_to_read(options: Namespace) -> Iterator[Database]:
    """Open the records for a report, without creating or changing any file."""
    with closing(Database(data_folder(options), warn, read_only=True)) as database:
        database.require_readable()
        yield database


def open_to_write(options: Namespace) -> Database:
    return Database(data_folder(options), warn, private=not options.data_dir)


def current_player(database: Database) -> str:
    """Return who plays if --player is not given: the stored name, or else the nameless player."""
    return stored_settings(database)[PLAYER] or results.nameless(database)


def _documents() -> Path:
    """Return the user's Documents folder, or their home folder if there is none."""
    from platformdirs import user_documents_path

    return user_documents_path() if user_documents_path().is_dir() else Path.home()
