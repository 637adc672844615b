"""Holds what the launchers of all systems have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from apple2ui.errors import MinefieldError

ARGUMENTS = "-m apple2ui"


@dataclass(frozen=True)
class Installation:
    """Locates the copy of the program that a launcher starts."""

    python: Path
    folder: Path
    """The folder that holds the package. Python starts here, so that it finds this copy first."""


class Launcher(ABC):
    """Adds or removes our entry in one user's menu of applications."""

    def __init__(self, entry: Path, extras: Sequence[Path], folders: Sequence[Path] = ()) -> None:
        """Describe a launcher.

        `entry` holds the command. `folders` are the launcher's own, innermost first.
        """
        self._entry = entry
        self._files = (entry, *extras)
        self._folders = folders

    def add(self, installation: Installation) -> Sequence[Path]:
        """Write the launcher, and return the paths of its files."""
        if self._is_foreign():
            raise MinefieldError(f"{self._entry} is another program's; move it and try again")
        for file in self._files:
            file.parent.mkdir(parents=True, exist_ok=True)
        self._write(installation)
        return self._files

    def remove(self) -> Sequence[Path]:
        """Remove the launcher if it is ours, and return the paths of the files removed."""
        if self._is_foreign():
            return ()
        present = [file for file in self._files if file.exists()]
        for file in present:
            file.unlink()
        for folder in self._folders:
            # It stays if someone has put something else in it.
            with suppress(OSError):
                folder.rmdir()
        return present

    @abstractmethod
    def _write(self, installation: Installation) -> None:
        """Write the files, entry first, so that whatever a failure leaves is known to be ours."""

    def _is_foreign(self) -> bool:
        """Whether the entry is another program's of the same name: it does not run our package."""
        # A full disk leaves an empty file, which must not bar the next attempt.
        content = self._entry.read_bytes() if self._entry.exists() else b""
        ours = any(ARGUMENTS.encode(encoding) in content for encoding in ("ascii", "utf-16-le"))
        return bool(content) and not ours
