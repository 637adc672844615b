"""Stands in for `filelock` in a tab, which has its own folder and is told of the others'."""

from pathlib import Path
from typing import Self

held_elsewhere: set[str] = set()
"""The names, without their endings, of the files that other open tabs are using."""


class FileLock:
    """Free, unless another tab is using the file of that name."""

    def __init__(self, lock_file: Path, timeout: float) -> None:
        self.lock, self.lock_file = self, Path(lock_file)

    def acquire(self) -> Self:
        if self.lock_file.stem in held_elsewhere:
            raise TimeoutError
        return self

    def release(self, *_: object) -> None:
        """There is nothing to free."""

    __enter__, __exit__ = acquire, release
