"""The rows of a form: sliders, choices, names and buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Button, Key
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.settings import Setting, Settings, Value
from apple2ui.text import to_ascii
from apple2ui.ui.commands import CONFIRM, Command, Commands
from apple2ui.ui.screen import OnClick
from apple2ui.ui.text import BRIGHT, fitted

LONGEST_ENTRY = 40

Clickable = Callable[[int, int, int, OnClick], None]
"""Takes a column, a row, a width and what a click there does."""

LABEL_COLUMN, VALUE_COLUMN = 4, 19
_TRACK = 36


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
        elif key.isprintable() and len(self.text) < LONGEST_ENTRY:
            self.text += key
        return None

    def draw(self, page: Page, column: int, row: int, width: int) -> None:
        shown = to_ascii(self.text).upper()[-(width - 1) :]
        page.write(column, row, shown)
        page.write(column + len(shown), row, " ", Style.FLASH)


class Control:
    """A row of a form."""

    label = ""
    about = ""
    typing = False
    """While it is, every key goes to `type`."""

    def draw(self, page: Page, row: int, selected: bool, clickable: Clickable) -> None:
        page.write(LABEL_COLUMN - 2, row, ">" if selected else "")
        style = Style.INVERSE if selected else Style.NORMAL
        page.write(LABEL_COLUMN - 1, row, f" {self.label} ", style)

    def reset(self) -> None:
        """Drop anything half done, since the selection has moved away."""

    def adjust(self, step: int) -> None:
        """Left is -1 and right is 1."""

    def commands(self) -> Commands:
        """What else it does while it is selected."""
        return {}

    def type(self, key: str) -> None:
        """Take a key as text."""


class Slider(Control):
    """A number in a range, on two rows: the label and value, then the track."""

    def __init__(
        self,
        label: str,
        allowed: Callable[[], range],
        get: Callable[[], int],
        put: Callable[[int], None],
    ) -> None:
        self.label = label
        self._allowed, self._get, self._put = allowed, get, put

    @property
    def allowed(self) -> range:
        return self._allowed()

    @property
    def value(self) -> int:
        return self._get()

    def draw(self, page: Page, row: int, selected: bool, clickable: Clickable) -> None:
        super().draw(page, row, selected, clickable)
        allowed, value = self.allowed, self.value
        page.write(LABEL_COLUMN + len(self.label) + 1, row, str(value))
        steps = len(allowed) - 1
        knob = round((value - allowed.start) * (_TRACK - 1) / steps)
        left = (COLUMNS - _TRACK) // 2
        page.write(left - 1, row + 1, f"<{'=' * knob:-<{_TRACK}}>")
        page.write(left + knob, row + 1, "+", Style.INVERSE)
        clickable(left - 1, row + 1, 1, lambda _: self.adjust(-1))
        clickable(left + _TRACK, row + 1, 1, lambda _: self.adjust(1))
        for place in range(_TRACK):
            there = allowed[round(place * steps / (_TRACK - 1))]
            clickable(left + place, row + 1, 1, partial(self._slide_to, there))

    def adjust(self, step: int) -> None:
        if self._get() + step in self._allowed():
            self._put(self._get() + step)

    def _slide_to(self, value: int, _: Button) -> None:
        self._put(value)


class Choice(Control, Generic[Value]):
    """One of several values, which go round. The left button goes on and the right goes back."""

    def __init__(
        self,
        label: str,
        options: Sequence[Value],
        get: Callable[[], Value],
        put: Callable[[Value], None],
        show: Callable[[Value], str] = lambda value: str(value).upper(),
    ) -> None:
        self.label = label
        self._options, self._get, self._put, self._show = options, get, put, show

    def draw(self, page: Page, row: int, selected: bool, clickable: Clickable) -> None:
        super().draw(page, row, selected, clickable)
        page.write(VALUE_COLUMN, row, self._show(self._get()))
        clickable(LABEL_COLUMN, row, COLUMNS - 2 * LABEL_COLUMN, self.click)

    def adjust(self, step: int) -> None:
        self._put(self._options[(self._options.index(self._get()) + step) % len(self._options)])

    def click(self, button: Button) -> None:
        self.adjust(-1 if button is Button.RIGHT else 1)

    def commands(self) -> Commands:
        return {CONFIRM: partial(self.adjust, 1)}


class Name(Control):
    """A line of text. RETURN begins and ends the typing, and only meanwhile are A and Z letters."""

    _WIDTH = COLUMNS - VALUE_COLUMN - 2

    def __init__(self, label: str, get: Callable[[], str], put: Callable[[str], None]) -> None:
        self.label = label
        self._get, self._put = get, put
        self._entry = Entry()

    def draw(self, page: Page, row: int, selected: bool, clickable: Clickable) -> None:
        super().draw(page, row, selected, clickable)
        if self.typing:
            self._entry.draw(page, VALUE_COLUMN, row, self._WIDTH)
        else:
            page.write(VALUE_COLUMN, row, fitted(self._get(), self._WIDTH))
        clickable(LABEL_COLUMN, row, COLUMNS - 2 * LABEL_COLUMN, lambda _: self.type(Key.RETURN))

    def reset(self) -> None:
        self.typing = False

    def commands(self) -> Commands:
        return {CONFIRM: partial(self.type, Key.RETURN)}

    def type(self, key: str) -> None:
        if not self.typing or key == Key.ESC:
            self.typing = key == Key.RETURN
            self._entry = Entry()
        elif (name := self._entry.on_key(key)) is not None:
            self.typing = False
            if name:
                self._put(name)


class Buttons(Control):
    """Buttons side by side, of which one is chosen."""

    _GAP = 3

    def __init__(self, actions: dict[str, Callable[[], object]]) -> None:
        self._actions = actions
        self.labels = list(actions)
        self.chosen = 0

    def draw(self, page: Page, row: int, selected: bool, clickable: Clickable) -> None:
        width = sum(len(label) + 4 + self._GAP for label in self._actions) - self._GAP
        column = (COLUMNS - width) // 2
        for index, label in enumerate(self._actions):
            if selected and index == self.chosen:
                page.write(column, row, f"> {label} <", Style.INVERSE)
            else:
                page.write(column, row, f"[ {label} ]")
            clickable(column, row, len(label) + 4, partial(self._click, label))
            column += len(label) + 4 + self._GAP

    def reset(self) -> None:
        self.chosen = 0

    def adjust(self, step: int) -> None:
        self.chosen = min(max(self.chosen + step, 0), len(self._actions) - 1)

    def commands(self) -> Commands:
        return {CONFIRM: self._actions[self.labels[self.chosen]]}

    def _click(self, label: str, _: Button) -> None:
        self._actions[label]()


class MenuItem(Control):
    """A line that does something, and has a key of its own."""

    def __init__(self, command: Command, label: str, action: Callable[[], object]) -> None:
        self.command, self.label, self.action = command, label, action

    def draw(self, page: Page, row: int, selected: bool, clickable: Clickable) -> None:
        page.write(LABEL_COLUMN - 2, row, ">" if selected else "")
        page.write(LABEL_COLUMN, row, "".join(self.command.keys), color=BRIGHT)
        style = Style.INVERSE if selected else Style.NORMAL
        page.write(LABEL_COLUMN + 2, row, f" {self.label} ", style)
        clickable(LABEL_COLUMN, row, COLUMNS - 2 * LABEL_COLUMN, lambda _: self.action())

    def commands(self) -> Commands:
        return {CONFIRM: self.action}


def control_for(settings: Settings, setting: Setting[Any], *, sliders: bool = True) -> Control:
    """The kind of row that suits the setting's values. A slider takes two rows."""
    label, values = setting.label, setting.values
    get, put = partial(settings.__getitem__, setting), partial(settings.change, setting)
    control: Control
    if sliders and isinstance(values, range):
        control = Slider(label, lambda: values, get, put)
    else:
        control = Choice(label, values, get, put, setting.spell)
    control.about = setting.about
    return control
