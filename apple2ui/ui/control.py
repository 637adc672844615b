"""Defines the base of the controls in `buttons`, `choosers`, `listing` and `typing_in`."""

from apple2ui.machine.colors import Color
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import CELL, Box, Mouse, Point
from apple2ui.machine.speech import SpokenButton
from apple2ui.machine.touch import Drag
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.commands import CONFIRM, Command, Commands
from apple2ui.ui.layout import Part


class Control(Part):
    """A control is a part that a form can select, and that the player can then work."""

    label = ""
    about = ""
    """A line that says more, for the form to show while this is selected."""
    command: Command | None = None
    """Its own key, which presses it wherever the selection is."""
    typing = False
    """Whether it is taking text. While it is, every key goes to `type`."""
    is_selected = False
    box = Box(0, 0, 0, 0)
    """Where it was last drawn."""
    follows_pointer = False
    """Whether the mouse selects it by passing over it."""

    @property
    def spoken(self) -> str:
        """What a screen reader says of it, when it is selected."""
        return self.label

    def spoken_buttons(self) -> list[SpokenButton]:
        return [SpokenButton(self.spoken, self.press)]

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.control_height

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
        canvas.underline(box)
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
        """Take the left (-1) or right (1) arrow, and say whether this control uses those keys."""
        return False

    def commands(self) -> Commands:
        """What it does while it is selected."""
        return {CONFIRM: self.press}

    def type(self, key: str) -> None:
        """Take a key as text."""

    def spell(self, nudge: Nudge) -> None:
        """Take a push of the stick as text."""

    def scroll(self, notches: int) -> bool:
        """Take a turn of the wheel, and say whether this control uses the wheel."""
        return False

    def point_at(self, point: Point | None) -> bool:
        """Follow the mouse, and say whether that changed anything."""
        return False

    def drag(self, point: Point) -> bool:
        """Follow the mouse while its button is down, and say whether that changed anything."""
        return False

    def slide(self, drag: Drag) -> bool:
        """Follow a finger that set out on it, and say whether the drag is its own."""
        return False


class About(Part):
    """Shows the selected control's `about` line, or the words in `otherwise` if it has none."""

    def __init__(self, selected: Control, otherwise: str = "", color: Color = Color.WHITE) -> None:
        self._selected, self._otherwise, self._color = selected, otherwise, color

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(1)

    def draw(self, canvas: Canvas, box: Box) -> None:
        # A tap on a button presses it at once, so to a finger none is ever the selected one.
        is_seen = canvas.shows_selection or not self._selected.follows_pointer
        words = (is_seen and self._selected.about) or self._otherwise
        canvas.write(
            canvas.line(box, 0), canvas.fitted(words, box.width), Align.CENTRE, self._color
        )
