"""Connections to the file, and what its errors mean."""

import errno
import os
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from apple2ui.records.file.schema import (
    VERSION,
    MisshapenError,
    check_types,
    checked_version,
    in_memory,
    migrate,
    version_of,
)

# SQLite quotes a damaged schema in its message, which Python may then fail to decode.
# A damaged length can ask for gigabytes.
FAILURES = (sqlite3.Error, UnicodeDecodeError, MemoryError)


def open_to_write(path: Path, patience: float) -> sqlite3.Connection:
    """The file, made or migrated if need be."""
    if path.exists() and not os.access(path, os.W_OK):
        # Trying would leave read-only side files, which would outlast the cure.
        raise PermissionError(errno.EACCES, "it is read-only")
    if _has_log(path) and path.exists():
        # Closing a writable connection would fold the log into a file that may not be ours.
        with closing(connect(path, "mode=ro", patience)) as reader:
            version_of(reader)
    with ExitStack() as on_failure:
        connection = on_failure.enter_context(closing(connect(path, "mode=rwc", patience)))
        version_of(connection)
        _use_write_ahead_log(connection, patience)
        migrate(connection)
        check_types(connection)
        on_failure.pop_all()
    return connection


def open_to_read(path: Path, patience: float) -> sqlite3.Connection | None:
    """The file as it stands, or None if it needs migrating first."""
    # Every connection makes side files, and only a writable one clears them away again.
    mode = "ro" if _has_log(path) else "rw" if os.access(path, os.W_OK) else "ro&immutable=1"
    with ExitStack() as on_failure:
        connection = on_failure.enter_context(closing(connect(path, f"mode={mode}", patience)))
        if checked_version(connection) < VERSION:
            return None
        check_types(connection)
        on_failure.pop_all()
    return connection


def copy_of(path: Path) -> sqlite3.Connection:
    """The file's pages in memory, sound or not; or an empty database if none can be read."""
    # Even a reader makes side files, unless it is told that the file cannot change. On a full
    # disk it cannot make them, but one that locks everyone else out needs none.
    through_the_log = [("mode=ro", "NORMAL"), ("mode=rw", "EXCLUSIVE")] if _has_log(path) else []
    for options, locking in [*through_the_log, ("mode=ro&immutable=1", "NORMAL")]:
        with suppress(OSError, *FAILURES), closing(connect(path, options, 0)) as original:
            original.execute(f"PRAGMA locking_mode = {locking}")
            copy = in_memory()
            copy_pages(original, copy, 0)
            return copy
    return in_memory()


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection, patience: float) -> None:
    deadline = time.monotonic() + patience

    def give_up_when_late(status: int, remaining: int, total: int) -> None:
        if status != sqlite3.SQLITE_DONE and time.monotonic() > deadline:
            raise TimeoutError(errno.EBUSY, "another instance has it locked")

    source.backup(target, progress=give_up_when_late, sleep=0.01)


def connect(path: Path, options: str, patience: float) -> sqlite3.Connection:
    return sqlite3.connect(uri_of(path, options), timeout=patience, isolation_level=None, uri=True)


def uri_of(path: Path, options: str) -> str:
    # SQLite wants the host of a Windows network path in the path part of the URI.
    uri = path.absolute().as_uri()
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    return f"{uri}?{options}"


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def is_damage(error: Exception) -> bool:
    return (
        _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, MisshapenError | UnicodeDecodeError | MemoryError)
        or str(error).startswith(("Could not decode", "unsupported file format"))
    )


def _has_log(path: Path) -> bool:
    return os.path.exists(f"{path}-wal")  # noqa: PTH110 - Path's own can raise


def _code(error: Exception) -> int:
    """The primary result code, without its extension."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _use_write_ahead_log(connection: sqlite3.Connection, patience: float) -> None:
    """Readers then never block a writer, and a commit need not wait for the disk."""
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # This one statement ignores the busy timeout when two instances make the file at once.
            if not is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
