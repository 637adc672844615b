"""These controls are pressed: items, tiles, rows of buttons and tabs."""

from collections.abc import Callable, Sequence
from functools import partial

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import CELL, Box, Mouse
from apple2ui.machine.speech import SpokenButton
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.commands import Command
from apple2ui.ui.control import Control
from apple2ui.ui.finger_canvas import FingerCanvas
from apple2ui.ui.layout import Part
from apple2ui.ui.screen import OnClick

_WIDEST_GAP = 3 * CELL.x
_LETTER_COLORS = {Color.BLUE: Color.WHITE, Color.BLACK: Color.DARK_GREY}  # for frames, in text


class Item(Control):
    """Shows a line that does something when it is pressed. It may have a key of its own."""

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
    """Shows an item in a coloured frame, perhaps with other parts above and below its label."""

    align = Align.CENTRE
    badge: Part | None = None
    """A small picture for its top right corner."""
    least_letters = 0
    """How many letters wide it must be, for the lines below its label."""
    is_a_choice = False
    """Whether a tap only selects it, so that a finger too must see that it is selected."""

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
        margins = 10 * canvas.padding if canvas.padding else CELL.x
        return max(words, self.least_letters * canvas.width_of("0")) + margins

    def height(self, canvas: Canvas, width: int) -> int:
        return max(self._contents_height(canvas, width), canvas.fingertip.y)

    def ample_height(self, canvas: Canvas, width: int) -> int:
        return self.height(canvas, width) + canvas.fingertip.y // 2

    def show(self, canvas: Canvas, box: Box) -> None:
        spare = box.height - self._contents_height(canvas, box.width)
        top = box.y + spare // 2 // canvas.grain.y * canvas.grain.y
        if self.above and (height := self.above.height(canvas, box.width)):
            self.above.draw(canvas, Box(box.x, top + canvas.padding, box.width, height))
            top += height + canvas.padding
        if self.badge:
            self.badge.draw(canvas, box.grown(-2 * canvas.grain.x, -canvas.padding))
        line = Box(box.x, top, box.width, self._line(canvas))
        color = _LETTER_COLORS.get(self.color, self.color)
        inner = line.grown(-5 * canvas.padding, 0)
        width = self.indent(canvas) + canvas.width_of(self.label)
        words = self.write_label(canvas, canvas.placed(inner, width, self.align), color)
        canvas.write(line.cut(words.right - line.x + 2 * canvas.padding), self.mark, color=color)
        is_lit = self.is_selected and (self.is_a_choice or canvas.shows_selection)
        is_plain = not (self.above or self.below)
        if is_lit and self.below:
            canvas.invert(words)
        elif is_lit:
            canvas.press_in(box if is_plain else line, words)
        if not (is_lit and is_plain):
            canvas.frame(box, Color.WHITE if is_lit else self.color)
        if self.below:
            self.below.draw(
                canvas, Box(box.x, line.bottom, box.width, self.below.height(canvas, box.width))
            )

    def _contents_height(self, canvas: Canvas, width: int) -> int:
        others = (part.height(canvas, width) for part in (self.above, self.below) if part)
        return sum(height + canvas.padding for height in others if height) + self._line(canvas)

    def _line(self, canvas: Canvas) -> int:
        return canvas.height_of(1) + 2 * canvas.padding


class Buttons(Control):
    """Shows buttons side by side, of which one is chosen."""

    def __init__(self, actions: dict[str, Callable[[], object]]) -> None:
        self._actions = actions
        self.labels = list(actions)
        self.chosen = 0

    @property
    def spoken(self) -> str:
        return f"{self.labels[self.chosen]}, button {self.chosen + 1} of {len(self.labels)}"

    def spoken_buttons(self) -> list[SpokenButton]:
        return [SpokenButton(*button) for button in self._actions.items()]

    def height(self, canvas: Canvas, width: int) -> int:
        return max(canvas.height_of(1) + 2 * canvas.padding, canvas.fingertip.y * 5 // 4)

    def show(self, canvas: Canvas, box: Box) -> None:
        for index, (label, place) in enumerate(
            zip(self.labels, self._places(canvas, box), strict=True)
        ):
            is_chosen = self.is_selected and index == self.chosen
            brackets = "{}" if canvas.bitmap else "> {} <" if is_chosen else "[ {} ]"
            words = canvas.write(place, brackets.format(label), Align.CENTRE)
            if is_chosen:
                canvas.press_in(place, words)
            else:
                canvas.frame(place, Color.BLUE)
            canvas.screen.clickable(place, _ignoring_the_mouse(self._actions[label]))

    def _places(self, canvas: Canvas, box: Box) -> list[Box]:
        if isinstance(canvas, FingerCanvas):
            return canvas.in_a_row(box, self.labels)
        widths = [canvas.width_of(label) + 4 * CELL.x for label in self.labels]
        gap = min((box.width - sum(widths)) // len(widths) // CELL.x * CELL.x, _WIDEST_GAP)
        row = canvas.placed(box, sum(widths) + gap * (len(widths) - 1), Align.CENTRE)
        return [row.cut(sum(widths[:n]) + gap * n, width) for n, width in enumerate(widths)]

    def click(self, mouse: Mouse) -> None:
        """Ignore a click between the buttons. Each button takes its own clicks."""

    def reset(self) -> None:
        self.chosen = 0

    def adjust(self, step: int) -> bool:
        self.chosen = min(max(self.chosen + step, 0), len(self._actions) - 1)
        return True

    def press(self) -> None:
        self._actions[self.labels[self.chosen]]()


class Tabs(Control):
    """Shows the names of a screen's pages side by side, and lights the one that is open."""

    def __init__(self, names: Sequence[str], turn_to: Callable[[int], None]) -> None:
        self._names, self._turn_to = names, turn_to
        self.open = 0

    @property
    def name(self) -> str:
        return self._names[self.open]

    @property
    def spoken(self) -> str:
        return f"{self.name}, page {self.open + 1} of {len(self._names)}"

    def spoken_buttons(self) -> list[SpokenButton]:
        return [
            SpokenButton(f"{name} page", partial(self.adjust, index - self.open))
            for index, name in enumerate(self._names)
        ]

    def show(self, canvas: Canvas, box: Box) -> None:
        if isinstance(canvas, FingerCanvas):
            for index, place in enumerate(canvas.in_a_row(box, self._names)):
                turn = _ignoring_the_mouse(partial(self.adjust, index - self.open))
                canvas.button(place, self._names[index], turn, is_lit=index == self.open)
            return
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
        """Ignore a click beside the names. Each name takes its own clicks."""

    def adjust(self, step: int) -> bool:
        self.open = (self.open + step) % len(self._names)
        self._turn_to(self.open)
        return True

    def press(self) -> None:
        self.adjust(1)


def _ignoring_the_mouse(action: Callable[[], object]) -> OnClick:
    return lambda _: action()
