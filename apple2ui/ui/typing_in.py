"""Lets the player enter a line of text, by typing it or by spelling it with a stick."""

from collections.abc import Callable

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import Box, Cell, Key
from apple2ui.machine.page import Page
from apple2ui.text import to_ascii
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.control import Control

LONGEST_ENTRY = 40
_STICK_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789"


class TypedLine:
    """Holds the characters typed so far, and draws them with a flashing cursor."""

    def __init__(self) -> None:
        self.text = ""

    def on_key(self, key: str) -> str | None:
        """Take a key, and return the line if RETURN has finished it.

        As on the Apple, the left arrow erases.
        """
        if key == Key.RETURN:
            line, self.text = self.text, ""
            return line.strip()
        if key in (Key.LEFT, Key.DELETE):
            self.text = self.text[:-1]
        elif key.isprintable() and len(self.text) < LONGEST_ENTRY:
            self.text += key
        return None

    def on_nudge(self, nudge: Nudge) -> None:
        """Spell as at an arcade: up and down turn the last letter, and right adds another."""
        if nudge.across < 0:
            self.on_key(Key.LEFT)
        elif nudge.across or not self.text:
            self.on_key("a" if self.text.strip() and self.text[-1] != " " else "A")
        else:
            rest, last = self.text[:-1], self.text[-1]
            place = _STICK_LETTERS.find(last.upper()) + (1 if nudge.down > 0 else -1)
            letter = _STICK_LETTERS[place % len(_STICK_LETTERS)]
            self.text = rest + (letter.lower() if rest and rest[-1] != " " else letter)

    def draw(self, page: Page, column: int, row: int, width: int) -> None:
        shown = to_ascii(self.text).upper()[-(width - 1) :]
        page.write(column, row, shown)
        page.write(column + len(shown), row, " ", Style.FLASH)
        page.focus = Cell(column + len(shown), row)


class Name(Control):
    """Lets a form take a line of text. RETURN begins and ends the typing.

    A and Z are letters during the typing. At other times they move the form's selection.
    """

    def __init__(self, label: str, get: Callable[[], str], put: Callable[[str], None]) -> None:
        self.label = label
        self._get, self._put = get, put
        self._entry = TypedLine()

    @property
    def spoken(self) -> str:
        return f"{self.label}: {self._entry.text if self.typing else self._get()}"

    def show(self, canvas: Canvas, box: Box) -> None:
        room = self.show_label(canvas, box)
        if not self.typing:
            canvas.write(room, canvas.fitted(self._get(), room.width), Align.RIGHT)
            return
        typed = f"{to_ascii(self._entry.text)}_"
        while canvas.width_of(typed) > room.width:
            typed = typed[1:]
        canvas.write(room, typed, Align.LEFT if canvas.glass.finger else Align.RIGHT, Color.YELLOW)

    def reset(self) -> None:
        self.typing = False

    def press(self) -> None:
        self.type(Key.RETURN)

    def spell(self, nudge: Nudge) -> None:
        self._entry.on_nudge(nudge)

    def type(self, key: str) -> None:
        if not self.typing or key == Key.ESC:
            self.typing = key == Key.RETURN
            self._entry = TypedLine()
        elif (name := self._entry.on_key(key)) is not None:
            self.typing = False
            if name:
                self._put(name)
