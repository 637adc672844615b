"""Joins the records and their backup again, when one is damaged, missing or not the other's."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from functools import partial
from itertools import count
from pathlib import Path

from apple2ui.engine.slices import finish
from apple2ui.records.file import logs
from apple2ui.records.file.backup import backup_of, commit
from apple2ui.records.file.connections import PATIENT_SECONDS, make_as_private, overwrite
from apple2ui.records.file.salvage import Copy, copy_of, salvaged
from apple2ui.records.merge import add_settings, merge
from apple2ui.text import counted

Notify = Callable[[str], None]


def gather(path: Path) -> tuple[Copy, str]:
    """All that a file and its backup hold, and what to say of it. It changes neither."""
    file = copy_of(path)
    read, backup = file.games, copy_of(backup_of(path))
    # Where both have a game, a damaged file's word for it is not the one to take.
    whole, other = (backup, file) if file.is_damaged else (file, backup)
    with closing(other):
        _add(other, whole.records)
    news = _news(path, file, read, whole.games - read)
    return whole._replace(is_damaged=file.is_damaged), news


def repair(path: Path, notify: Notify) -> None:
    """Set a damaged file aside, and put in its place what can be read of it and of the backup."""
    with _alone_with(path):
        whole, news = gather(path)
        with closing(whole):
            if not whole.is_damaged:  # another instance came first
                return
            kept = _set_aside(path)
            if log := logs.log_beside(path):
                log.replace(f"{kept}-{logs.kind_of(log)}")
            overwrite(path, whole.records)
    notify(f"{news}. The damaged file is kept as {kept}")


def catch_up(records: sqlite3.Connection, path: Path, notify: Notify) -> None:
    """Give the records what only the backup has, and then make the backup their copy."""
    with _alone_with(path), closing(copy_of(backup_of(path))) as backup:
        came_back = _add(backup, records)
        if backup.is_damaged:
            _set_aside(backup_of(path))
        make_as_private(backup_of(path), path)
        overwrite(backup_of(path), records)
    if came_back:
        notify(_came_back(came_back))


def remove_foreign_log(path: Path) -> None:
    """Take away a log that was left by the file which this one has replaced."""
    with _alone_with(path):
        if (log := logs.log_beside(path)) and logs.would_spoil(path, log):
            if logs.kind_of(log) == "wal":
                _back_up_games_in(log, path)
            log.unlink()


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


def _news(path: Path, file: Copy, read: int, came_back: int) -> str:
    if not file.is_damaged:
        return _came_back(came_back) if came_back else ""
    parts = [f"{counted(read, 'game')} could be read" if read else "No game in it could be read"]
    if read and file.unread != 0:
        parts.append(f"{file.unread or 'the rest'} could not, or only in part")
    if came_back > 0:
        parts.append(f"{counted(came_back, 'game')} came back from the backup")
    return f"The records file {path} is damaged. {'; '.join(parts)}"


def _came_back(games: int) -> str:
    return f"{counted(games, 'game')} that the records file lacked came back from the backup"


def _set_aside(path: Path) -> Path:
    names = (Path(f"{path}.damaged-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    make_as_private(kept, path)
    return shutil.copyfile(path, kept)


def _alone_with(path: Path) -> AbstractContextManager[object]:
    """Keep other instances from restoring meanwhile."""
    from filelock import FileLock

    return FileLock(f"{path}.lock", timeout=PATIENT_SECONDS)
