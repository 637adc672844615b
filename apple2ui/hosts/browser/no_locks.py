"""Stands in for `filelock` in a tab, whose folder no other instance can reach."""

from typing import Self


class FileLock:
    """Always free."""

    def __init__(self, lock_file: object, timeout: float) -> None:
        self.lock, self.lock_file = self, str(lock_file)

    def acquire(self) -> Self:
        return self

    def release(self, *_: object) -> None:
        """There is nothing to free."""

    __enter__, __exit__ = acquire, release
