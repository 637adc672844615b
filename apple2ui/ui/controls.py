"""The parts that can be selected: sliders, choices, names, buttons and tiles."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import CELL, Box, Button, Cell, Key, Mouse, Point
from apple2ui.machine.page import Page
from apple2ui.settings import Setting, Settings, Value
from apple2ui.text import to_ascii
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.commands import CONFIRM, Command, Commands
from apple2ui.ui.layout import Part
from apple2ui.ui.screen import OnClick

LONGEST_ENTRY = 40
_WIDEST_GAP = 3 * CELL.x
_LETTER_COLORS = {Color.BLUE: Color.WHITE, Color.BLACK: Color.DARK_GREY}  # for frames, in text
_STICK_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789"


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


class Control(Part):
    """Something that a form can select."""

    label = ""
    about = ""
    """A line that says more, for the form to show while this is selected."""
    command: Command | None = None
    """Its own key, which presses it wherever the selection is."""
    typing = False
    """While it is, every key goes to `type`."""
    is_selected = False
    box = Box(0, 0, 0, 0)
    """Where it was last drawn."""
    follows_pointer = False
    """Whether the mouse selects it by passing over it."""

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.row_height

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.box = box
        if self.is_selected:
            canvas.page.focus = box.cell
        canvas.screen.clickable(box, self.click)
        self.show(canvas, box)

    def show(self, canvas: Canvas, box: Box) -> None:
        self.show_label(canvas, box)

    def show_label(self, canvas: Canvas, box: Box) -> Box:
        """Write its key and its label, show whether it is selected, and say what room is left."""
        label = self.write_label(canvas, box)
        if self.is_selected:
            canvas.select(box if canvas.bitmap else label)
        return box.cut(label.right - box.x + CELL.x)

    def write_label(self, canvas: Canvas, box: Box, color: Color = Color.WHITE) -> Box:
        """Write its key and its label, and say where the label went."""
        if self.command and self.command.keys:
            canvas.shortcut(box, self.command.key_name)
        return canvas.write(box.cut(self.indent(canvas)), self.label, color=color)

    def indent(self, canvas: Canvas) -> int:
        """The room that its key takes."""
        has_key = self.command and self.command.keys
        return canvas.key_width(self.command.key_name, "") if self.command and has_key else 0

    def click(self, mouse: Mouse) -> None:
        self.press()

    def press(self) -> None:
        """Do what RETURN does to it."""

    def reset(self) -> None:
        """Drop anything half done, since the selection has moved away."""

    def adjust(self, step: int) -> bool:
        """Left is -1 and right is 1. Say whether they are its own keys."""
        return False

    def commands(self) -> Commands:
        """What it does while it is selected."""
        return {CONFIRM: self.press}

    def type(self, key: str) -> None:
        """Take a key as text."""

    def spell(self, nudge: Nudge) -> None:
        """Take a push of the stick as text."""

    def scroll(self, notches: int) -> bool:
        """Say whether the wheel is its own."""
        return False

    def point_at(self, point: Point | None) -> bool:
        """Follow the mouse, and say whether that changed anything."""
        return False

    def drag(self, point: Point) -> bool:
        """Follow the mouse while its button is down, and say whether that changed anything."""
        return False


class Slider(Control):
    """A number in a range, on one line."""

    def __init__(
        self,
        label: str,
        allowed: Callable[[], range],
        get: Callable[[], int],
        put: Callable[[int], None],
    ) -> None:
        self.label = label
        self._allowed, self._get, self._put = allowed, get, put
        self._track = Box(0, 0, 0, 0)

    @property
    def _share(self) -> float:
        allowed = self._allowed()
        return (self._get() - allowed.start) / max(len(allowed) - 1, 1)

    def show(self, canvas: Canvas, box: Box) -> None:
        share, value = self._share, str(self._get())
        if not canvas.bitmap:
            figure = canvas.write(self.show_label(canvas, box), f"<{value:^4}>", Align.RIGHT)
            self._track = Box(0, 0, 0, 0)
            for step, half in ((-1, figure.cut(0, 3 * CELL.x)), (1, figure.cut(3 * CELL.x))):
                canvas.screen.clickable(half, partial(self._step, step))
        else:
            self.show_label(canvas, box)
            canvas.write(box, value, Align.RIGHT)
            start = canvas.width_of("DIFFICULTY") + 8
            self._track = box.cut(start, box.width - start - canvas.width_of("0000") - 12)
            canvas.meter(self._track, share, Color.LIGHT_BLUE)
            knob = self._track.cut(int(share * (self._track.width - 8)), 8)
            canvas.fill(Box(knob.x, box.y + 2, knob.width, box.height - 3), Color.YELLOW)

    def click(self, mouse: Mouse) -> None:
        if mouse.point and self._track.holds(mouse.point):
            self.drag(mouse.point)

    def drag(self, point: Point) -> bool:
        track, allowed, before = self._track, self._allowed(), self._get()
        if track.width:
            share = (point.x - track.x - CELL.x // 2) / (track.width - CELL.x)
            value = allowed[round(min(max(share, 0), 1) * (len(allowed) - 1))]
            if value != before:
                self._put(value)
        return self._get() != before

    def adjust(self, step: int) -> bool:
        allowed = self._allowed()
        if (value := min(max(self._get() + step, allowed[0]), allowed[-1])) != self._get():
            self._put(value)
        return True

    def _step(self, step: int, mouse: Mouse) -> None:
        self.adjust(step)


class WideSlider(Slider):
    """Heiss's slider, whose track of characters lies under its label."""

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(2)

    def show(self, canvas: Canvas, box: Box) -> None:
        if canvas.bitmap:
            super().show(canvas, box._replace(height=canvas.row_height))
            return
        line = canvas.line(box, 0)
        canvas.write(line.cut(CELL.x), ">" if self.is_selected else "")
        label = canvas.write(line.cut(2 * CELL.x), f" {self.label} ")
        canvas.write(line.cut(label.right - box.x), str(self._get()))
        line, cells = canvas.line(box, 1), box.width // CELL.x - 2
        knob, self._track = round(self._share * (cells - 1)), line.grown(-CELL.x, 0)
        canvas.write(line, f"<{'=' * knob + '+':-<{cells}}>")
        for lit in [self._track.cut(knob * CELL.x, CELL.x)] + [label] * self.is_selected:
            canvas.invert(lit)
        for step, start in ((-1, 0), (1, box.width - CELL.x)):
            canvas.screen.clickable(line.cut(start, CELL.x), partial(self._step, step))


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

    def show(self, canvas: Canvas, box: Box) -> None:
        room = self.show_label(canvas, box)
        value = canvas.fitted(self._show(self._get()), room.width)
        has_arrows = self.is_selected and canvas.width_of(f"< {value} >") <= room.width
        canvas.write(room, f"< {value} >" if has_arrows else value, Align.RIGHT)

    def adjust(self, step: int) -> bool:
        self._put(self._options[(self._options.index(self._get()) + step) % len(self._options)])
        return True

    def click(self, mouse: Mouse) -> None:
        if mouse.button is Button.RIGHT:
            self.adjust(-1)
        else:
            self.press()

    def press(self) -> None:
        self.adjust(1)


class Name(Control):
    """A line of text. RETURN begins and ends the typing, and only meanwhile are A and Z letters."""

    def __init__(self, label: str, get: Callable[[], str], put: Callable[[str], None]) -> None:
        self.label = label
        self._get, self._put = get, put
        self._entry = Entry()

    def show(self, canvas: Canvas, box: Box) -> None:
        room = self.show_label(canvas, box)
        if not self.typing:
            canvas.write(room, canvas.fitted(self._get(), room.width), Align.RIGHT)
            return
        typed = f"{to_ascii(self._entry.text)}_"
        while canvas.width_of(typed) > room.width:
            typed = typed[1:]
        canvas.write(room, typed, Align.RIGHT, Color.YELLOW)

    def reset(self) -> None:
        self.typing = False

    def press(self) -> None:
        self.type(Key.RETURN)

    def spell(self, nudge: Nudge) -> None:
        self._entry.on_nudge(nudge)

    def type(self, key: str) -> None:
        if not self.typing or key == Key.ESC:
            self.typing = key == Key.RETURN
            self._entry = Entry()
        elif (name := self._entry.on_key(key)) is not None:
            self.typing = False
            if name:
                self._put(name)


class Item(Control):
    """A line that does something. It may have a key of its own."""

    follows_pointer = True

    def __init__(
        self,
        command: Command | None,
        label: str,
        action: Callable[[], object],
        about: str = "",
    ) -> None:
        self.command, self.label, self.about = command, label, about
        self._action = action

    def press(self) -> None:
        self._action()


class Tile(Item):
    """An item in a frame of some colour, with its label in the middle, between two other parts."""

    align = Align.CENTRE

    def __init__(
        self,
        command: Command | None,
        label: str,
        action: Callable[[], object],
        about: str = "",
        *,
        color: Color = Color.BLUE,
        above: Part | None = None,
        below: Part | None = None,
        mark: str = "",
    ) -> None:
        super().__init__(command, label, action, about)
        self.color, self.above, self.below, self.mark = color, above, below, mark

    def width(self, canvas: Canvas) -> int:
        words = self.indent(canvas) + canvas.width_of(self.label + self.mark)
        return words + (10 * canvas.padding or CELL.x)

    def height(self, canvas: Canvas, width: int) -> int:
        others = (part.height(canvas, width) for part in (self.above, self.below) if part)
        return sum(height + canvas.padding for height in others if height) + self._line(canvas)

    def show(self, canvas: Canvas, box: Box) -> None:
        top = box.y
        if self.above and (height := self.above.height(canvas, box.width)):
            self.above.draw(canvas, Box(box.x, top + canvas.padding, box.width, height))
            top += height + canvas.padding
        line = Box(box.x, top, box.width, self._line(canvas))
        color = _LETTER_COLORS.get(self.color, self.color)
        inner = line.grown(-5 * canvas.padding, 0)
        width = self.indent(canvas) + canvas.width_of(self.label)
        words = self.write_label(canvas, canvas.placed(inner, width, self.align), color)
        canvas.write(line.cut(words.right - line.x + 2 * canvas.padding), self.mark, color=color)
        if self.is_selected and self.below:
            canvas.invert(words)
        elif self.is_selected:
            canvas.press_in(line, words)
        if not self.is_selected or line != box:
            canvas.frame(box, Color.WHITE if self.is_selected else self.color)
        if self.below:
            self.below.draw(
                canvas, Box(box.x, line.bottom, box.width, self.below.height(canvas, box.width))
            )

    def _line(self, canvas: Canvas) -> int:
        return canvas.height_of(1) + 2 * canvas.padding


class Buttons(Control):
    """Buttons side by side, of which one is chosen."""

    def __init__(self, actions: dict[str, Callable[[], object]]) -> None:
        self._actions = actions
        self.labels = list(actions)
        self.chosen = 0

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(1) + 2 * canvas.padding

    def show(self, canvas: Canvas, box: Box) -> None:
        widths = [canvas.width_of(label) + 4 * CELL.x for label in self.labels]
        gap = min((box.width - sum(widths)) // len(widths) // CELL.x * CELL.x, _WIDEST_GAP)
        rest = canvas.placed(box, sum(widths) + gap * (len(widths) - 1), Align.CENTRE)
        for index, (label, width) in enumerate(zip(self.labels, widths, strict=True)):
            place, is_chosen = rest.cut(0, width), self.is_selected and index == self.chosen
            brackets = "{}" if canvas.bitmap else "> {} <" if is_chosen else "[ {} ]"
            words = canvas.write(place, brackets.format(label), Align.CENTRE)
            if is_chosen:
                canvas.press_in(place, words)
            else:
                canvas.frame(place, Color.BLUE)
            canvas.screen.clickable(place, _ignoring_the_mouse(self._actions[label]))
            rest = rest.cut(width + gap)

    def click(self, mouse: Mouse) -> None:
        """Only the buttons themselves take one."""

    def reset(self) -> None:
        self.chosen = 0

    def adjust(self, step: int) -> bool:
        self.chosen = min(max(self.chosen + step, 0), len(self._actions) - 1)
        return True

    def press(self) -> None:
        self._actions[self.labels[self.chosen]]()


class Tabs(Control):
    """The names of a screen's pages, side by side, with the one that is open lit."""

    def __init__(self, names: Sequence[str], turn_to: Callable[[int], None]) -> None:
        self._names, self._turn_to = names, turn_to
        self.open = 0

    @property
    def name(self) -> str:
        return self._names[self.open]

    def show(self, canvas: Canvas, box: Box) -> None:
        widths = list(map(canvas.width_of, self._names))
        apart = min((box.width - sum(widths)) // max(len(widths) - 1, 1), 2 * CELL.x)
        apart -= apart % canvas.grain.x
        rest = canvas.placed(box, sum(widths) + apart * (len(widths) - 1), Align.CENTRE)
        for index, (name, width) in enumerate(zip(self._names, widths, strict=True)):
            words = canvas.write(rest.cut(0, width), name, color=Color.YELLOW)
            if index == self.open:
                canvas.invert(words, Color.YELLOW)
            turn = _ignoring_the_mouse(partial(self.adjust, index - self.open))
            canvas.screen.clickable(rest.cut(0, width).grown(apart // 2, 0), turn)
            rest = rest.cut(width + apart)

    def click(self, mouse: Mouse) -> None:
        """Only the names themselves take one."""

    def adjust(self, step: int) -> bool:
        self.open = (self.open + step) % len(self._names)
        self._turn_to(self.open)
        return True

    def press(self) -> None:
        self.adjust(1)


def control_for(
    settings: Settings, setting: Setting[Any], slider: type[Slider] = Slider
) -> Control:
    """The kind of control that suits the setting's values."""
    label, values = setting.label, setting.values
    get, put = partial(settings.__getitem__, setting), partial(settings.change, setting)
    control: Control
    if isinstance(values, range):
        control = slider(label, lambda: values, get, put)
    else:
        control = Choice(label, values, get, put, setting.spell)
    control.about = setting.about
    return control


def _ignoring_the_mouse(action: Callable[[], object]) -> OnClick:
    return lambda _: action()
