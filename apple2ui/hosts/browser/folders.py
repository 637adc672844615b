"""The folders in a tab's memory, which the page must hear of before the tab is closed."""

from collections.abc import Sequence
from pathlib import Path

from apple2ui.hosts.browser.page import Page

DOWNLOADS = Path("Downloads")
_HEADER = 100  # bytes, in which SQLite counts its changes


class Folders:
    """Files in `DOWNLOADS` go to the player. Those that are `kept` go to the browser's storage."""

    def __init__(self, page: Page, folder: Path, kept: Sequence[str]) -> None:
        """`kept` has patterns for names. Each file is a database, or else only ever grows."""
        self._page, self._folder, self._kept = page, folder, kept
        self._stored: dict[str, tuple[int, bytes]] = {}
        DOWNLOADS.mkdir(exist_ok=True)

    def hand_over_changes(self) -> None:
        for path in DOWNLOADS.iterdir():
            self._page.download(path.name, path.read_bytes())
            path.unlink()
        paths = (path for pattern in self._kept for path in self._folder.glob(pattern))
        present = {path.name: _version_of(path) for path in paths}
        for name in present.keys() | self._stored.keys():
            if present.get(name) != self._stored.get(name):
                data = (self._folder / name).read_bytes() if name in present else None
                self._page.store(name, data)
        self._stored = present


def _version_of(path: Path) -> tuple[int, bytes]:
    """A browser's clock is too coarse to tell two writes apart."""
    with path.open("rb") as file:
        return path.stat().st_size, file.read(_HEADER)
