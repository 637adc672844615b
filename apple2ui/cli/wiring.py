"""Builds the machine and its records from the options."""

import os
from argparse import Namespace
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from apple2ui.cli.files import load
from apple2ui.machine.computer import Machine
from apple2ui.machine.rom import LARGEST_ROM, read_rom
from apple2ui.machine.switches import Switches
from apple2ui.programs.context import Context
from apple2ui.records.database import Database
from apple2ui.records.settings import Settings

_SETTING_FLAGS = (*Switches._fields, "player", "first_move", "no_guess", "coach", "score_retraced")


def data_folder(options: Namespace) -> Path:
    if options.data_dir:
        return Path(os.path.expanduser(options.data_dir))  # noqa: PTH111 - Path's own can raise
    from platformdirs import user_data_path

    return user_data_path("minefield", appauthor=False)


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))


def open_context(
    options: Namespace, folder: Path | None, calendar: Callable[[], datetime] = datetime.now
) -> Context:
    """With no folder, nothing is read or stored."""
    given = {name: value for name, value in vars(options).items() if value is not None}
    rom = load(given["rom"], read_rom, LARGEST_ROM) if "rom" in given else None
    machine = Machine(Switches(), rom)
    database = Database(folder, machine.notices.append)
    settings = Settings(database, {name: given[name] for name in _SETTING_FLAGS if name in given})
    machine.switches = Switches._make(
        settings.choice(*pair) for pair in Switches()._asdict().items()
    )
    machine.on_flip = settings.change
    return Context(
        machine,
        database,
        settings,
        user=settings.text("player", "") or _system_user(),
        calendar=calendar,
        fresh_seed=fresh_seed,
        seed=given.get("seed"),
    )


def open_to_read(options: Namespace, notify: Callable[[str], None]) -> Database:
    """For a report, which should not create a file where there is none."""
    folder = data_folder(options)
    return Database(folder if folder.exists() else None, notify)


def _system_user() -> str:
    import getpass

    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return "player"
