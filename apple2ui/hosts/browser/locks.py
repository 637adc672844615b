"""Stands in for `filelock` in a browser, where only one tab at a time has the records."""

from pathlib import Path
from typing import Self


class FileLock:
    """Imitates a lock, but is always free."""

    def __init__(self, lock_file: Path, timeout: float) -> None:
        self.lock, self.lock_file = self, Path(lock_file)

    def acquire(self) -> Self:
        return self

    def release(self, *_: object) -> None:
        """There is nothing to free."""

    __enter__, __exit__ = acquire, release
