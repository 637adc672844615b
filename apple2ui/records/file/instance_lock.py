"""Tells a running instance from a dead one, so that only one continues a saved game.

An instance holds a lock on an empty file of its own, and the system frees the lock however the
process ends.
"""

import os
from contextlib import ExitStack, suppress
from pathlib import Path


class InstanceLock:
    """This instance's lock, and a way to look for the others'."""

    def __init__(self, folder: Path | None) -> None:
        self.name = os.urandom(8).hex()
        self._folder = folder
        self._held: ExitStack | None = None

    def hold(self) -> None:
        """Take the lock, if it is not held yet and can be."""
        if self._folder and not self._held:
            with suppress(OSError):
                self._held = _lock(self._folder / f"running-{self.name}.lock")

    def release(self) -> None:
        if self._held:
            self._held.close()

    def is_running(self, name: str) -> bool:
        """Whether the instance of that name is. If it is not, its file is cleared away."""
        if name == self.name or not self._folder or not name.isalnum():
            return name == self.name
        try:
            _lock(self._folder / f"running-{name}.lock").close()
        except TimeoutError:
            return True
        except OSError:  # it may be another user's
            return os.path.exists(self._folder / f"running-{name}.lock")  # noqa: PTH110 - never raises
        return False


def _lock(path: Path) -> ExitStack:
    """Lock a file until the result is closed, which also removes it."""
    from filelock import FileLock

    lock, held = FileLock(path, timeout=0), ExitStack()
    lock.acquire()
    held.callback(_remove, path)
    held.callback(lock.release)
    return held


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
