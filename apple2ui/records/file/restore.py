"""Joins the records and their backup again, when one is damaged, missing or not the other's."""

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
    """All that a file and its backup hold, and what to say of it. It changes neither."""
    file = copy_of(path)
    read, backup = file.games, copy_of(backup_of(path))
    stamp, _ = stamps_of(file.records)
    unread = 0 if stamp and stamp == stamps_of(backup.records)[0] else file.unread
    # Where both have a game, a damaged file's word for it is not the one to take.
    whole, other = (backup, file) if file.is_damaged else (file, backup)
    with closing(other):
        _add(other, whole.records)
    came_back = whole.games - read
    news = _of_damage(path, read, unread, came_back) if file.is_damaged else _came_back(came_back)
    return whole._replace(is_damaged=file.is_damaged), news


def make_ready(path: Path, notify: Notify) -> None:
    """Make whatever is in the file's place sound records of the present version."""
    with _alone_with(path):
        if not path.exists() and backup_of(path).exists():
            make_as_private(path, backup_of(path))
        # A log that was left by the file which this one has replaced would be replayed over it.
        if path.exists() and (log := logs.log_beside(path)) and logs.would_spoil(path, log):
            if logs.kind_of(log) == "wal":
                _back_up_games_in(log, path)
            log.unlink()
        try:
            with closing(connect(path, "mode=rwc")) as sql:
                schema.check_whole(sql)
                sql.execute("PRAGMA journal_mode = DELETE")  # so that the one file is whole at rest
                migrate(sql)
        except FAILURES as error:
            if not is_damage(error):
                raise
            notify(_repair(path))


def catch_up(records: sqlite3.Connection, path: Path) -> str:
    """Give the records what only the backup has, then make it their copy. Returns any news."""
    with _alone_with(path), closing(copy_of(backup_of(path))) as backup:
        came_back = _add(backup, records)
        if backup.is_damaged:
            _set_aside(backup_of(path))
        make_as_private(backup_of(path), path)
        overwrite(backup_of(path), records)
    return _came_back(came_back)


def _repair(path: Path) -> str:
    """Set a damaged file aside, and put in its place what can be read of it and of the backup."""
    whole, news = gather(path)
    with closing(whole):
        kept = _set_aside(path)
        if log := logs.log_beside(path):
            log.replace(f"{kept}-{logs.kind_of(log)}")
        overwrite(path, whole.records)
    return f"{news}. The damaged file is kept as {kept}"


def _back_up_games_in(log: Path, path: Path) -> None:
    """Save what a write-ahead log holds. The backup is the nearest thing to its own file."""
    backup = backup_of(path)
    replayed = logs.replayed(backup if backup.exists() else path, log)
    with closing(salvaged(replayed, 0)) as lost, closing(copy_of(backup)) as earlier:
        if not lost.is_damaged and _add(lost, earlier.records):
            make_as_private(backup, path)
            overwrite(backup, earlier.records)


def _add(source: Copy, target: sqlite3.Connection) -> int:
    """Merge, with the settings, and count the games that were added."""
    commit(target, partial(add_settings, source.records))
    return finish(merge(source.records, partial(commit, target))).added


def _of_damage(path: Path, read: int, unread: int | None, came_back: int) -> str:
    parts = [f"{counted(read, 'game')} could be read" if read else "No game in it could be read"]
    if read and unread != 0:
        parts.append(f"{unread or 'the rest'} could not, or only in part")
    if came_back > 0:
        parts.append(f"{counted(came_back, 'game')} came back from the backup")
    return f"The records file {path} is damaged. {'; '.join(parts)}"


def _came_back(games: int) -> str:
    news = f"{counted(games, 'game')} that the records file lacked came back from the backup"
    return news if games else ""


def _set_aside(path: Path) -> Path:
    names = (Path(f"{path}.damaged-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    make_as_private(kept, path)
    return shutil.copyfile(path, kept)


def _alone_with(path: Path) -> AbstractContextManager[object]:
    """Keep other instances from restoring meanwhile."""
    from filelock import FileLock

    return FileLock(f"{path}.lock", timeout=PATIENT_SECONDS)
