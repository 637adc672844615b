"""A line being typed."""

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Key
from apple2ui.machine.page import Page
from apple2ui.text import to_ascii

LONGEST = 40


class Entry:
    """The characters typed so far, and a flashing cursor."""

    def __init__(self) -> None:
        self._text = ""

    def on_key(self, key: str) -> str | None:
        """The finished line, when RETURN is pressed. As on the Apple, the left arrow erases."""
        if key == Key.RETURN:
            line, self._text = self._text, ""
            return line.strip()
        if key in (Key.LEFT, Key.DELETE):
            self._text = self._text[:-1]
        elif key.isprintable() and len(self._text) < LONGEST:
            self._text += key
        return None

    def draw(self, page: Page, column: int, row: int, width: int) -> None:
        shown = to_ascii(self._text).upper()[-(width - 1) :]
        page.write(column, row, shown)
        page.write(column + len(shown), row, " ", Style.FLASH)
