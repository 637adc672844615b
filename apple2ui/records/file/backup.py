"""The backup beside the records, which is refreshed when a run that changed them ends."""

import os
import sqlite3
import sys
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from apple2ui.records.file import schema
from apple2ui.records.file.connections import FAILURES, connect, copy_pages, is_damage, uri_of

_LARGEST_WAITED_FOR = 1024 * 1024  # bytes, which take some hundredths of a second
_PATIENCE_IN_BACKGROUND = 600.0
# SQLite's header, and in it: a 1 or a 2, a count of the writes to it, and `user_version`.
_HEADER_SIZE = 100
_WRITE_VERSION, _WRITES, _OUR_VERSION = slice(18, 19), slice(24, 28), slice(60, 64)
_CHECKSUM_SIZE = 4
_SOUND = 0x2144DF1C  # the CRC-32 of any bytes that end in their own
# Those that had ended for good when the backup was made, and so can never have changed.
_SETTLED_GAMES = """
    SELECT id FROM backup.games JOIN main.games USING (id, started, finish_order)
    EXCEPT SELECT game FROM backup.unfinished EXCEPT SELECT game FROM main.unfinished"""
_UNCHANGING = {
    "games": f"* FROM {{}}.games WHERE id IN ({_SETTLED_GAMES})",
    "boards": f"* FROM {{}}.boards WHERE game IN ({_SETTLED_GAMES})",
    "moves": f"* FROM {{}}.moves WHERE game IN ({_SETTLED_GAMES})",
    "players": "id, key, name FROM {}.players"
    f" WHERE id IN (SELECT player FROM backup.games WHERE id IN ({_SETTLED_GAMES}))",
}


def backup_of(path: Path) -> Path:
    return Path(f"{path}.backup")


def damage_note(path: Path) -> Path:
    """A file that tells the next run of damage that was found too late to tell the player."""
    return Path(f"{path}.suspect")


def damaged_copy(path: Path, number: int) -> Path:
    return Path(f"{path}.damaged-{number}")


def repairs_beside(path: Path) -> int:
    """How many damaged files have been set aside. It rises when any instance repairs the file."""
    return next(repairs for repairs in count() if not damaged_copy(path, repairs + 1).exists())


def check_before_opening(path: Path) -> None:
    """Look for the damage that would pass for a new file, a read-only one or a later version's."""
    header, was = _header(path), _sealed_header(backup_of(path))
    is_emptied = not header and backup_of(path).exists()
    is_unwritten = bool(was) and header[_WRITES] == was[_WRITES]
    if (
        is_emptied
        or header[_WRITE_VERSION] > b"\2"
        or (is_unwritten and header[_OUR_VERSION] != was[_OUR_VERSION])
        or damage_note(path).exists()
    ):
        raise schema.MisshapenError


@contextmanager
def alone_with(path: Path, patience: float) -> Iterator[None]:
    """Keep other instances from backing up or restoring the file meanwhile."""
    from filelock import FileLock

    with FileLock(f"{path}.lock", timeout=patience):
        yield


def refresh_promptly(path: Path, patience: float) -> None:
    """Refresh the backup now if that is quick, and otherwise in a process that outlives this."""
    with suppress(OSError):
        if path.stat().st_size <= _LARGEST_WAITED_FOR:
            refresh(path, patience)
        else:
            _refresh_in_background(path)


def refresh(path: Path, patience: float) -> None:
    """Copy the file, and let the copy replace the backup only if it proves to be sound."""
    draft = Path(f"{path}.draft")
    with suppress(OSError, schema.NewerVersionError), alone_with(path, patience):
        try:
            draft.unlink(missing_ok=True)
            draft.touch(path.stat().st_mode)
            _make_checked_copy(path, draft, patience)
            _seal(draft, _header(path))
            draft.replace(backup_of(path))
        except FAILURES as error:
            if is_damage(error):
                damage_note(path).touch()
        finally:
            draft.unlink(missing_ok=True)


def compare(records: sqlite3.Connection, path: Path) -> None:
    """Look for a finished game that differs from its copy in the backup of that file."""
    if not _is_comparable(backup_of(path)):
        return
    records.execute("ATTACH ? AS backup", (uri_of(backup_of(path), "mode=ro"),))
    try:
        for table, rows in _UNCHANGING.items():
            query = f"SELECT {rows.format('backup')} EXCEPT SELECT {rows.format('main')} LIMIT 1"
            if records.execute(query).fetchall():
                raise schema.MisshapenError(f"a row of {table} has changed on the disk")
    finally:
        records.execute("DETACH backup")


def _is_comparable(backup: Path) -> bool:
    """A backup that has itself changed must not overrule the records."""
    with suppress(OSError, schema.NewerVersionError, *FAILURES):
        if _checksum(backup) == _SOUND:
            with closing(connect(backup, "mode=ro", 0)) as sql:
                return schema.version_of(sql) == schema.VERSION
    return False


def _make_checked_copy(path: Path, draft: Path, patience: float) -> None:
    with closing(connect(draft, "mode=rw", 0)) as copy:
        with closing(connect(path, "mode=rw", patience)) as original:
            copy_pages(original, copy, patience)
        copy.execute("PRAGMA journal_mode = DELETE")  # so that reading it makes no side files
        if schema.checked_version(copy) != schema.VERSION:
            raise schema.MisshapenError("it has been emptied")
        schema.check_pages(copy)
        schema.check_types(copy)
        for table in ("settings", "players", "games", "boards"):
            deque(copy.execute(f"SELECT * FROM {table}"), maxlen=0)  # its text must decode
        compare(copy, path)


def _seal(draft: Path, header: bytes) -> None:
    """Append the original's header and a checksum. SQLite ignores what follows its last page."""
    with draft.open("ab") as file:
        file.write(header.ljust(_HEADER_SIZE, b"\0"))
        file.flush()
        file.write(_checksum(draft).to_bytes(_CHECKSUM_SIZE, "little"))


def _header(path: Path) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(_HEADER_SIZE)
    return b""


def _sealed_header(backup: Path) -> bytes:
    with suppress(OSError), backup.open("rb") as file:
        file.seek(-_HEADER_SIZE - _CHECKSUM_SIZE, os.SEEK_END)
        return file.read(_HEADER_SIZE)
    return b""


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(_LARGEST_WAITED_FOR):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _refresh_in_background(path: Path) -> None:
    import subprocess

    nothing = subprocess.DEVNULL  # a BBS waits until every holder of its line lets go
    subprocess.Popen(
        [sys.executable, "-m", __name__, os.fspath(path.absolute())],
        cwd=Path(__file__).parents[3],
        stdin=nothing,
        stdout=nothing,
        stderr=nothing,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


if __name__ == "__main__":
    refresh(Path(sys.argv[1]), _PATIENCE_IN_BACKGROUND)
