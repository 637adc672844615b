"""The backup is a second file beside the records, and every change is made to both.

Each change writes the same random text, its stamp, into both files. They are "in step" while their
stamps agree. If the stamps differ, the records have been replaced or a change was cut short, and
`restore.catch_up` merges the two files.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from apple2ui.records.file.connections import FAILURES, Change, Result, connect, transaction


class _OutOfStepError(Exception):
    """This is raised to roll back a change to a backup that has missed an earlier change."""


def backup_of(path: Path) -> Path:
    return Path(f"{path}.backup")


def commit(sql: sqlite3.Connection, change: Change[Result], stamp: str | None = None) -> Result:
    """Make a change in one transaction, and mark it with the given stamp or else a new one."""
    with transaction(sql):
        sql.execute(
            "REPLACE INTO last_write VALUES (1, ?, (SELECT stamp FROM last_write))",
            (stamp or os.urandom(8).hex(),),
        )
        return change(sql)


def stamps_of(sql: sqlite3.Connection) -> tuple[str | None, str | None]:
    """Return the stamps of the last write and of the write before it."""
    return next(
        iter(sql.execute("SELECT stamp, previous FROM last_write").fetchall()), (None, None)
    )


def is_in_step(records: sqlite3.Connection, path: Path) -> bool:
    """Say whether the backup of the file at `path` has the same last stamp as the records."""
    stamp, _ = stamps_of(records)
    with suppress(*FAILURES), closing(connect(backup_of(path), "mode=ro")) as backup:
        return stamp is not None and stamp == stamps_of(backup)[0]
    return False


def follow(path: Path, change: Change[object], stamps: tuple[str | None, str | None]) -> bool:
    """Repeat in the backup a change that was just made to the records, and say whether it worked.

    `stamps` are the records' last two. A backup that has missed an earlier change is left as it is.
    """

    def if_it_is_next(backup: sqlite3.Connection) -> None:
        if None in stamps or stamps_of(backup) != stamps:
            raise _OutOfStepError
        change(backup)

    with suppress(_OutOfStepError, *FAILURES), closing(connect(backup_of(path), "mode=rw")) as sql:
        commit(sql, if_it_is_next, stamps[0])
        return True
    return False
