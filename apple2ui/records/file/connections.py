"""Connections to a records file, and what their errors mean."""

import errno
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from apple2ui.records.file import schema

# SQLite quotes a damaged schema in its message, which Python may then fail to decode.
# A damaged length can ask for gigabytes.
FAILURES = (sqlite3.Error, UnicodeDecodeError, MemoryError)
PATIENT_SECONDS = 5.0
_JOURNAL_KIND = 18  # a place in SQLite's header

Result = TypeVar("Result")
Change = Callable[[sqlite3.Connection], Result]


def connect(path: Path, options: str, patience: float = PATIENT_SECONDS) -> sqlite3.Connection:
    # Not `as_uri`: SQLite wants the host of a Windows network path in the path part of the URI.
    name = quote(os.fsencode(path.absolute().as_posix().removeprefix("/")), safe="/:")
    sql = _connect(f"file:///{name}?{options}", patience)
    sql.execute("PRAGMA fullfsync = ON")  # or on macOS a power cut could undo a commit
    sql.execute("PRAGMA temp_store = MEMORY")  # or each statement of a merge would write a file
    return sql


def scratch() -> sqlite3.Connection:
    """An empty database that vanishes when it is closed. It leaves memory if it grows large."""
    return _connect("", 0)


def empty_records() -> sqlite3.Connection:
    sql = scratch()
    copy_pages(schema.model(schema.VERSION), sql)
    return sql


def _connect(uri: str, patience: float) -> sqlite3.Connection:
    sql = sqlite3.connect(uri, timeout=patience, isolation_level=None, uri=True)
    sql.text_factory = partial(str, encoding="utf-8", errors="replace")
    return sql


@contextmanager
def transaction(sql: sqlite3.Connection) -> Iterator[None]:
    with sql:
        sql.execute("BEGIN IMMEDIATE")
        yield


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    deadline = time.monotonic() + PATIENT_SECONDS

    def give_up_when_late(status: int, remaining: int, total: int) -> None:
        if status != sqlite3.SQLITE_DONE and time.monotonic() > deadline:
            raise TimeoutError(errno.EBUSY, "another instance has it locked")

    source.backup(target, progress=give_up_when_late, sleep=0.01)


def overwrite(path: Path, records: sqlite3.Connection) -> None:
    """Write through SQLite and never rename, since another instance may have the file open."""

    def through_sqlite() -> None:
        with closing(connect(path, "mode=rwc")) as file:
            file.execute("PRAGMA journal_mode = DELETE")
            copy_pages(records, file)

    try:
        through_sqlite()
    except FAILURES as error:
        # Either SQLite will not touch it, or its pages are of another size.
        if not is_damage(error) and code_of(error) != sqlite3.SQLITE_READONLY:
            raise
        path.write_bytes(b"")
        through_sqlite()


def has_rollback_journal(path: Path) -> bool:
    """An earlier version's has a write-ahead log instead, which even a reader would make."""
    with path.open("rb") as file:
        return file.read(_JOURNAL_KIND + 1)[_JOURNAL_KIND:] == b"\1"


def make_as_private(path: Path, model: Path) -> None:
    """Make a file if need be, and open it to nobody who cannot open the model."""
    mode = model.stat().st_mode & 0o777 | 0o200
    path.touch(mode)
    if path.stat().st_mode & 0o777 != mode:
        with suppress(OSError):  # it may be another user's, or on a disk with no permissions
            path.chmod(mode)


def is_damage(error: Exception) -> bool:
    return (
        code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, schema.MisshapenError | UnicodeDecodeError | MemoryError)
        or str(error).startswith(("no such ", "unsupported file format"))
        or " has no column named " in str(error)
    )


def code_of(error: Exception) -> int:
    """SQLite's primary result code, without its extension."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
