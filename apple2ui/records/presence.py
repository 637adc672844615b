"""Tells a running instance from a dead one, so that only one continues a saved game.

An instance holds a lock on an empty file of its own, and the system frees the lock however the
process ends. The lock is SQLite's, which behaves alike on every platform.
"""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

_DAY = 24 * 60 * 60


class Presence:
    """This instance's lock, and a way to look for the others'."""

    def __init__(self, folder: Path | None) -> None:
        self.name = os.urandom(8).hex()
        self._folder = folder
        self._lock: sqlite3.Connection | None = None

    def announce(self) -> None:
        if self._folder and not self._lock:
            with suppress(sqlite3.Error):
                self._lock = _lock(self._path(self.name))
            self._sweep(self._folder)

    def withdraw(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
            self._remove(self.name)

    def is_running(self, name: str) -> bool:
        """Also clears away the file of an instance that is not."""
        if name == self.name:
            return True
        if not name.isalnum() or not os.path.exists(self._path(name)):  # noqa: PTH110
            return False
        try:
            with closing(_lock(self._path(name))):
                pass
        except sqlite3.Error:
            return True
        self._remove(name)
        return False

    def _sweep(self, folder: Path) -> None:
        """Only old files: a new one may belong to an instance that is about to lock it."""
        with suppress(OSError):
            for path in folder.glob("running-*.lock"):
                if time.time() - path.stat().st_mtime > _DAY:
                    self.is_running(path.stem.removeprefix("running-"))

    def _path(self, name: str) -> Path:
        return (self._folder or Path()) / f"running-{name}.lock"

    def _remove(self, name: str) -> None:
        with suppress(OSError):
            self._path(name).unlink()


def _lock(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
