"""The SQLite file. Whatever goes wrong with it, play goes on and the player is told."""

import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from apple2ui.errors import MinefieldError
from apple2ui.records.file import backup
from apple2ui.records.file.connections import (
    FAILURES,
    copy_of,
    is_busy,
    is_damage,
    open_to_read,
    open_to_write,
)
from apple2ui.records.file.schema import (
    MisshapenError,
    NewerVersionError,
    check_pages,
    check_types,
    empty_records,
    migrate,
)

FILE_NAME = "minefield.sqlite3"
PATIENT_SECONDS = 5.0
_HURRIED_SECONDS = 0.02
_NEWER = "these records need a newer Minefield; upgrade it to read them"
_TRIES = 3  # the first, one after another instance's repair, and one after this one's

Result = TypeVar("Result")
Change = Callable[[sqlite3.Connection], Result]


class Database:
    """The records. While the file cannot be written, a copy in memory stands in for it.

    The file is made by the first write. With `read_only`, nothing on the disk is made or changed.
    With `private`, other users are kept out of the folder.
    """

    def __init__(
        self,
        folder: Path | None,
        notify: Callable[[str], None],
        *,
        read_only: bool = False,
        private: bool = False,
    ) -> None:
        self.path = folder / FILE_NAME if folder else None
        self.notify = notify
        self.patience = PATIENT_SECONDS
        """How long a write may wait for another instance's."""
        self._read_only = read_only
        self._private = private
        self._warned = False
        self._has_changed = False
        self._is_damaged = False
        self._unreadable = ""
        """Why there is nothing to show, where there should be."""
        self._backlog: dict[Hashable, Change[object]] = {}
        self._file: sqlite3.Connection | None = None
        self._stand_in: sqlite3.Connection | None = None
        self._repairs_seen = 0
        if self._is_on_disk:
            self._open(self.patience)

    def read(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        """All the rows or none, never a part."""
        return self._query(lambda sql: sql.execute(query, parameters).fetchall()) or []

    def read_row(self, query: str, parameters: Sequence[object] = ()) -> sqlite3.Row | None:
        """The first row, with its columns by name."""

        def first(sql: sqlite3.Connection) -> sqlite3.Row | None:
            cursor = sql.execute(query, parameters)
            return next((sqlite3.Row(cursor, row) for row in cursor.fetchall()), None)

        return self._query(first)

    def write(
        self, change: Change[Result], *, subject: Hashable = None, hurried: bool = False
    ) -> Result | None:
        """One transaction; None if it failed. A hurried one waits for no writer or disk.

        A change with a subject is kept until the file takes it, or a later one of that subject.
        """
        if self._read_only:
            return None
        patience = _HURRIED_SECONDS if hurried else self.patience
        if not self._file:
            self._open(patience)
        self._backlog.pop(subject, None)

        def transaction(sql: sqlite3.Connection) -> tuple[Result]:
            sql.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
            # Only a hurried write may be lost to a power cut.
            sql.execute(f"PRAGMA synchronous = {'NORMAL' if hurried else 'FULL'}")
            with sql:
                sql.execute("BEGIN IMMEDIATE")
                for earlier in () if self._is_standing_in else self._backlog.values():
                    earlier(sql)
                return (change(sql),)

        done = self._attempt(transaction, hurried=hurried)
        if done and not self._is_standing_in:
            self._backlog.clear()
            self._has_changed = True
        elif subject is not None:
            self._backlog[subject] = change
        return done[0] if done else None

    def require_readable(self) -> None:
        """Refuse records that cannot be read, which a report must not pass off as no records."""
        if self.path and self._is_standing_in:
            with suppress(FileNotFoundError, NotADirectoryError):
                self.path.open("rb").close()
            self._in_memory()
        if self._unreadable:
            raise MinefieldError(self._unreadable)

    def verify(self) -> None:
        """Look for damage to the results that reading them would not notice."""
        self._attempt(lambda sql: check_pages(sql, "games", "players"))
        self.require_readable()

    def compare_with_backup(self) -> None:
        """Look for a finished game that has changed, which only the backup can show."""
        if self._file and (path := self.path):
            self._attempt(lambda sql: backup.compare(sql, path) if sql is self._file else None)

    def close(self) -> None:
        self._catch_up(hurried=False)
        for connection in filter(None, (self._file, self._stand_in)):
            connection.close()
        if self.path and self._file and self._has_changed:
            backup.refresh_promptly(self.path, self.patience)

    @property
    def _is_standing_in(self) -> bool:
        return bool(self.path and not self._file)

    @property
    def _is_on_disk(self) -> bool:
        """Whether there are records, or a backup of some. If there is no telling, there may be."""
        for path in (self.path, backup.backup_of(self.path)) if self.path else ():
            with suppress(FileNotFoundError, NotADirectoryError):
                with suppress(PermissionError):
                    path.stat()
                return True
        return False

    def _query(self, work: Change[Result]) -> Result | None:
        self._catch_up(hurried=True)
        if not (self._file or self._warned or self._read_only) and self._is_on_disk:
            self._open(self.patience)  # another instance has made it since
        return self._attempt(work)

    def _catch_up(self, *, hurried: bool) -> None:
        if self._backlog:
            self.write(lambda _: None, hurried=hurried)

    def _attempt(self, work: Change[Result], *, hurried: bool = False) -> Result | None:
        for _ in range(_TRIES):
            try:
                return work(self._file or self._in_memory())
            except FAILURES as error:
                if not (self._file and is_damage(error)):
                    if self._read_only:
                        raise MinefieldError(f"cannot read {self.path}: {error}") from None
                    if not (hurried and is_busy(error)):
                        self._warn(error)
                    break
                self._file.close()
                self._file = self._stand_in = None
                self._is_damaged = True
                self._open(self.patience)
        return None

    def _open(self, patience: float) -> None:
        if not (path := self.path):
            return
        try:
            if not self._read_only:
                self._make_folder(path.parent)
            if not self._is_damaged:
                self._open_undamaged(path, patience)
            if self._is_damaged and not self._read_only:
                self._repair(path)
                self._file = open_to_write(path, patience)
        except NewerVersionError:
            self._warn("it is from a newer Minefield, and is left untouched")
            self.path, self._unreadable = None, _NEWER
        except (OSError, *FAILURES) as error:
            self._warn(getattr(error, "strerror", None) or error)

    def _make_folder(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if self._private:
            with suppress(OSError):  # some file systems have no permissions
                folder.chmod(0o700)

    def _open_undamaged(self, path: Path, patience: float) -> None:
        self._repairs_seen = backup.repairs_beside(path)
        try:
            backup.check_before_opening(path)
            if not self._read_only:
                self._has_changed |= not backup.backup_of(path).exists()
            self._file = (open_to_read if self._read_only else open_to_write)(path, patience)
        except FAILURES as error:
            if not is_damage(error):
                raise
            self._is_damaged = True

    def _repair(self, path: Path) -> None:
        from apple2ui.records.file.restore import repair

        if notice := repair(path, self._repairs_seen, self.patience):
            self.notify(notice)
        self._repairs_seen = backup.repairs_beside(path)
        self._is_damaged, self._has_changed = False, True

    def _in_memory(self) -> sqlite3.Connection:
        if not self._stand_in:
            path = self.path if self._is_on_disk else None
            self._stand_in = self._usable_copy(path) if path else empty_records()
        return self._stand_in

    def _usable_copy(self, path: Path) -> sqlite3.Connection:
        copy = copy_of(path)
        try:
            if self._is_damaged:
                raise MisshapenError
            migrate(copy)
            check_pages(copy)
            check_types(copy)
        except NewerVersionError:
            copy.close()
            self._unreadable = _NEWER
            return empty_records()
        except FAILURES:
            copy.close()
            return self._restored_copy(path)
        return copy

    def _restored_copy(self, path: Path) -> sqlite3.Connection:
        from apple2ui.records.file.restore import restore

        records, tally, is_total_loss = restore(path)
        news = f"The records file {path} is damaged. {tally}"
        if is_total_loss:
            self._unreadable = news
        else:
            self.notify(f"{news}. Playing will mend the file")
        return records

    def _warn(self, reason: object) -> None:
        if not self._warned and not self._read_only:
            self.notify(f"Records are not being saved to {self.path}: {reason}")
        self._warned = True
