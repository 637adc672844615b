"""The backup: a second file beside the records, which is given every change that they are.

Each change leaves one random stamp in both. If the stamps differ, the records have been replaced or
a change was cut short, and the two are merged.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from apple2ui.records.file.connections import FAILURES, Change, Result, connect, transaction


class _OutOfStepError(Exception):
    """Undoes a transaction on a backup that has missed an earlier one."""


def backup_of(path: Path) -> Path:
    return Path(f"{path}.backup")


def commit(sql: sqlite3.Connection, change: Change[Result], stamp: str | None = None) -> Result:
    """Make a change in one transaction, which leaves that stamp or else a new one."""
    with transaction(sql):
        sql.execute(
            "REPLACE INTO last_write VALUES (1, ?, (SELECT stamp FROM last_write))",
            (stamp or os.urandom(8).hex(),),
        )
        return change(sql)


def stamps_of(sql: sqlite3.Connection) -> tuple[str | None, str | None]:
    """The last write's, and that of the one before."""
    return next(
        iter(sql.execute("SELECT stamp, previous FROM last_write").fetchall()), (None, None)
    )


def is_in_step(records: sqlite3.Connection, path: Path) -> bool:
    stamp, _ = stamps_of(records)
    with suppress(*FAILURES), closing(connect(backup_of(path), "mode=ro")) as backup:
        return stamp is not None and stamp == stamps_of(backup)[0]
    return False


def follow(path: Path, change: Change[object], stamps: tuple[str | None, str | None]) -> bool:
    """Make the change that left those stamps in the records, if it is the next. Say whether."""

    def if_it_is_next(backup: sqlite3.Connection) -> None:
        if None in stamps or stamps_of(backup) != stamps:
            raise _OutOfStepError
        change(backup)

    with suppress(_OutOfStepError, *FAILURES), closing(connect(backup_of(path), "mode=rw")) as sql:
        commit(sql, if_it_is_next, stamps[0])
        return True
    return False
