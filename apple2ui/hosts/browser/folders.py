"""Passes changed files to the page, since a tab's folders live only in its memory."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from apple2ui.hosts.browser.page import WebPage

DOWNLOADS = Path("Downloads")
_HEADER = 100  # bytes, in which SQLite counts its changes


class Folders:
    """Sends files in `DOWNLOADS` to the player, and `kept` files to the browser's storage."""

    def __init__(self, page: WebPage, folder: Path, kept: Sequence[str]) -> None:
        """Watch the files in `folder` whose names match the patterns in `kept`.

        Each must be a database or else only ever grow, or a change might be missed. Whatever is in
        the folder now is taken to have come from the storage.
        """
        self._page, self._folder, self._kept = page, folder, kept
        for made in (folder, DOWNLOADS):
            made.mkdir(exist_ok=True)
        self._stored = self._versions()

    def hand_over_changes(self) -> set[str]:
        """Give the page whatever is new, and say which of the kept files have changed."""
        for path in DOWNLOADS.iterdir():
            self._page.download(path.name, path.read_bytes())
            path.unlink()
        before, self._stored = self._stored, self._versions()
        changed = {name for name, _ in before.items() ^ self._stored.items()}
        for name in changed:
            data = (self._folder / name).read_bytes() if name in self._stored else None
            self._page.store(name, data)
        return changed

    def _versions(self) -> dict[str, tuple[int, bytes]]:
        return {
            path.name: _version_of(path)
            for path in self._folder.iterdir()
            if any(fnmatchcase(path.name, pattern) for pattern in self._kept)
        }


def _version_of(path: Path) -> tuple[int, bytes]:
    """Return a file's size and header, by which a change is noticed.

    Its time would not do, since a browser's clock is too coarse to tell two writes apart.
    """
    with path.open("rb") as file:
        return path.stat().st_size, file.read(_HEADER)
