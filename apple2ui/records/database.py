"""The SQLite file. Whatever goes wrong with it, play goes on and the player is told once."""

import errno
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from apple2ui.records.schema import (
    VERSION,
    ForeignFileError,
    NewerVersionError,
    migrate,
    version_of,
)

FILE_NAME = "minefield.sqlite3"
PATIENT_SECONDS = 5.0
_HURRIED_SECONDS = 0.02
_SIDE_FILES = ("-wal", "-shm")

Result = TypeVar("Result")


class Database:
    """The records. With no folder, or no usable file, they live in memory for the run."""

    def __init__(self, folder: Path | None, notify: Callable[[str], None]) -> None:
        self.path = folder / FILE_NAME if folder else None
        self.replacements = 0
        """How often a damaged file has been replaced, which makes the old file's row ids void."""
        self.notify = notify
        self._warned = False
        self.patience = PATIENT_SECONDS
        """How long a write may wait for another instance's."""
        self._busy_timeout = PATIENT_SECONDS
        self._identity: os.stat_result | None = None
        self._connection = self._open()

    def read(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        return list(self.stream(query, parameters))

    def read_row(self, query: str, parameters: Sequence[object] = ()) -> sqlite3.Row | None:
        """The first row, with its columns by name."""
        rows = list(self.stream(query, parameters, named=True))
        return rows[0] if rows else None

    def stream(
        self, query: str, parameters: Sequence[object] = (), *, named: bool = False
    ) -> Iterator[Any]:
        try:
            cursor = self._connection.execute(query, parameters)
            yield from (sqlite3.Row(cursor, row) for row in cursor) if named else cursor
        except sqlite3.Error as error:
            self._recover_from(error)

    def write(
        self, change: Callable[[sqlite3.Connection], Result], *, hurried: bool = False
    ) -> Result | None:
        """One transaction; None if it failed. A hurried one does not wait for another writer."""
        connection = self._connection
        try:
            self._wait_up_to(_HURRIED_SECONDS if hurried else self.patience)
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return change(connection)
        except sqlite3.Error as error:
            if not (hurried and _code(error) == sqlite3.SQLITE_BUSY):
                self._recover_from(error)
            return None

    def close(self) -> None:
        self._connection.close()

    def _wait_up_to(self, seconds: float) -> None:
        if seconds != self._busy_timeout:
            self._busy_timeout = seconds
            self._connection.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def _open(self) -> sqlite3.Connection:
        self._busy_timeout = PATIENT_SECONDS
        if self.path:
            try:
                return self._open_file(self.path)
            except NewerVersionError:
                self._warn(f"{self.path} is from a newer Minefield, and is left untouched")
            except (OSError, sqlite3.Error) as error:
                self._warn(f"cannot write {self.path}: {getattr(error, 'strerror', error)}")
                with suppress(sqlite3.Error, NewerVersionError):
                    return _open_to_read(self.path)
            self.path = None
        connection = sqlite3.connect(":memory:", isolation_level=None)
        migrate(connection)
        return connection

    def _open_file(self, path: Path) -> sqlite3.Connection:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not os.access(path, os.W_OK):
            # Trying would leave read-only side files, which would outlast the cure.
            raise PermissionError(errno.EACCES, "it is read-only")
        if not path.exists():
            path.touch()
        self._identity = path.stat()
        try:
            return _open_to_write(path)
        except sqlite3.Error as error:
            if not _is_damage(error):
                raise
        self._set_aside(path)
        connection = _open_to_write(path)
        self._identity = path.stat()
        return connection

    def _recover_from(self, error: sqlite3.Error) -> None:
        if not (self.path and _is_damage(error)):
            self._warn(f"cannot write {self.path}: {error}")
            return
        self._connection.close()
        try:
            self._set_aside(self.path)
        except OSError:
            self._warn(f"{self.path} is damaged")
            self.path = None
        self.replacements += 1
        self._connection = self._open()

    def _set_aside(self, path: Path) -> None:
        if not (self._identity and path.exists() and os.path.samestat(path.stat(), self._identity)):
            return  # another instance has done it, and what is there now is the replacement
        names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        for suffix in (*_SIDE_FILES, ""):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
        self.notify(f"The records file was damaged, and is set aside as {aside}")

    def _warn(self, reason: str) -> None:
        if not self._warned:
            self._warned = True
            self.notify(f"Records are not being saved: {reason}")


def _open_to_write(path: Path) -> sqlite3.Connection:
    if Path(f"{path}-wal").exists() and path.exists():
        # Closing a writable connection would fold the log into a file that may not be ours.
        with closing(_connect(path, "mode=ro")) as reader:
            version_of(reader)
    connection = _connect(path, "mode=rwc")
    try:
        version_of(connection)
        _use_write_ahead_log(connection)
        migrate(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _open_to_read(path: Path) -> sqlite3.Connection:
    """Even a reader makes side files, unless it is told that the file cannot change."""
    connection = _connect(path, "mode=ro" if Path(f"{path}-shm").exists() else "immutable=1")
    try:
        connection.execute("SELECT 1 FROM settings")
        if version_of(connection) < VERSION:
            with closing(connection):
                return _migrated_copy(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _migrated_copy(original: sqlite3.Connection) -> sqlite3.Connection:
    """An older file that cannot be written cannot be migrated, but a copy in memory can."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    original.backup(copy)
    migrate(copy)
    copy.execute("PRAGMA query_only = ON")
    return copy


def _connect(path: Path, options: str) -> sqlite3.Connection:
    # SQLite wants the host of a Windows network path in the path part of the URI.
    uri = path.absolute().as_uri()
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    return sqlite3.connect(
        f"{uri}?{options}", timeout=PATIENT_SECONDS, isolation_level=None, uri=True
    )


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Readers then never block a writer, and a commit need not wait for the disk.

    A power cut can lose the last commits but not the file.
    """
    deadline = time.monotonic() + PATIENT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # This one statement ignores the busy timeout when two instances make the file at once.
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
    connection.execute("PRAGMA synchronous = NORMAL")


def _code(error: sqlite3.Error) -> int:
    """The primary result code, without its extension."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _is_damage(error: sqlite3.Error) -> bool:
    damaged = _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return damaged or isinstance(error, ForeignFileError)
