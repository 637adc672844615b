"""`Program` is the interface between the machine and whatever runs on it."""

from collections.abc import Sequence
from pathlib import Path

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import Mouse, PadButton, Point, Signal
from apple2ui.machine.page import Page
from apple2ui.machine.speech import Description
from apple2ui.machine.touch import Drag, Press, ThumbKeys

Brought = str | Path | tuple[Path, ...]
"""A pasted text, a dropped file, or several."""


class Program:
    """The machine calls these methods for input and for drawing. By default they do nothing."""

    @property
    def reads_digits(self) -> bool:
        """Whether the numeric keypad should give digits rather than arrows."""
        return False

    @property
    def reads_a_name(self) -> bool:
        """Whether a name is being typed, so that a letter of any alphabet stays as it is."""
        return False

    @property
    def in_color(self) -> bool:
        """Whether it deserves the colour monitor when the player has not chosen one."""
        return False

    @property
    def paints(self) -> bool:
        """Whether any of its screens has a picture."""
        return False

    @property
    def has_shortcuts(self) -> bool:
        """Whether the `SHORTCUTS` lead anywhere."""
        return False

    @property
    def border(self) -> str:
        """Words for the host to keep outside the screen, while it has no notice to show."""
        return ""

    @property
    def takes_typing(self) -> bool:
        """Whether a phone should show its keyboard."""
        return False

    @property
    def thumb_keys(self) -> ThumbKeys:
        """The buttons that a finger needs beside the text page."""
        return ThumbKeys()

    @property
    def view(self) -> object:
        """Something that changes whenever what lies under a finger may have moved."""
        return None

    @property
    def steps_back(self) -> int:
        """At most how many times `go_back` can leave a screen. It is 0 if there is no way back."""
        return 0

    def has_use_for(self, key: str) -> bool:
        """Whether that key has a command of its own just now."""
        return False

    def draw(self, page: Page) -> None:
        """Draw the whole screen on a blank page."""

    def paint(self, bitmap: Bitmap) -> bool:
        """Paint the same screen on a blank graphics page, and say whether it has a picture."""
        return False

    def describe(self, page: Sequence[str] | None) -> Description:
        """Describe the screen as last drawn. `page` has its text, or is None for a picture."""
        return Description()

    def on_key(self, key: str) -> None:
        """Take a key, which is a `Key` or a printable character."""

    def on_mouse(self, mouse: Mouse) -> None:
        """A button went down or came up."""

    def on_point(self, point: Point | None) -> bool:
        """The mouse moved. Say whether that changed the screen."""
        return False

    def on_nudge(self, nudge: Nudge) -> None:
        """The joystick or the d-pad made a step."""

    def on_pad_button(self, button: PadButton) -> None:
        """A button of the joystick went down."""

    def on_wheel(self, lines: int) -> None:
        """The wheel turned; down is positive."""

    def on_touch(self, point: Point, press: Press) -> None:
        """A finger has lifted where it landed."""

    def on_rest(self, point: Point | None) -> None:
        """Show what a hold there will do when the finger lifts; with None, stop showing it."""

    def on_drag(self, drag: Drag) -> None:
        """A finger is sliding."""

    def on_pinch(self, point: Point, *, spreads: bool) -> None:
        """Two fingers have drawn apart around a point, or together."""

    def go_back(self) -> None:
        """A phone's own Back was pressed."""

    def on_signal(self, signal: Signal) -> None:
        """Something happened to the machine or its window."""

    def on_brought(self, brought: Brought) -> None:
        """A file was dropped on the window, or text was pasted."""

    def wake_at(self) -> float | None:
        """When `tick` should next be called. A time that has passed means there is work to do."""
        return None

    def tick(self) -> None:
        """The time asked for has come."""


def earliest(*times: float | None) -> float | None:
    """Return the earliest of the times that are not None, or None if there are none."""
    return min((time for time in times if time is not None), default=None)
