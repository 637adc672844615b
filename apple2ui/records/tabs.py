"""This module merges the separate records that browser tabs kept in version 1 of the storage."""

import shutil
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from apple2ui.engine.slices import finish
from apple2ui.errors import MinefieldError
from apple2ui.records.file.connections import FAILURES
from apple2ui.records.file.database import FILE_NAME, Database
from apple2ui.records.file.salvage import copy_of
from apple2ui.records.file.schema import NewerVersionError
from apple2ui.records.hand import LOGS
from apple2ui.records.merge import add_settings, merge


def take_in_tabs(folder: Path, tabs: Sequence[Path]) -> bool:
    """Add the games, settings and logs of games in play from the tabs' folders to `folder`.

    Say whether all of them came through. Of two values for a setting, or two logs of a game, the
    one from the earlier folder in the list is kept.
    """
    with closing(Database(folder, lambda _: None, keeps_backup=False)) as database:
        outcomes = [_take_in(tab, database, folder) for tab in tabs]
    return all(outcomes)


def _take_in(tab: Path, database: Database, folder: Path) -> bool:
    try:
        with closing(copy_of(tab / FILE_NAME)) as copy:
            database.require(partial(add_settings, copy.records))
            finish(merge(copy.records, database.require))
    except (MinefieldError, NewerVersionError, *FAILURES):
        return False
    for log in tab.glob(LOGS):
        if not (folder / log.name).exists():
            shutil.copy(log, folder)
    return True
