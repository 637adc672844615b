"""This module opens and copies SQLite databases, and tells what their errors mean."""

import errno
import os
import sqlite3
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from apple2ui.records.file import schema

# Using a database can raise any of these. SQLite quotes a damaged schema in its message, which
# Python may then fail to decode; and a damaged length can ask for gigabytes of memory.
FAILURES = (sqlite3.Error, UnicodeDecodeError, MemoryError)
PATIENT_SECONDS = 5.0
_JOURNAL_KIND = 18  # the offset of a byte in SQLite's header, which is 1 for a rollback journal

Result = TypeVar("Result")
Change = Callable[[sqlite3.Connection], Result]


def connect(path: Path, options: str, patience: float = PATIENT_SECONDS) -> sqlite3.Connection:
    """Open a file. `options` are those of an SQLite URI, and `patience` is in seconds."""
    # Not `as_uri`: SQLite wants the host of a Windows network path in the path part of the URI.
    name = quote(os.fsencode(path.absolute().as_posix().removeprefix("/")), safe="/:")
    sql = _connect(f"file:///{name}?{options}", patience)
    sql.execute("PRAGMA fullfsync = ON")  # or on macOS a power cut could undo a commit
    sql.execute("PRAGMA temp_store = MEMORY")  # or each statement of a merge would write a file
    return sql


def scratch() -> sqlite3.Connection:
    """Return an empty database that vanishes when it is closed. A large one spills to disk."""
    return _connect("", 0)


def empty_records() -> sqlite3.Connection:
    """Return a temporary database with the present version's tables and no rows."""
    sql = scratch()
    copy_pages(schema.model(schema.VERSION), sql)
    return sql


def _connect(uri: str, patience: float) -> sqlite3.Connection:
    sql = sqlite3.connect(uri, timeout=patience, isolation_level=None, uri=True)
    sql.text_factory = partial(str, encoding="utf-8", errors="replace")
    return sql


@contextmanager
def transaction(sql: sqlite3.Connection) -> Iterator[None]:
    """Take the write lock at once, then commit at the end or roll back on an error."""
    with sql:
        sql.execute("BEGIN IMMEDIATE")
        yield


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Replace all that the target holds with the source, giving up if a lock is held too long."""
    deadline = time.monotonic() + PATIENT_SECONDS

    def give_up_when_late(status: int, remaining: int, total: int) -> None:
        if status != sqlite3.SQLITE_DONE and time.monotonic() > deadline:
            raise TimeoutError(errno.EBUSY, "another instance has it locked")

    source.backup(target, progress=give_up_when_late, sleep=0.01)


def overwrite(path: Path, records: sqlite3.Connection) -> None:
    """Replace the contents of a file with those records.

    Another instance may have the file open, so it is written through SQLite and never renamed.
    """

    def through_sqlite() -> None:
        with closing(connect(path, "mode=rwc")) as file:
            file.execute("PRAGMA journal_mode = DELETE")
            copy_pages(records, file)

    try:
        through_sqlite()
    except FAILURES as error:
        # Empty the file first if it is too damaged to write to, or if its pages are of another
        # size, which SQLite reports as read-only.
        if not is_damage(error) and code_of(error) != sqlite3.SQLITE_READONLY:
            raise
        path.write_bytes(b"")
        through_sqlite()


def has_rollback_journal(path: Path) -> bool:
    """Say from a file's header whether it uses a rollback journal.

    An earlier version's file uses a write-ahead log instead, which even a reader would create.
    """
    with path.open("rb") as file:
        return file.read(_JOURNAL_KIND + 1)[_JOURNAL_KIND:] == b"\1"


def make_as_private(path: Path, model: Path) -> None:
    """Create a file if need be, and give it the model's permissions, plus writing for its owner."""
    mode = model.stat().st_mode & 0o777 | stat.S_IWUSR
    path.touch(mode)
    if path.stat().st_mode & 0o777 != mode:
        with suppress(OSError):  # it may be another user's, or on a disk with no permissions
            path.chmod(mode)


def is_damage(error: Exception) -> bool:
    """Say whether an error means that the file is damaged, as opposed to locked or out of reach."""
    return (
        code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, schema.MisshapenError | UnicodeDecodeError | MemoryError)
        or str(error).startswith(("no such ", "unsupported file format"))
        or " has no column named " in str(error)
    )


def code_of(error: Exception) -> int:
    """Return SQLite's primary result code for an error, or 0 if the error has none."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
