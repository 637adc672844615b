"""Declares what the host asks of the page's JavaScript."""

from typing import Protocol


class WebPage(Protocol):
    """Describes the object `page` in `site/main.js`. Structured values are passed as JSON."""

    has_shaders: bool
    can_share: bool
    can_fill_screen: bool
    wants_stillness: bool
    """Whether the player has asked their system for less motion."""
    has_command_key: bool
    """Whether Cmd copies and pastes, and not Ctrl."""
    is_on_home_screen: bool
    home_screen_is_apart: bool
    """Whether a copy on the home screen has records of its own, as on an iPhone."""
    keeps_records: bool
    """False from when the browser refuses a write, until it takes one."""

    def now(self) -> float:
        """Return the time in seconds, by the clock that stamps the page's events."""

    def look(self, look: str) -> None:
        """Take the palette, the place and the passes with which to show dots from now on."""

    def show(self, dots: bytes) -> None: ...

    def border(self, border: str) -> None:
        """Show the notice and the buttons, and the phone's keyboard if it is wanted."""

    def play(self, samples: bytes, rate: int) -> None: ...

    def fill_screen(self, fills: bool) -> None: ...

    def copy(self, text: str) -> None: ...

    def share(self, link: str) -> None:
        """Open the phone's sheet of apps to send a link with."""

    def vibrate(self) -> None: ...

    def choose_files(self) -> None:
        """Ask the player for files, which come back as a drop."""

    def ask(self, question: str) -> str: ...

    def download(self, name: str, data: bytes) -> None: ...

    def store(self, name: str, data: bytes | None) -> None:
        """Keep one of the records' files for later visits, or with None forget it."""

    def wake_in(self, seconds: float | None) -> None:
        """Ask for a `wake`, in place of any earlier request."""
