"""The SQLite file. Whatever goes wrong with it, play goes on and the player is told."""

import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from apple2ui.errors import MinefieldError
from apple2ui.records.opening import (
    FAILURES,
    copy_of,
    in_memory,
    is_busy,
    is_damage,
    open_to_write,
    repairs_beside,
)
from apple2ui.records.schema import (
    MisshapenError,
    NewerVersionError,
    check_results,
    migrate,
    misfits,
    pass_over_misfits,
)

FILE_NAME = "minefield.sqlite3"
PATIENT_SECONDS = 5.0
_HURRIED_SECONDS = 0.02
_TRIES = 3  # the first, one after another instance's repair, and one after this one's

Result = TypeVar("Result")
Change = Callable[[sqlite3.Connection], Result]


class Database:
    """The records. While the file cannot be written, a copy in memory stands in for it."""

    def __init__(self, folder: Path | None, notify: Callable[[str], None]) -> None:
        self.path = folder / FILE_NAME if folder else None
        self.notify = notify
        self.patience = PATIENT_SECONDS
        """How long a write may wait for another instance's."""
        self._warned = False
        self._is_newer = False
        self._backlog: dict[Hashable, Change[object]] = {}
        self._file: sqlite3.Connection | None = None
        self._stand_in: sqlite3.Connection | None = None
        self._repairs_seen = 0
        self._open(self.patience)
        self._pass_over_misfits()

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
        """One transaction; None if it failed. A hurried one does not wait for another writer.

        A change with a subject is kept until the file takes it, or a later one of that subject.
        """
        patience = _HURRIED_SECONDS if hurried else self.patience
        if not self._file:
            self._open(patience)
        self._backlog.pop(subject, None)

        def transaction(sql: sqlite3.Connection) -> tuple[Result]:
            sql.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
            with sql:
                sql.execute("BEGIN IMMEDIATE")
                for earlier in () if self._is_standing_in else self._backlog.values():
                    earlier(sql)
                return (change(sql),)

        done = self._attempt(transaction, hurried=hurried)
        if done and not self._is_standing_in:
            self._backlog.clear()
        elif subject is not None:
            self._backlog[subject] = change
        return done[0] if done else None

    def require_readable(self) -> None:
        """A report must not pass off records that cannot be read as no records."""
        if self._is_newer:
            raise MinefieldError("these records need a newer Minefield; upgrade it to read them")
        if self.path and self._is_standing_in:
            with suppress(FileNotFoundError, NotADirectoryError):
                self.path.open("rb").close()

    def verify(self) -> None:
        """Looks for damage to the results that reading them would not notice."""
        self._attempt(check_results)
        self._pass_over_misfits()

    def close(self) -> None:
        self._catch_up(hurried=False)
        for connection in filter(None, (self._file, self._stand_in)):
            connection.close()

    @property
    def _is_standing_in(self) -> bool:
        return bool(self.path and not self._file)

    def _query(self, work: Change[Result]) -> Result | None:
        self._catch_up(hurried=True)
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
                    if not (hurried and is_busy(error)):
                        self._warn(error)
                    break
                self._file.close()
                self._file = None
                self._stand_in = None
                self._open(self.patience, damaged=True)
        return None

    def _open(self, patience: float, *, damaged: bool = False) -> None:
        if not (path := self.path):
            return
        try:
            if not damaged:
                self._repairs_seen = repairs_beside(path)
                try:
                    self._file = open_to_write(path, patience)
                    return
                except FAILURES as error:
                    if not is_damage(error):
                        raise
            self._repair(path)
            self._file = open_to_write(path, patience)
        except NewerVersionError:
            self._warn("it is from a newer Minefield, and is left untouched")
            self.path, self._is_newer = None, True
        except (OSError, *FAILURES) as error:
            self._warn(getattr(error, "strerror", error))

    def _repair(self, path: Path) -> None:
        from apple2ui.records.repair import repair

        if notice := repair(path, self._repairs_seen, self.patience):
            self.notify(notice)
        self._repairs_seen = repairs_beside(path)

    def _in_memory(self) -> sqlite3.Connection:
        if not self._stand_in:
            try:
                self._stand_in = _usable_copy(self.path) if self.path else _empty()
            except NewerVersionError:
                self._stand_in, self._is_newer = _empty(), True
        return self._stand_in

    def _pass_over_misfits(self) -> None:
        if self._attempt(misfits):
            for game_id in self.write(pass_over_misfits) or []:
                self.notify(f"Saved game {game_id} is damaged, and is passed over")

    def _warn(self, reason: object) -> None:
        if not self._warned:
            self._warned = True
            self.notify(f"Records are not being saved to {self.path}: {reason}")


def _empty() -> sqlite3.Connection:
    connection = in_memory()
    migrate(connection)
    return connection


def _usable_copy(path: Path) -> sqlite3.Connection:
    copy = copy_of(path)
    try:
        migrate(copy)
        if copy.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise MisshapenError
    except NewerVersionError:
        copy.close()
        raise
    except FAILURES:
        from apple2ui.records.rescue import rescue

        with closing(copy):
            return rescue(copy)[0]
    return copy
