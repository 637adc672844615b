"""This module restores the records and their backup from each other.

That is needed when either is damaged or missing, or when they no longer hold the same changes. The
"news" that some functions return is a notice for the player, and is empty if there is nothing to
tell.
"""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from functools import partial
from itertools import count
from pathlib import Path

from apple2ui.engine.slices import finish
from apple2ui.records.file import logs, schema
from apple2ui.records.file.backup import backup_of, commit, stamps_of
from apple2ui.records.file.connections import (
    FAILURES,
    PATIENT_SECONDS,
    connect,
    is_damage,
    make_as_private,
    overwrite,
)
from apple2ui.records.file.old_rows import migrate
from apple2ui.records.file.salvage import Copy, copy_of, salvaged
from apple2ui.records.merge import add_settings, merge
from apple2ui.text import counted

Notify = Callable[[str], None]


def gather(path: Path) -> tuple[Copy, str]:
    """Return a copy of all that a file and its backup hold, and the news. Neither is changed."""
    file = copy_of(path)
    read, backup = file.games, copy_of(backup_of(path))
    stamp, _ = stamps_of(file.records)
    backup_has_everything = stamp and stamp == stamps_of(backup.records)[0]
    unread = 0 if backup_has_everything else file.unread
    # Where both have a game, `whole` keeps its own copy, so a damaged file must be the `other`.
    whole, other = (backup, file) if file.is_damaged else (file, backup)
    with closing(other):
        _merge_into(other, whole.records)
    came_back = whole.games - read
    news = (
        _news_of_damage(path, read, unread, came_back)
        if file.is_damaged
        else _news_of_restored(came_back)
    )
    return whole._replace(is_damaged=file.is_damaged), news


def make_ready(path: Path, notify: Notify) -> None:
    """Create, migrate or repair the file, so that it holds sound records of the present version."""
    with _restoring_lock(path):
        if not path.exists() and backup_of(path).exists():
            make_as_private(path, backup_of(path))
        # If the file has been replaced, SQLite would replay the old file's log over the new one.
        if path.exists() and (log := logs.log_beside(path)) and logs.would_spoil(path, log):
            if logs.kind_of(log) == "wal":
                _back_up_games_in(log, path)
            log.unlink()
        try:
            with closing(connect(path, "mode=rwc")) as sql:
                schema.check_whole(sql)
                sql.execute(
                    "PRAGMA journal_mode = DELETE"
                )  # so that a copy of the file is complete
                migrate(sql)
        except FAILURES as error:
            if not is_damage(error):
                raise
            notify(_repair(path))


def catch_up(records: sqlite3.Connection, path: Path) -> str:
    """Add to the records what only the backup has, then overwrite the backup with them.

    Return the news.
    """
    with _restoring_lock(path), closing(copy_of(backup_of(path))) as backup:
        came_back = _merge_into(backup, records)
        if backup.is_damaged:
            _set_aside(backup_of(path))
        make_as_private(backup_of(path), path)
        overwrite(backup_of(path), records)
    return _news_of_restored(came_back)


def _repair(path: Path) -> str:
    """Set a damaged file aside, and replace it with what can be read of it and of the backup.

    Return the news.
    """
    whole, news = gather(path)
    with closing(whole):
        kept = _set_aside(path)
        if log := logs.log_beside(path):
            log.replace(f"{kept}-{logs.kind_of(log)}")
        overwrite(path, whole.records)
    return f"{news}. The damaged file is kept as {kept}"


def _back_up_games_in(log: Path, path: Path) -> None:
    """Add to the backup the games in a write-ahead log whose own file has been replaced.

    A log can be read only over a file. The backup, if there is one, is the most like the lost file.
    """
    backup = backup_of(path)
    replayed = logs.replayed(backup if backup.exists() else path, log)
    with closing(salvaged(replayed, 0)) as lost, closing(copy_of(backup)) as earlier:
        if not lost.is_damaged and _merge_into(lost, earlier.records):
            make_as_private(backup, path)
            overwrite(backup, earlier.records)


def _merge_into(source: Copy, target: sqlite3.Connection) -> int:
    """Merge the source's games and settings into the target, and return how many games were new."""
    commit(target, partial(add_settings, source.records))
    return finish(merge(source.records, partial(commit, target))).added


def _news_of_damage(path: Path, read: int, unread: int | None, came_back: int) -> str:
    """Word the news of a damaged file: how many games were read, lost and restored."""
    parts = [f"{counted(read, 'game')} could be read" if read else "No game in it could be read"]
    if read and unread != 0:
        parts.append(f"{unread or 'the rest'} could not, or only in part")
    if came_back > 0:
        parts.append(f"{counted(came_back, 'game')} came back from the backup")
    return f"The records file {path} is damaged. {'; '.join(parts)}"


def _news_of_restored(games: int) -> str:
    """Word the news of games that were restored from the backup."""
    news = f"{counted(games, 'game')} that the records file lacked came back from the backup"
    return news if games else ""


def _set_aside(path: Path) -> Path:
    """Copy a damaged file to the first free name that ends in `.damaged-N`, and return it."""
    names = (Path(f"{path}.damaged-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    make_as_private(kept, path)
    return shutil.copyfile(path, kept)


def _restoring_lock(path: Path) -> AbstractContextManager[object]:
    """Return a lock that keeps other instances from restoring the same file at the same time."""
    from filelock import FileLock

    return FileLock(f"{path}.lock", timeout=PATIENT_SECONDS)
