"""The rows of a form: sliders, choices, names and buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Button, Key
from apple2ui.machine.page import COLUMNS
from apple2ui.settings import Setting, Settings, Value
from apple2ui.text import to_ascii
from apple2ui.ui.canvas import EVERY_COLUMN, Canvas
from apple2ui.ui.commands import CONFIRM, Command, Commands
from apple2ui.ui.screen import OnClick
from apple2ui.ui.text import BRIGHT, Surface, fitted

LONGEST_ENTRY = 40

Clickable = Callable[[int, int, int, OnClick], None]
"""Takes a column, a row, a width and what a click there does."""

VALUE_COLUMN = 19
_WIDEST_GAP = 3
_WIDE_ROW = 30  # in a narrower one, the value lies against the right edge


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

    def draw(self, page: Surface, column: int, row: int, width: int) -> None:
        shown = to_ascii(self.text).upper()[-(width - 1) :]
        page.write(column, row, shown)
        page.write(column + len(shown), row, " ", Style.FLASH)


class Control:
    """A row of a form."""

    label = ""
    about = ""
    """A line that says more, for the form to show while this is selected."""
    columns = range(2, COLUMNS - 2)
    command: Command | None = None
    """Its own key, which presses it wherever the selection is."""
    typing = False
    """While it is, every key goes to `type`."""

    def draw(self, canvas: Canvas, row: int, selected: bool, clickable: Clickable) -> None:
        left = self.columns.start
        canvas.write(left, row, ">" if selected and not canvas.bitmap else "")
        if self.command and self.command.keys:
            canvas.write(left + 1, row, f" {self.command.key_name}", color=BRIGHT)
            left += 2
        canvas.write(left + 1, row, f" {self.label} ", Style.INVERSE if selected else Style.NORMAL)

    def press(self) -> None:
        """Do what RETURN does to it."""

    def reset(self) -> None:
        """Drop anything half done, since the selection has moved away."""

    def adjust(self, step: int) -> None:
        """Left is -1 and right is 1."""

    def commands(self) -> Commands:
        """What it does while it is selected."""
        return {CONFIRM: self.press}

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

    def draw(self, canvas: Canvas, row: int, selected: bool, clickable: Clickable) -> None:
        super().draw(canvas, row, selected, clickable)
        allowed, track = self._allowed(), self.columns
        canvas.write(track.start + len(self.label) + 3, row, str(self._get()))
        steps = len(allowed) - 1
        canvas.track(track, row + 1, (self._get() - allowed.start) / steps)
        clickable(track.start - 1, row + 1, 1, lambda _: self.adjust(-1))
        clickable(track.stop, row + 1, 1, lambda _: self.adjust(1))
        for place, column in enumerate(track):
            there = allowed[round(place * steps / (len(track) - 1))]
            clickable(column, row + 1, 1, partial(self._slide_to, there))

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

    def draw(self, canvas: Canvas, row: int, selected: bool, clickable: Clickable) -> None:
        super().draw(canvas, row, selected, clickable)
        left, right = self.columns.start, self.columns.stop
        if right - left < _WIDE_ROW:
            text = self.shown_value(right - left - len(self.label) - 5)
            canvas.write(right - len(text), row, text)
        else:
            text = self.shown_value(right - VALUE_COLUMN - 1)
            canvas.write(VALUE_COLUMN - 2, row, f"< {text} >" if selected else f"  {text}")
        clickable(left, row, right - left, self.click)

    def shown_value(self, room: int) -> str:
        return self._show(self._get())

    def adjust(self, step: int) -> None:
        self._put(self._options[(self._options.index(self._get()) + step) % len(self._options)])

    def click(self, button: Button) -> None:
        if button is Button.RIGHT:
            self.adjust(-1)
        else:
            self.press()

    def press(self) -> None:
        self.adjust(1)


class Name(Control):
    """A line of text. RETURN begins and ends the typing, and only meanwhile are A and Z letters."""

    _WIDTH = COLUMNS - VALUE_COLUMN - 2

    def __init__(self, label: str, get: Callable[[], str], put: Callable[[str], None]) -> None:
        self.label = label
        self._get, self._put = get, put
        self._entry = Entry()

    def draw(self, canvas: Canvas, row: int, selected: bool, clickable: Clickable) -> None:
        super().draw(canvas, row, selected, clickable)
        if self.typing:
            self._entry.draw(canvas, VALUE_COLUMN, row, self._WIDTH)
        else:
            canvas.write(VALUE_COLUMN, row, fitted(self._get(), self._WIDTH))
        clickable(self.columns.start, row, len(self.columns), lambda _: self.press())

    def reset(self) -> None:
        self.typing = False

    def press(self) -> None:
        self.type(Key.RETURN)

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

    columns = EVERY_COLUMN

    def __init__(self, actions: dict[str, Callable[[], object]]) -> None:
        self._actions = actions
        self.labels = list(actions)
        self.chosen = 0

    def draw(self, canvas: Canvas, row: int, selected: bool, clickable: Clickable) -> None:
        spare = len(self.columns) - sum(len(label) + 4 for label in self.labels)
        gap = min(spare // len(self.labels), _WIDEST_GAP)
        column = self.columns.start + (spare - gap * (len(self.labels) - 1)) // 2
        for index, label in enumerate(self.labels):
            canvas.button(column, row, label, chosen=selected and index == self.chosen)
            clickable(column, row, len(label) + 4, partial(self._click, index))
            column += len(label) + 4 + gap

    def reset(self) -> None:
        self.chosen = 0

    def adjust(self, step: int) -> None:
        self.chosen = min(max(self.chosen + step, 0), len(self._actions) - 1)

    def press(self) -> None:
        self._actions[self.labels[self.chosen]]()

    def _click(self, index: int, _: Button) -> None:
        self._actions[self.labels[index]]()


class MenuItem(Control):
    """A line that does something. It may have a key of its own."""

    def __init__(self, command: Command | None, label: str, action: Callable[[], object]) -> None:
        self.command, self.label, self._action = command, label, action

    def draw(self, canvas: Canvas, row: int, selected: bool, clickable: Clickable) -> None:
        super().draw(canvas, row, selected, clickable)
        clickable(self.columns.start, row, len(self.columns), lambda _: self.press())

    def press(self) -> None:
        self._action()


class Tabs(Control):
    """The names of a screen's pages, side by side, with the one that is open lit."""

    def __init__(self, names: Sequence[str], turn_to: Callable[[int], None]) -> None:
        self._names, self._turn_to = names, turn_to
        self.open = 0

    def draw(self, canvas: Canvas, row: int, selected: bool, clickable: Clickable) -> None:
        column = (COLUMNS - sum(len(name) + 2 for name in self._names)) // 2
        if selected:
            canvas.write(column - 1, row, "<".ljust(COLUMNS - 2 * column + 1) + ">")
        for index, name in enumerate(self._names):
            style = Style.INVERSE if index == self.open else Style.NORMAL
            canvas.write(column, row, f" {name} ", style, BRIGHT)
            clickable(column, row, len(name) + 2, partial(self._click, index))
            column += len(name) + 2

    def adjust(self, step: int) -> None:
        self.open = (self.open + step) % len(self._names)
        self._turn_to(self.open)

    def press(self) -> None:
        self.adjust(1)

    def _click(self, index: int, _: Button) -> None:
        self.adjust(index - self.open)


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
