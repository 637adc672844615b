"""This module deals with the log that SQLite leaves beside a file when a process is killed.

The log is a rollback journal or, from version 3 and earlier, a write-ahead log. SQLite replays it
over whatever file has that name, so it would spoil a file that the user has put there since.
"""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from apple2ui.records.file import schema
from apple2ui.records.file.backup import stamps_of
from apple2ui.records.file.connections import FAILURES, connect, copy_pages, is_damage, scratch

ALONE = "mode=ro&immutable=1"
"""With these options, SQLite ignores any log beside a file, and makes no other file."""
_FINISHED = "SELECT id, started FROM games WHERE outcome NOT NULL"


def log_beside(path: Path) -> Path | None:
    """Return the log that has been left beside a file, if there is one."""
    if os.path.exists(log := f"{path}-wal"):  # noqa: PTH110 - Path's own can raise
        return Path(log)
    if os.path.exists(log := f"{path}-journal"):  # noqa: PTH110
        # The journal may belong to a write that is under way, and reading waits for that to end.
        # Only a journal that was left behind makes a read-only connection ask for a rollback.
        try:
            with closing(connect(path, "mode=ro")) as sql:
                sql.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
                return Path(log)
    return None


def kind_of(log: Path) -> str:
    """Return "wal" for a write-ahead log, or "journal" for a rollback journal."""
    return log.name.rpartition("-")[2]


def replayed(path: Path, log: Path) -> sqlite3.Connection:
    """Return a copy of the file with the log replayed over it, which is empty if that fails."""
    copy = scratch()
    with TemporaryDirectory() as folder:
        file = Path(shutil.copyfile(path, Path(folder, "records")))
        shutil.copyfile(log, f"{file}-{kind_of(log)}")
        with suppress(*FAILURES), closing(connect(file, "mode=rw")) as sql:
            copy_pages(sql, copy)
    return copy


def would_spoil(path: Path, log: Path) -> bool:
    """Say whether the log belongs to an earlier file, and would harm the sound file now there."""
    with closing(connect(path, ALONE)) as alone:
        if not _is_sound(alone):
            return False
        with closing(replayed(path, log)) as after:
            return not (_is_sound(after) and _is_same_file(alone, after, kind_of(log)))


def _is_same_file(alone: sqlite3.Connection, after: sqlite3.Connection, kind: str) -> bool:
    """Say whether a log belongs to a file, by comparing the file before and after the replay.

    A file's own write-ahead log loses none of its finished games, and its own journal undoes only
    its last write.
    """
    if kind == "wal":
        return set(alone.execute(_FINISHED)) <= set(after.execute(_FINISHED))
    with suppress(sqlite3.OperationalError):  # an earlier version has no stamps
        return stamps_of(after)[0] in stamps_of(alone)
    return False


def _is_sound(sql: sqlite3.Connection) -> bool:
    try:
        schema.check_whole(sql)
        return schema.version_of(sql) > 0
    except FAILURES as error:
        if not is_damage(error):
            raise
    return False
