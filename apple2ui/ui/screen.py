"""One screen of a program."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import Button, Cell, Key, Mouse, PadButton, Point, Signal
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.ui.clicks import Click
from apple2ui.ui.commands import ANY_KEY, Command, Commands
from apple2ui.ui.text import BRIGHT, QUIET

if TYPE_CHECKING:
    from apple2ui.ui.stack import ScreenStack

OnClick = Callable[[Button], object]


@dataclass(frozen=True)
class _Obeys:
    """A click that gives a command."""

    screen: "Screen"
    command: Command

    def __call__(self, _: Button) -> None:
        self.screen.obey(self.command)


class Screen:
    """A picture, and the commands that work while it is on top of the stack."""

    in_color: bool | None = None
    """Whether it deserves the colour monitor. With None, the screen beneath decides."""
    paints: bool | None = None
    """Whether its program has pictures. With None, the screen beneath decides."""
    uses_mouse = True
    needs_keyboard = False
    reads_digits = False
    """Whether the numeric keypad should give digits rather than arrows."""

    def __init__(self, stack: "ScreenStack") -> None:
        self.stack = stack
        self.machine = stack.machine
        self.hotspots: dict[Cell, OnClick] = {}
        """What a click on each cell does. Drawing fills it afresh."""
        self.names: dict[Command, str] = {}
        """What it calls its commands, for a controller's menu. Drawing adds to it."""

    @property
    def border(self) -> str:
        """Words to keep outside the screen."""
        return ""

    @property
    def reads_a_name(self) -> bool:
        """Whether one is being typed, which may be in any alphabet."""
        return False

    def draw(self, page: Page) -> None:
        """Draw the whole screen on a blank page."""

    def paint(self, bitmap: Bitmap) -> bool:
        """Paint the same screen in graphics, and say whether it has a picture."""
        return False

    def draw_status(self, page: Page) -> None:
        """The part of a game's screen that stays in view while it is paused."""

    def commands(self) -> Commands:
        return {}

    def settle(self) -> None:
        """Input is about to arrive: finish whatever it must not overtake."""

    def obey(self, command: Command) -> None:
        commands = self.commands()
        if action := commands.get(command) or commands.get(ANY_KEY):
            action()

    def take_paste(self, text: str) -> bool:
        """Whether the text was wanted here, as typing."""
        return False

    def on_key(self, key: str) -> None:
        """Only a screen that takes typing has any need to override this."""
        self.obey(self.command_for_key(key))

    def command_for_key(self, key: str) -> Command:
        bound = (command for command in self.commands() if key.upper() in command.keys)
        return next(bound, ANY_KEY)

    def command_at(self, cell: Cell | None) -> Command | None:
        """The one that a click there gives."""
        action = self.hotspots.get(cell) if cell else None
        return action.command if isinstance(action, _Obeys) else None

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed and mouse.cell in self.hotspots:
            self.hotspots[mouse.cell](mouse.button)

    def on_point(self, point: Point | None) -> bool:
        """The mouse moved. Say whether that changed the screen."""
        return False

    def on_nudge(self, nudge: Nudge) -> None:
        """The stick stands in for the arrows."""
        for step, keys in ((nudge.across, (Key.LEFT, Key.RIGHT)), (nudge.down, (Key.UP, Key.DOWN))):
            if step and self.stack.top is self:
                self.on_key(keys[step > 0])

    def command_for(self, button: PadButton) -> Command | None:
        return next((command for command in self.commands() if command.button is button), None)

    def scroll(self, notches: int) -> None:
        """The wheel turned; down is positive."""

    def on_signal(self, signal: Signal) -> None:
        """Something happened to the window."""

    def set_visible(self, visible: bool) -> None:
        """The screen has come to the top of the stack, or left it."""

    def on_close(self) -> None:
        """The screen has been taken off the stack."""

    def wake_at(self) -> float | None:
        """When `tick` should next be called."""
        return None

    def tick(self) -> None:
        """The time that this screen or its app asked for has come."""

    def close(self) -> None:
        """Leave the stack, with everything above."""
        self.stack.remove(self)

    @property
    def key_rows(self) -> range:
        """Where the screen lists its keys. A replay lists its own there instead."""
        return range(ROWS - 2, ROWS)

    def clickable(self, column: int, row: int, width: int, action: OnClick) -> None:
        self.hotspots.update({Cell(column + offset, row): action for offset in range(width)})

    def follow_click(self, click: Click) -> bool:
        """Act on a click that began and ended on buttons, and say whether it did."""
        began, ended = (point and point.cell for point in (click.began, click.ended))
        if began in self.hotspots and ended in self.hotspots:
            self.hotspots[ended](click.buttons[0])
            return True
        return False

    def obeys(self, command: Command) -> OnClick:
        return _Obeys(self, command)

    def make_clickable(self, row: int, line: str, words: Mapping[str, Command]) -> None:
        """Let clicks on some words of a centred line give commands."""
        for word, command in words.items():
            if word in line:
                column = line.center(COLUMNS).index(word)
                self.clickable(column, row, len(word), self.obeys(command))

    def draw_commands(self, page: Page, row: int, commands: Mapping[Command, str]) -> None:
        """A centred, clickable line of keys and their words. An idle command leaves a gap."""
        offered = self.commands()
        self.names |= commands
        texts = {command: f"{command.key_name}={word}" for command, word in commands.items()}
        width = sum(map(len, texts.values()))
        gap = min(3, (COLUMNS - width) // len(texts))
        column = (COLUMNS - width - gap * (len(texts) - 1)) // 2
        for command, text in texts.items():
            if command in offered or ANY_KEY in offered:
                page.write(column, row, text, color=QUIET)
                page.write(column, row, command.key_name, color=BRIGHT)
            self.clickable(column, row, len(text), self.obeys(command))
            column += len(text) + gap
