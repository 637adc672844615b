"""The SQLite file. Whatever goes wrong with it, play goes on and the player is told."""

import errno
import os
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from apple2ui.errors import MinefieldError
from apple2ui.files import drafting
from apple2ui.records.file import backup, schema
from apple2ui.records.file.connections import (
    FAILURES,
    PATIENT_SECONDS,
    Change,
    Result,
    code_of,
    connect,
    copy_pages,
    empty_records,
    has_rollback_journal,
    is_damage,
    make_as_private,
)
from apple2ui.records.players import renamed_players
from apple2ui.text import counted

FILE_NAME = "minefield.sqlite3"
NEWER = "these records need a newer Minefield; upgrade it to read them"
_HURRIED_SECONDS = 0.02
_LARGEST_CHECKED_AT_LAUNCH = 1024 * 1024  # bytes, which take some thousandths of a second
_MISFITS = f"SELECT count(*) FROM games INDEXED BY misfits WHERE {schema.MISFIT}"


class Database:
    """The records. While the file cannot be used, a copy of what can be read stands in for it.

    The file is made by the first write. With `read_only`, nothing on the disk is made or changed.
    With `private`, other users are kept out of the folder. A browser has no use for a backup, which
    would lie in the tab's memory and be lost with it.
    """

    def __init__(
        self,
        folder: Path | None,
        notify: Callable[[str], None],
        *,
        read_only: bool = False,
        private: bool = False,
        keeps_backup: bool = True,
    ) -> None:
        self.path = folder / FILE_NAME if folder else None
        self.notify = notify
        self.patience = PATIENT_SECONDS
        """How long a write may wait for another instance's."""
        self.read_only = read_only
        self._private = private
        self._trouble = ""
        """Why the file was last not written."""
        self._unreadable = ""
        """Why there is nothing to show, where there should be."""
        self._told: set[str] = set()
        self._wants_backup = self._has_backup = keeps_backup
        self._backlog: dict[Hashable, Change[object]] = {}
        self._file: sqlite3.Connection | None = None
        self._opened: os.stat_result | None = None
        """Which file that connection is to."""
        self._stand_in: sqlite3.Connection | None = None
        if self._is_on_disk:
            self.open()
            for (misfits,) in self.read(_MISFITS):
                self._pass_over(misfits, "games")

    @property
    def is_saved(self) -> bool:
        """Whether the file has every change so far."""
        return not self._backlog

    @property
    def is_file_in_use(self) -> bool:
        """Whether it is the file itself that is read, which is so only if that needs no mending."""
        return self._file is not None

    def read(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        """All the rows or none, never a part."""
        return self.look(lambda sql: sql.execute(query, parameters).fetchall()) or []

    def read_typed(
        self, table: str, types: Sequence[type], query: str, parameters: Sequence[object] = ()
    ) -> list[Any]:
        """Those of the rows whose values are of these types. A column can be made to hold any."""
        found = self.read(query, parameters)
        usable = [row for row in found if all(map(isinstance, row, types))]
        self._pass_over(len(found) - len(usable), table)
        return usable

    def look(self, reading: Change[Result]) -> Result | None:
        """Whatever some queries find; None if they fail."""
        self._take_up_any_new_file()
        self._catch_up(hurried=True)
        if not (self._file or self._trouble or self.read_only) and self._is_on_disk:
            self.open()  # another instance has made it since
        return self._attempt(reading)

    def write(
        self, change: Change[Result], *, subject: Hashable = None, hurried: bool = False
    ) -> Result | None:
        """One transaction; None if it failed. A hurried one waits for no other instance.

        A change with a subject is kept until the file takes it, or a later one of that subject.
        """
        if self.read_only:
            return None
        self._take_up_any_new_file()
        if not hurried:
            self.open()
        elif self.path and not self._file:
            return None
        self._backlog.pop(subject, None)

        def with_backlog(sql: sqlite3.Connection) -> tuple[Result]:
            for earlier in () if self.path and not self._file else self._backlog.values():
                earlier(sql)
            return (change(sql),)

        done = self._attempt(lambda sql: self._commit(sql, with_backlog, hurried), hurried=hurried)
        if done and (self._file or not self.path):
            self._backlog.clear()
        elif subject is not None:
            self._backlog[subject] = change
        return done[0] if done else None

    def require(self, change: Change[Result]) -> Result:
        """A write for work that is pointless unless the file takes it."""
        done = self.write(lambda sql: (change(sql),))
        if not done or (self._trouble and not self._file):
            raise MinefieldError(f"cannot write to the records: {self._trouble}")
        return done[0]

    def require_readable(self) -> None:
        """Refuse records that cannot be read, which a report must not pass off as no records."""
        self._attempt(schema.version_of)
        if self._unreadable:
            raise MinefieldError(self._unreadable)

    def verify(self) -> None:
        """Look for damage to the results that reading them would not notice."""
        self._attempt(lambda sql: schema.check(sql, "quick_check(games)"))
        self.require_readable()

    def save_copy(self, path: Path) -> None:
        """Write the records to a new file, which only its owner can read."""
        records = self._file or self._copy()
        try:
            with drafting(path) as draft, closing(connect(draft, "mode=rwc")) as copy:
                draft.chmod(0o600)
                copy_pages(records, copy)
        except FAILURES as error:
            raise MinefieldError(f"{path}: {error}") from None

    def warn(self, reason: object) -> None:
        """Say, once, that saving has failed."""
        if not (self._trouble or self.read_only):
            self.notify(f"Records are not being saved to {self.path}: {_in_words(reason)}")
        self._trouble = _in_words(reason)

    def open(self, *, is_damaged: bool = False) -> None:
        """Make the file if there is none, and mend it if need be."""
        if self._file or not (path := self.path):
            return
        try:
            if not self.read_only:
                _require_writable(path, private=self._private)
            self._file = None if is_damaged else self._open_if_ready(path)
            if not self.read_only:
                self._settle_in(self._file or self._made_ready(path), path)
        except schema.NewerVersionError:
            self.warn("it is from a newer Minefield, and is left untouched")
            self.path, self._unreadable = None, NEWER
        except (OSError, *FAILURES) as error:
            self.warn(error)

    def close(self) -> None:
        self._catch_up(hurried=False)
        for connection in filter(None, (self._file, self._stand_in)):
            connection.close()

    @property
    def _is_on_disk(self) -> bool:
        """Whether there are records, or a backup of some. If there is no telling, there may be."""
        for path in (self.path, backup.backup_of(self.path)) if self.path else ():
            with suppress(FileNotFoundError, NotADirectoryError):
                with suppress(PermissionError):
                    path.stat()
                return True
        return False

    def _take_up_any_new_file(self) -> None:
        """A sync client moves another file into the records' place, and ours is then nobody's."""
        if not (self._file and self._opened and self.path):
            return
        with suppress(OSError):
            if os.path.samestat(self.path.stat(), self._opened):
                return
        self._file.close()
        self._file = self._stand_in = None
        self.open()

    def _catch_up(self, *, hurried: bool) -> None:
        if self._backlog:
            self.write(lambda _: None, hurried=hurried)

    def _attempt(self, work: Change[Result], *, hurried: bool = False) -> Result | None:
        for is_last_try in (False, True):
            try:
                return work(self._file or self._copy())
            except FAILURES as error:
                if self._file and is_damage(error) and not is_last_try:
                    self._file.close()
                    self._file = self._stand_in = None
                    self.open(is_damaged=True)
                    continue
                if self.read_only:
                    raise MinefieldError(f"cannot read {self.path}: {error}") from None
                if not (hurried and code_of(error) == sqlite3.SQLITE_BUSY):
                    self.warn(error)
                break
        return None

    def _commit(self, sql: sqlite3.Connection, change: Change[Result], hurried: bool) -> Result:
        patience = _HURRIED_SECONDS if hurried else self.patience
        sql.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
        try:
            stamps, result = backup.commit(sql, lambda sql: (backup.stamps_of(sql), change(sql)))
        finally:
            sql.execute(f"PRAGMA busy_timeout = {round(self.patience * 1000)}")
        is_backed_up = sql is self._file and self._wants_backup
        if is_backed_up and self.path and not backup.follow(self.path, change, stamps):
            self._join_backup(sql, self.path)
        return result

    def _open_if_ready(self, path: Path) -> sqlite3.Connection | None:
        """The file, if it is as this version left it. That takes as long whatever its size."""
        has_log = any(Path(f"{path}-{kind}").exists() for kind in ("journal", "wal"))
        if has_log or not path.exists() or not has_rollback_journal(path):
            return None
        needs_no_backup = self.read_only or not self._wants_backup
        is_alone = needs_no_backup and not backup.backup_of(path).exists()
        with suppress(*FAILURES), ExitStack() as unless_ready:
            sql = connect(path, "mode=ro" if self.read_only else "mode=rw")
            unless_ready.callback(sql.close)
            is_current = schema.version_of(sql) == schema.VERSION
            if is_current and (is_alone or backup.is_in_step(sql, path)):
                if path.stat().st_size <= _LARGEST_CHECKED_AT_LAUNCH:
                    schema.check(sql)
                unless_ready.pop_all()
                return sql
        return None

    def _made_ready(self, path: Path) -> sqlite3.Connection:
        from apple2ui.records.file.restore import make_ready

        make_ready(path, self.notify)
        sql = connect(path, "mode=rw")
        self._join_backup(sql, path)
        return sql

    def _settle_in(self, sql: sqlite3.Connection, path: Path) -> None:
        """Take up the file, with any change that the user has made to its mode or its names."""
        self._file, self._opened = sql, path.stat()
        sql.execute("PRAGMA synchronous = EXTRA")  # which also syncs the journal's removal
        with suppress(OSError):
            if self._wants_backup:
                make_as_private(backup.backup_of(path), path)
        renamed = self._attempt(renamed_players)
        if renamed:
            query = "UPDATE OR IGNORE players SET key = ?, name = ? WHERE id = ?"
            self.write(lambda sql: sql.executemany(query, renamed))

    def _join_backup(self, sql: sqlite3.Connection, path: Path) -> None:
        from apple2ui.records.file.restore import catch_up

        try:
            if self._has_backup and (news := catch_up(sql, path)):
                self.notify(news)
        except (OSError, schema.NewerVersionError, *FAILURES) as error:
            self._has_backup = False
            self.notify(f"The backup of {path} is not being kept: {_in_words(error)}")

    def _copy(self) -> sqlite3.Connection:
        if self._stand_in:
            return self._stand_in
        if self.path and self._is_on_disk:
            self._stand_in = self._gathered(self.path)
        if not self._stand_in:
            self._stand_in = empty_records()
        return self._stand_in

    def _gathered(self, path: Path) -> sqlite3.Connection | None:
        from apple2ui.records.file.restore import gather

        try:
            copy, news = gather(path)
        except schema.NewerVersionError:
            self._unreadable = NEWER
        except (OSError, *FAILURES) as error:
            self._unreadable = f"cannot read {path}: {_in_words(error)}"
        else:
            if copy.is_damaged and not copy.games:
                self._unreadable = news
            elif news:
                self.notify(f"{news}. Playing will mend the file")
            return copy.records
        return None

    def _pass_over(self, rows: int, table: str) -> None:
        if rows and table not in self._told:
            self._told.add(table)
            self.notify(
                f"Passed over {counted(rows, 'row')} of the records' table {table}, "
                "for a value that cannot be used"
            )


def _require_writable(path: Path, *, private: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if private:
        with suppress(OSError):  # some file systems have no permissions
            path.parent.chmod(0o700)
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")


def _in_words(reason: object) -> str:
    if isinstance(reason, schema.NewerVersionError):
        return "it is from a newer Minefield"
    return str(getattr(reason, "strerror", None) or reason)
