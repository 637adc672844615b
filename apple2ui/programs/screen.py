"""One screen of a program, and the way to put one program in front of another."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from apple2ui.machine.keys import Button, Cell, Key, Mouse, Signal
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.program import Program
from apple2ui.programs.context import Context
from apple2ui.programs.widgets.text import BRIGHT, QUIET


class Screen(Program):
    def __init__(self, context: Context) -> None:
        self.context = context
        self.machine = context.machine
        self.hotspots: dict[Cell, Callable[[Button], None]] = {}
        """What a click on each cell does. Drawing fills it afresh."""

    def set_visible(self, visible: bool) -> None:
        """The screen has come into view, or gone out of it."""

    def draw_status(self, page: Page) -> None:
        """The part of a game's screen that stays in view while it is paused."""

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed and mouse.cell in self.hotspots:
            self.hotspots[mouse.cell](mouse.button)

    @property
    def key_rows(self) -> range:
        """Where the screen lists its keys. A replay lists its own there instead."""
        return range(ROWS - 2, ROWS)

    def clickable(
        self, column: int, row: int, width: int, action: Callable[[Button], None]
    ) -> None:
        self.hotspots.update({Cell(column + offset, row): action for offset in range(width)})

    def draw_commands(self, page: Page, row: int, commands: Sequence[tuple[str, str]]) -> None:
        """A centred line of keys and what they do. A click on one presses its key."""
        names = [Key(key).name if key in tuple(Key) else key for key, _ in commands]
        texts = [f"{name}={label}" for name, (_, label) in zip(names, commands, strict=True)]
        width = sum(map(len, texts))
        gap = min(3, (COLUMNS - width) // len(texts))
        column = (COLUMNS - width - gap * (len(texts) - 1)) // 2
        for name, text, (key, _) in zip(names, texts, commands, strict=True):
            page.write(column, row, text, color=QUIET)
            page.write(column, row, name, color=BRIGHT)
            self.clickable(column, row, len(text), self.presses(key))
            column += len(text) + gap

    def presses(self, key: str) -> Callable[[Button], None]:
        return lambda _: self.on_key(key)


class Relay(Program, ABC):
    """Passes everything on to the program in front."""

    @property
    @abstractmethod
    def front(self) -> Program: ...

    @property
    def reads_digits(self) -> bool:
        return self.front.reads_digits

    def draw(self, page: Page) -> None:
        if isinstance(self.front, Screen):
            self.front.hotspots.clear()
        self.front.draw(page)

    def on_key(self, key: str) -> None:
        self.front.on_key(key)

    def on_mouse(self, mouse: Mouse) -> None:
        self.front.on_mouse(mouse)

    def on_signal(self, signal: Signal) -> None:
        self.front.on_signal(signal)

    def wake_at(self) -> float | None:
        return self.front.wake_at()

    def tick(self) -> None:
        self.front.tick()
