"""A line being typed."""

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Key
from apple2ui.machine.page import Page
from apple2ui.text import to_ascii

LONGEST = 40


class Entry:
    """The characters typed so far, and a flashing cursor."""

    def __init__(self) -> None:
        self.text = ""

    def on_key(self, key: str) -> str | None:
        """The finished line, when RETURN is pressed. As on the Apple, the left arrow erases."""
        if key == Key.RETURN:
            line, self.text = self.text, ""
            return line.strip()
        if key in (Key.LEFT, Key.DELETE):
            self.text = self.text[:-1]
        elif key.isprintable() and len(self.text) < LONGEST:
            self.text += key
        return None

    def draw(self, page: Page, column: int, row: int, width: int) -> None:
        shown = to_ascii(self.text).upper()[-(width - 1) :]
        page.write(column, row, shown)
        page.write(column + len(shown), row, " ", Style.FLASH)
