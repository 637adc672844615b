"""Every read and write of the records goes through `Database`.

Whatever goes wrong with the file, play goes on and the player is told. These terms are used:

- An instance is one running Minefield. Several may share the file.
- The stand-in is a temporary copy of what can be read, which is used while the file cannot be.
- The backlog holds the changes that the file has not yet taken, to be tried again.
- A change's subject says what it is about, such as one setting. The backlog keeps only the latest
  change for each subject.
- A hurried write gives up almost at once if another instance has the file locked.
"""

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
    """This reads and writes the records, in the file or else in a stand-in for it.

    The file is made by the first write. With no folder, nothing is stored. With `read_only`,
    nothing on the disk is made or changed. With `private`, other users are kept out of the folder.
    A browser turns `keeps_backup` off, since a backup would lie in the tab's memory and be lost
    with it.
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
        """A write waits this many seconds for another instance to finish writing."""
        self.read_only = read_only
        self._private = private
        self._trouble = ""
        """This says why the latest failure to save happened. It is empty until one does."""
        self._unreadable = ""
        """This says why records that exist cannot be read. It is empty if they can."""
        self._reported_tables: set[str] = set()
        self._wants_backup = self._has_backup = keeps_backup
        self._backlog: dict[Hashable, Change[object]] = {}
        self._file: sqlite3.Connection | None = None
        self._opened: os.stat_result | None = None
        """This identifies the file that `_file` has open, to notice if it is replaced."""
        self._stand_in: sqlite3.Connection | None = None
        if self._is_on_disk:
            self.open()
            for (misfits,) in self.read(_MISFITS):
                self._report_unusable_rows(misfits, "games")

    @property
    def is_saved(self) -> bool:
        """Say whether the backlog is empty, so that no change is waiting for the file."""
        return not self._backlog

    @property
    def reads_the_file_itself(self) -> bool:
        """Say whether queries go to the file itself, and not to a stand-in."""
        return self._file is not None

    def has_unsaved_change(self, subject: Hashable) -> bool:
        """Say whether a change with that subject is still to reach the file."""
        return subject in self._backlog

    def read(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Return all of a query's rows, or no rows if the query fails part of the way through."""
        return self.look(lambda sql: sql.execute(query, parameters).fetchall()) or []

    def read_typed(
        self, table: str, types: Sequence[type], query: str, parameters: Sequence[object] = ()
    ) -> list[Any]:
        """Return the rows whose first values are of these types, and tell the player of any others.

        SQLite lets any column hold any type. `table` is the name to give in the notice.
        """
        found = self.read(query, parameters)
        usable = [row for row in found if all(map(isinstance, row, types))]
        self._report_unusable_rows(len(found) - len(usable), table)
        return usable

    def look(self, reading: Change[Result]) -> Result | None:
        """Run a function that reads the records, and return its result, or None if it fails.

        This first reopens a file that has been replaced, and tries to write the backlog.
        """
        self._reopen_if_replaced()
        self._write_backlog(hurried=True)
        if not (self._file or self._trouble or self.read_only) and self._is_on_disk:
            self.open()  # another instance has made it since
        return self._attempt(reading)

    def write(
        self, change: Change[Result], *, subject: Hashable = None, hurried: bool = False
    ) -> Result | None:
        """Make a change in one transaction, and return its result, or None if it failed.

        The backlog is written first. If the file does not take a change that has a subject, the
        change goes into the backlog. `change` is also run on the backup, so it may be called more
        than once.
        """
        if self.read_only:
            return None
        self._reopen_if_replaced()
        if not hurried:
            self.open()
        elif self.path and not self._file:
            return None
        self._backlog.pop(subject, None)

        def with_backlog(sql: sqlite3.Connection) -> tuple[Result]:
            is_file_unusable = self.path and not self._file
            if not is_file_unusable:
                for earlier in self._backlog.values():
                    earlier(sql)
            return (change(sql),)  # a tuple, so that a result of None is not taken for a failure

        done = self._attempt(lambda sql: self._commit(sql, with_backlog, hurried), hurried=hurried)
        if done and (self._file or not self.path):
            self._backlog.clear()
        elif subject is not None:
            self._backlog[subject] = change
        return done[0] if done else None

    def require(self, change: Change[Result]) -> Result:
        """Make a change, and raise an error if it could not be saved."""
        done = self.write(lambda sql: (change(sql),))
        if not done or (self._trouble and not self._file):
            raise MinefieldError(f"cannot write to the records: {self._trouble}")
        return done[0]

    def require_readable(self) -> None:
        """Raise an error if the records cannot be read, so that no report shows them as empty."""
        self._attempt(schema.version_of)
        if self._unreadable:
            raise MinefieldError(self._unreadable)

    def verify(self) -> None:
        """Look for damage to the results that reading them would not notice."""
        self._attempt(lambda sql: schema.check(sql, "quick_check(games)"))
        self.require_readable()

    def save_copy(self, path: Path) -> None:
        """Write the records to a new file, which only its owner can read."""
        records = self._file or self._ensure_stand_in()
        try:
            with drafting(path) as draft, closing(connect(draft, "mode=rwc")) as copy:
                draft.chmod(0o600)
                copy_pages(records, copy)
        except FAILURES as error:
            raise MinefieldError(f"{path}: {error}") from None

    def warn(self, reason: object) -> None:
        """Note why saving has failed, and tell the player if this is the first failure."""
        if not (self._trouble or self.read_only):
            self.notify(f"Records are not being saved to {self.path}: {_in_words(reason)}")
        self._trouble = _in_words(reason)

    def open(self, *, is_damaged: bool = False) -> None:
        """Open the file, first making or mending it if need be. A failure is only reported."""
        if self._file or not (path := self.path):
            return
        try:
            if not self.read_only:
                _prepare_for_writing(path, private=self._private)
            self._file = None if is_damaged else self._open_if_ready(path)
            if not self.read_only:
                self._settle_in(self._file or self._mend_and_open(path), path)
        except schema.NewerVersionError:
            self.warn("it is from a newer Minefield, and is left untouched")
            self.path, self._unreadable = None, NEWER
        except (OSError, *FAILURES) as error:
            self.warn(error)

    def close(self) -> None:
        self._write_backlog(hurried=False)
        for connection in filter(None, (self._file, self._stand_in)):
            connection.close()

    @property
    def _is_on_disk(self) -> bool:
        """Say whether the file or its backup exists. If permission is denied, assume so."""
        for path in (self.path, backup.backup_of(self.path)) if self.path else ():
            with suppress(FileNotFoundError, NotADirectoryError):
                with suppress(PermissionError):
                    path.stat()
                return True
        return False

    def _reopen_if_replaced(self) -> None:
        """Reopen the records if another file has taken their name, as a sync client can cause."""
        if not (self._file and self._opened and self.path):
            return
        with suppress(OSError):
            if os.path.samestat(self.path.stat(), self._opened):
                return
        self._file.close()
        self._file = self._stand_in = None
        self.open()

    def _write_backlog(self, *, hurried: bool) -> None:
        if self._backlog:
            self.write(lambda _: None, hurried=hurried)

    def _attempt(self, work: Change[Result], *, hurried: bool = False) -> Result | None:
        """Run some work on the file or its stand-in, and return None if it fails.

        If the file proves to be damaged, it is mended and the work is tried once more. When the
        records are read-only, a failure raises an error instead.
        """
        for is_last_try in (False, True):
            try:
                return work(self._file or self._ensure_stand_in())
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
        """Make a change in one transaction, and then repeat it in the backup."""
        patience = _HURRIED_SECONDS if hurried else self.patience
        sql.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
        try:
            stamps, result = backup.commit(sql, lambda sql: (backup.stamps_of(sql), change(sql)))
        finally:
            sql.execute(f"PRAGMA busy_timeout = {round(self.patience * 1000)}")
        is_backed_up = sql is self._file and self._wants_backup
        if is_backed_up and self.path and not backup.follow(self.path, change, stamps):
            self._merge_with_backup(sql, self.path)
        return result

    def _open_if_ready(self, path: Path) -> sqlite3.Connection | None:
        """Open the file if it needs no migration, repair or merge with its backup.

        Only a small file is checked for damage, so that a large one does not slow the launch.
        """
        has_log = any(Path(f"{path}-{kind}").exists() for kind in ("journal", "wal"))
        if has_log or not path.exists() or not has_rollback_journal(path):
            return None
        needs_no_backup = self.read_only or not self._wants_backup
        has_no_backup_to_match = needs_no_backup and not backup.backup_of(path).exists()
        with suppress(*FAILURES), ExitStack() as unless_ready:
            sql = connect(path, "mode=ro" if self.read_only else "mode=rw")
            unless_ready.callback(sql.close)
            is_current = schema.version_of(sql) == schema.VERSION
            if is_current and (has_no_backup_to_match or backup.is_in_step(sql, path)):
                if path.stat().st_size <= _LARGEST_CHECKED_AT_LAUNCH:
                    schema.check(sql)
                unless_ready.pop_all()
                return sql
        return None

    def _mend_and_open(self, path: Path) -> sqlite3.Connection:
        """Create, migrate or repair the file, then open it and merge it with its backup."""
        from apple2ui.records.file.restore import make_ready

        make_ready(path, self.notify)
        sql = connect(path, "mode=rw")
        self._merge_with_backup(sql, path)
        return sql

    def _settle_in(self, sql: sqlite3.Connection, path: Path) -> None:
        """Start to use the file, and follow up any changes that the user has made to it by hand.

        The backup is given the file's permissions, and a player who was renamed is given a new key.
        """
        self._file, self._opened = sql, path.stat()
        sql.execute("PRAGMA synchronous = EXTRA")  # which also syncs the journal's removal
        with suppress(OSError):
            if self._wants_backup:
                make_as_private(backup.backup_of(path), path)
        renamed = self._attempt(renamed_players)
        if renamed:
            query = "UPDATE OR IGNORE players SET key = ?, name = ? WHERE id = ?"
            self.write(lambda sql: sql.executemany(query, renamed))

    def _merge_with_backup(self, sql: sqlite3.Connection, path: Path) -> None:
        """Bring the file and its backup into step. If that fails, say so and do not try again."""
        from apple2ui.records.file.restore import catch_up

        try:
            if self._has_backup and (news := catch_up(sql, path)):
                self.notify(news)
        except (OSError, schema.NewerVersionError, *FAILURES) as error:
            self._has_backup = False
            self.notify(f"The backup of {path} is not being kept: {_in_words(error)}")

    def _ensure_stand_in(self) -> sqlite3.Connection:
        """Return the stand-in, making it on first use."""
        if self._stand_in:
            return self._stand_in
        if self.path and self._is_on_disk:
            self._stand_in = self._gather(self.path)
        if not self._stand_in:
            self._stand_in = empty_records()
        return self._stand_in

    def _gather(self, path: Path) -> sqlite3.Connection | None:
        """Copy what can be read of the file and its backup, and note or report any trouble."""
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

    def _report_unusable_rows(self, rows: int, table: str) -> None:
        """Tell the player, once for each table, that some of its rows cannot be used."""
        if rows and table not in self._reported_tables:
            self._reported_tables.add(table)
            self.notify(
                f"Passed over {counted(rows, 'row')} of the records' table {table}, "
                "for a value that cannot be used"
            )


def _prepare_for_writing(path: Path, *, private: bool) -> None:
    """Make the folder, keep it private if asked, and raise an error if the file is read-only."""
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
