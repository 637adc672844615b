"""Defines a program's input (keys, the mouse and signals) and places on the screen.

Places are measured in dots across and lines down. A cell of text is 14 dots by 8 lines.
"""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

_CELL_DOTS, _CELL_LINES = 14, 8


class Key(StrEnum):
    """A key is its ASCII character; these are the ones with names."""

    NULL = "\x00"
    PAGEUP = "\x02"  # the Apple has neither page key, so they arrive as Ctrl+B and Ctrl+F
    PAGEDOWN = "\x06"
    LEFT = "\x08"
    TAB = "\x09"
    DOWN = "\x0a"
    UP = "\x0b"
    RETURN = "\x0d"
    F2 = "\x0e"  # nor has it this, which arrives as Ctrl+N
    RIGHT = "\x15"
    ESC = "\x1b"
    SPACE = " "
    DELETE = "\x7f"


# What the numeric keypad means to a program that has no use for digits.
KEYPAD_KEYS = {
    "8": Key.UP,
    "2": Key.DOWN,
    "4": Key.LEFT,
    "6": Key.RIGHT,
    "9": Key.PAGEUP,
    "3": Key.PAGEDOWN,
    "5": Key.SPACE,
    "0": Key.SPACE,
}


class Button(Enum):
    """Names a button of the mouse."""

    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


class Cell(NamedTuple):
    """Locates a character on the text screen."""

    column: int
    row: int


class Point(NamedTuple):
    """Locates a place on the screen, in the picture's dots and lines."""

    x: int
    y: int

    @classmethod
    def of(cls, cell: Cell) -> "Point":
        """The middle of a cell."""
        return cls(
            cell.column * _CELL_DOTS + _CELL_DOTS // 2, cell.row * _CELL_LINES + _CELL_LINES // 2
        )

    @property
    def cell(self) -> Cell:
        return Cell(self.x // _CELL_DOTS, self.y // _CELL_LINES)


CELL = Point(_CELL_DOTS, _CELL_LINES)
"""The size of one cell of text, in dots and lines."""


class Box(NamedTuple):
    """Marks out a rectangle of the screen, in dots and lines."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def of_cells(cls, column: int, row: int, columns: int, rows: int = 1) -> "Box":
        return cls(column * CELL.x, row * CELL.y, columns * CELL.x, rows * CELL.y)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def cell(self) -> Cell:
        """The cell of text at the box's top left corner."""
        return Point(self.x, self.y).cell

    def holds(self, point: Point | None) -> bool:
        return bool(point and self.x <= point.x < self.right and self.y <= point.y < self.bottom)

    def within(self, other: "Box") -> "Box":
        """The part of this that lies in another. It may have no width, or no height."""
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(right - left, 0), max(bottom - top, 0))

    def cut(self, left: int, width: int | None = None) -> "Box":
        """Return the strip that starts `left` dots in, and is `width` wide or runs to the edge."""
        return self._replace(x=self.x + left, width=self.width - left if width is None else width)

    def grown(self, across: int, down: int) -> "Box":
        """Return the box with so much added on each side. Negative amounts shrink it."""
        return Box(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)


class Mouse(NamedTuple):
    """Reports that a mouse button has gone down or come up."""

    button: Button
    pressed: bool
    point: Point | None
    """None for a release outside the screen."""

    @property
    def cell(self) -> Cell | None:
        return self.point.cell if self.point else None


class PadButton(Enum):
    """Names the joystick's two buttons, and a controller's Start."""

    FIRST = 0
    SECOND = 1
    START = 2

    @property
    def cap(self) -> str:
        """What most pads have written on it."""
        return ("(A)", "(B)", "START")[self.value]


class Signal(Enum):
    """Names the things that can happen to the machine as a whole."""

    RESET = auto()
    PANEL = auto()
    DISK = auto()
    LAST_GAME = auto()
    MENU = auto()  # a finger's Menu button; or Start, on a screen with nothing to pause
    AWAY = auto()  # the window lost focus or was minimised
    RESIZE = auto()
    POWER_OFF = auto()


SHORTCUTS = {"F1": Signal.PANEL, "F3": Signal.DISK, "F4": Signal.LAST_GAME}
"""The keys that the Apple lacks, and that every host gives the same meaning."""
SHORTCUTS_LINE = "F1 Help   F3 Disk   F4 Last game"


class CtrlClick:
    """Makes Ctrl with the left button a right click, for a mouse or a trackpad that has none."""

    def __init__(self) -> None:
        self._left_means = Button.LEFT

    def button(self, button: Button, *, pressed: bool, ctrl: bool) -> Button:
        """Return the button that was meant. A release matches its press, even if Ctrl is up."""
        if button is Button.LEFT and pressed:
            self._left_means = Button.RIGHT if ctrl else Button.LEFT
        return self._left_means if button is Button.LEFT else button
