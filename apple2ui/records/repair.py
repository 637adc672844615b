"""Sets a damaged file aside, and puts in its place all that could be rescued from it.

The file is copied and then overwritten, never renamed: Windows cannot rename a file that another
instance has open, and elsewhere that instance would go on saving to the wrong one.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from apple2ui.files import replacing
from apple2ui.records.opening import (
    FAILURES,
    aside,
    connect,
    copy_of,
    copy_pages,
    is_damage,
    repairs_beside,
)
from apple2ui.records.rescue import rescue


def repair(path: Path, repairs_seen: int, patience: float) -> str | None:
    """What to tell the player; None if another instance has done it meanwhile."""
    with _alone(path, patience):
        if (repairs := repairs_beside(path)) > repairs_seen:
            return None
        kept = aside(path, repairs + 1)
        for suffix in ("-wal", ""):
            _copy(Path(f"{path}{suffix}"), Path(f"{kept}{suffix}"))
        with closing(copy_of(path)) as damaged:
            rescued, tally = rescue(damaged)
        with closing(rescued):
            _overwrite(path, rescued, patience)
    return f"The records file was damaged, and is set aside as {kept}. {tally}"


@contextmanager
def _alone(path: Path, patience: float) -> Iterator[None]:
    lock_path = path.with_name("repair.lock")
    with closing(connect(lock_path, "mode=rwc", patience)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield
    with suppress(OSError):
        lock_path.unlink()


def _copy(source: Path, target: Path) -> None:
    if source.exists():
        with source.open("rb") as original, replacing(target) as copy:
            shutil.copyfileobj(original, copy)


def _overwrite(path: Path, rescued: sqlite3.Connection, patience: float) -> None:
    def through_sqlite() -> None:
        with closing(connect(path, "mode=rwc", patience)) as file:
            file.execute("PRAGMA writable_schema = ON")
            copy_pages(rescued, file, patience)

    try:
        through_sqlite()
    except FAILURES as error:
        # Either SQLite will not touch it, or its pages are of another size.
        if not is_damage(error) and "readonly" not in str(error):
            raise
        path.write_bytes(b"")
        through_sqlite()
