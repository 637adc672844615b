"""Runs the prompt at the foot of every screen, and reads the squares and sizes typed at it."""

import re
from collections.abc import Callable
from string import ascii_uppercase

from apple2ui.engine.grid import Grid, Square
from apple2ui.machine.keys import SHORTCUTS_LINE
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.catalog import CUSTOM_SIZES, custom_mines
from apple2ui.ui.commands import BACK, Commands
from apple2ui.ui.screen import Screen, ScreenStack
from apple2ui.ui.text import BRIGHT, QUIET
from apple2ui.ui.typing_in import TypedLine

PROMPT_ROW = 22


class TypingError(ValueError):
    """Refuses a typed line. The message is the reason, and fits on one line of the screen."""


def square_name(square: Square) -> str:
    return f"{ascii_uppercase[square.row]}{square.column + 1}"


def read_square(text: str, grid: Grid) -> Square:
    found = re.fullmatch(r"([A-Z])[ ,]*([0-9]+)|([0-9]+)[ ,]*([A-Z])", text.strip().upper())
    if not found:
        raise TypingError("TYPE A ROW AND A COLUMN, SUCH AS B3")
    square = Square(int(found[2] or found[3]) - 1, ascii_uppercase.index(found[1] or found[4]))
    if square.row >= grid.height:
        raise TypingError(f"THE ROWS GO FROM A TO {ascii_uppercase[grid.height - 1]}")
    if not 0 <= square.column < grid.width:
        raise TypingError(f"THE COLUMNS GO FROM 1 TO {grid.width}")
    return square


def read_size(text: str) -> tuple[int, int, int]:
    """Read the columns, rows and mines from a typed line."""
    found = re.fullmatch(r"([0-9]+)[ ,X]+([0-9]+)[ ,]+([0-9]+)", text.strip().upper())
    if not found:
        raise TypingError("TYPE THREE NUMBERS, SUCH AS 20 12 40")
    width, height, mines = map(int, found.groups())
    _check("COLUMNS", width, CUSTOM_SIZES.widths)
    _check("ROWS", height, CUSTOM_SIZES.heights)
    _check("BOMBS", mines, custom_mines(width, height))
    return width, height, mines


def _check(what: str, value: int, allowed: range) -> None:
    if value not in allowed:
        raise TypingError(f"{what} MUST BE FROM {allowed[0]} TO {allowed[-1]}")


class Prompt:
    """Collects a typed line and hands it to `obey`. If that refuses it, the reason is shown."""

    def __init__(self, obey: Callable[[str], None]) -> None:
        self._obey = obey
        self._entry = TypedLine()
        self._reason = ""

    @property
    def text(self) -> str:
        return self._entry.text

    @property
    def has_refused(self) -> bool:
        return bool(self._reason)

    def on_key(self, key: str) -> None:
        if (line := self._entry.on_key(key)) is not None:
            self._reason = ""
            try:
                self._obey(line)
            except TypingError as error:
                self._reason = str(error)

    def draw(self, page: Page, label: str, keys: str, message: str = "") -> None:
        page.centre(PROMPT_ROW - 1, self._reason or message, color=BRIGHT)
        page.write(0, PROMPT_ROW, f"{label}>")
        self._entry.draw(page, len(label) + 2, PROMPT_ROW, COLUMNS - len(label) - 2)
        page.centre(PROMPT_ROW + 1, keys, color=QUIET)


class TypedQuestion(Screen):
    """Shows a page of text with a prompt under it."""

    reads_digits = True
    uses_mouse = False
    needs_keyboard = True

    def __init__(
        self,
        stack: ScreenStack,
        draw_page: Callable[[Page], None],
        label: str,
        keys: str,
        obey: Callable[[str], None],
        escape: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(stack)
        self._escape = escape
        self._draw_page, self._label, self._keys = draw_page, label, keys
        self._prompt = Prompt(obey)

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def draw(self, page: Page) -> None:
        self._draw_page(page)
        self._prompt.draw(page, self._label, self._keys)

    def commands(self) -> Commands:
        return {BACK: self._escape} if self._escape else {}

    def on_key(self, key: str) -> None:
        if key in BACK.keys:
            super().on_key(key)
        else:
            self._prompt.on_key(key)


class NameQuestion(TypedQuestion):
    """Asks who is playing."""

    @property
    def reads_a_name(self) -> bool:
        return True
