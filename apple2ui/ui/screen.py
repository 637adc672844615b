"""Defines screens, the programs (apps) that they belong to, and the stack that holds both.

A screen is drawn as text by `draw`, or painted as a picture by `paint`. The "border" is the host's
space outside the emulated screen. A "slice" is one short step of slow work.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.computer import Machine
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import Box, Button, Key, Mouse, PadButton, Point, Signal
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.machine.speech import Description, SpokenButton
from apple2ui.machine.touch import Drag, Press, ThumbKey
from apple2ui.ui.clicks import Click, Strays
from apple2ui.ui.commands import ANY_KEY, Caption, Command, Commands, name_of
from apple2ui.ui.text import BRIGHT, QUIET
from apple2ui.ui.thumb_pad import arrow_pad
from apple2ui.ui.transcript import Transcript, words_of_page
from apple2ui.ui.work import Work

OnClick = Callable[[Mouse], object]


@dataclass(frozen=True)
class _CommandButton:
    """Gives a command when it is clicked. Unlike a closure, it can be asked which command."""

    screen: "Screen"
    command: Command

    def __call__(self, _: Mouse) -> None:
        self.screen.obey(self.command)


class Screen:
    """Draws itself, and offers the commands that work while it is on top of the stack."""

    in_color: bool | None = None
    """Whether it deserves the colour monitor. With None, the screen beneath decides."""
    paints: bool | None = None
    """Whether its program has pictures. With None, the screen beneath decides."""
    guide = ""
    """The paragraphs of help that F1 shows. If there are none, the screen beneath gives them."""
    uses_mouse = True
    needs_keyboard = False
    reads_digits = False
    """Whether the numeric keypad should give digits rather than arrows."""
    has_menu = True
    """Whether a finger is offered the menu here."""
    is_steered = False
    """Whether keys or a stick have been used on it, so that its selection must be shown."""

    def __init__(self, stack: "ScreenStack") -> None:
        self.stack = stack
        self.machine = stack.machine
        self.hotspots: list[tuple[Box, OnClick]] = []
        """What a click does where, with the uppermost last. Drawing fills it afresh."""
        self.transcript = Transcript()
        """Its words, for a screen reader. Drawing fills it afresh."""
        self.names: dict[Command, str] = {}
        """Its own words for commands, if it has any. Drawing adds to it."""
        self.work = Work()
        """Slow work that the player asked for. Their next command waits until it is done."""
        self.background = Work()
        """Slow work that no command waits for."""

    @property
    def border(self) -> str:
        """Words for the host to show outside the emulated screen."""
        return ""

    @property
    def reads_a_name(self) -> bool:
        """Whether a name is being typed, which may be in any alphabet."""
        return False

    @property
    def view(self) -> object:
        """Something that changes whenever what lies under a finger may have moved."""
        return self

    def thumb_pad(self) -> Sequence[ThumbKey | None]:
        """Return the keys for the left thumb beside the text page: by default, the arrows."""
        return arrow_pad(self.machine, self.takes_key)

    def thumb_buttons(self) -> Sequence[ThumbKey]:
        """Return a thumb key for each button on the text page, with the chief one first."""
        return ()

    def way_back(self) -> Callable[[], object] | None:
        """Return what a phone's Back does here, or None if this screen has no way of its own."""
        return partial(self.on_key, Key.ESC) if self.takes_key(Key.ESC) else None

    def describe(self, page: Sequence[str] | None) -> Description:
        """Describe the screen as last drawn. `page` has its text, or is None for a picture."""
        lines = self.transcript.lines if page is None else words_of_page(page)
        return Description(self, lines, buttons=self._spoken_commands())

    def forget_drawing(self) -> None:
        self.hotspots.clear()
        self.transcript = Transcript()

    def draw(self, page: Page) -> None:
        """Draw the whole screen on a blank page."""

    def paint(self, bitmap: Bitmap) -> bool:
        """Paint the same screen in graphics, and say whether it has a picture."""
        return False

    def draw_status(self, page: Page) -> None:
        """Draw the part of a game's screen that stays in view while it is paused."""

    def commands(self) -> Commands:
        """Return the commands that work just now, each with its action."""
        return {}

    def work_on(self, slices: Generator[None, None, object]) -> None:
        """Begin some slow work, in place of any other. It goes on a slice at each wake."""
        self.work.begin_at_once(slices)

    def obey(self, command: Command) -> None:
        """Do a command. If it is not on offer, do what `ANY_KEY` does, if anything."""
        commands = self.commands()
        if action := commands.get(command) or commands.get(ANY_KEY):
            action()

    def take_paste(self, text: str) -> bool:
        """Take pasted text as typing if it is wanted here, and say whether it was."""
        return False

    def on_key(self, key: str) -> None:
        """Obey the key's command. Only a screen that takes typing needs to override this."""
        if key != Key.F2 or self.takes_key(key):  # no Apple has F2, so it is not "any key"
            self.obey(self.command_for_key(key))

    def takes_key(self, key: str) -> bool:
        """Whether that key has a command of its own just now."""
        return self.command_for_key(key) is not ANY_KEY

    def command_for_key(self, key: str) -> Command:
        """Return the first command on offer that has this key, or else `ANY_KEY`."""
        bound = (command for command in self.commands() if key.upper() in self.keys_of(command))
        return next(bound, ANY_KEY)

    def keys_of(self, command: Command) -> Sequence[str]:
        """The keys that give a command here, with the one to show first."""
        return command.keys

    def word_for(self, command: Command) -> str:
        return self.names.get(command, command.word)

    def legend_of(self, command: Command) -> tuple[str, str]:
        """Return the key and the word to show for a command. With a pad, the key is its button."""
        button = command.button if self.machine.is_pad_in_hand else None
        key = button.cap if button else name_of(self.keys_of(command)[0])
        return key, command.word or self.word_for(command)

    def action_at(self, point: Point | None) -> OnClick | None:
        return next((action for box, action in reversed(self.hotspots) if box.holds(point)), None)

    def command_at(self, point: Point | None) -> Command | None:
        """The command that a click there gives, if any."""
        action = self.action_at(point)
        return action.command if isinstance(action, _CommandButton) else None

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed and (action := self.action_at(mouse.point)):
            action(mouse)

    def on_point(self, point: Point | None) -> bool:
        """The mouse moved. Say whether that changed the screen."""
        return False

    def on_nudge(self, nudge: Nudge) -> None:
        """Let the stick stand in for the arrows."""
        for step, keys in ((nudge.across, (Key.LEFT, Key.RIGHT)), (nudge.down, (Key.UP, Key.DOWN))):
            if step and self.stack.top is self:
                self.on_key(keys[step > 0])

    def command_for(self, button: PadButton) -> Command | None:
        return next((command for command in self.commands() if command.button is button), None)

    def scroll(self, notches: int) -> None:
        """The wheel turned; down is positive."""

    def touch(self, point: Point, press: Press) -> None:
        """A finger has lifted where it landed. In a picture that is a click."""
        if self.machine.shows_picture:
            for pressed in (True, False):
                if self.stack.top is self:
                    self.on_mouse(Mouse(Button.LEFT, pressed, point))
        elif ANY_KEY in self.commands():
            self.obey(ANY_KEY)
        elif not self.needs_keyboard:
            self.machine.notices.append("This page is worked by the buttons beside it")

    def rest_finger(self, point: Point | None) -> None:
        """Show what a hold there will do; with None, stop showing it."""

    def drag(self, drag: Drag) -> None:
        """A finger is sliding."""

    def pinch(self, point: Point, *, spreads: bool) -> None:
        """Two fingers have drawn apart, or together."""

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

    def clickable(self, box: Box, action: OnClick) -> None:
        self.hotspots.append((box, action))

    def follow_click(self, click: Click) -> bool:
        """Act on a click that began and ended on buttons, and say whether it did."""
        if self.action_at(click.began) and (action := self.action_at(click.ended)):
            action(Mouse(click.buttons[0], False, click.ended))
            return True
        return False

    def add_button(self, box: Box, command: Command) -> None:
        """Let a click there give a command."""
        self.clickable(box, self.button_for(command))

    def button_for(self, command: Command) -> OnClick:
        return _CommandButton(self, command)

    def commands_on_buttons(self) -> list[Command]:
        """Return the commands that had buttons when the screen was last drawn."""
        return [on.command for _, on in self.hotspots if isinstance(on, _CommandButton)]

    def draw_caption(self, page: Page, row: int, caption: Caption, color: int = QUIET) -> None:
        page.centre(row, caption.text, color=color)
        left = caption.text.center(COLUMNS).index(caption.text)
        for command, columns in caption.buttons.items():
            self.add_button(Box.of_cells(left + columns.start, row, len(columns)), command)

    def draw_commands(self, page: Page, row: int, commands: Mapping[Command, str]) -> None:
        """Draw a centred, clickable line of keys and words. One not on offer leaves a gap."""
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
            self.add_button(Box.of_cells(column, row, len(text)), command)
            column += len(text) + gap

    def _spoken_commands(self) -> list[SpokenButton]:
        """A button for each command that has a word, with its key if a key gives it."""
        buttons: dict[str, SpokenButton] = {}
        for command in self.commands():
            word = "Go on" if command is ANY_KEY else self.word_for(command).capitalize()
            if word:
                keys = self.keys_of(command)
                name = f"{word} ({name_of(keys[0])})" if keys else word
                buttons.setdefault(word, SpokenButton(name, partial(self.obey, command)))
        return list(buttons.values())


class App(Screen, ABC):
    """Marks a running program's place in the stack. The program's screens lie above it.

    While it is the program in front, it gets ticks as the top screen does, and whatever it draws as
    text goes over that screen.
    """

    paints: bool | None = False
    name: str

    @abstractmethod
    def start(self) -> None:
        """Go to its first screen."""

    def reset(self) -> None:
        """RESET was pressed."""
        self.start()

    def way_back(self) -> Callable[[], object] | None:
        """Return what a phone's Back does on this app's screens that have no way of their own."""
        return None if self is self.stack.apps[0] else self.close

    def go(self, *screens: Screen) -> None:
        """Show these in place of the screens that it has now, with the last on top."""
        self.stack.replace_above(self, screens)


class ScreenStack:
    """Holds every open screen, with the one in view last. The machine stops when none is left."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.strays = Strays(machine)
        self.screens: list[Screen] = []

    @property
    def top(self) -> Screen:
        return self.screens[-1] if self.screens else Screen(self)

    @property
    def app(self) -> App | None:
        """The program in front."""
        return next(reversed(self.apps), None)

    @property
    def apps(self) -> list[App]:
        """Every running program, with the one in front last."""
        return [app for app in self.screens if isinstance(app, App)]

    @property
    def front_screens(self) -> list[Screen]:
        """The screens that lie above the program in front."""
        return self.screens[self.screens.index(self.app) + 1 :] if self.app else []

    def launch(self, app: App) -> None:
        """Run a program over whatever is open, until it quits."""
        self.push(app)
        app.start()

    def push(self, screen: Screen) -> None:
        self._become([*self.screens, screen])

    def remove(self, screen: Screen) -> None:
        """Take away a screen, and everything above it."""
        self._become(self.screens[: self.screens.index(screen)])

    def replace(self, old: Screen, new: Screen) -> None:
        """Put a screen in the place of another, and of everything above that."""
        self._become([*self.screens[: self.screens.index(old)], new])

    def remove_below(self, screen: Screen) -> None:
        self._become(self.screens[self.screens.index(screen) :])

    def replace_above(self, base: Screen, screens: Sequence[Screen]) -> None:
        self._become([*self.screens[: self.screens.index(base) + 1], *screens])

    def _become(self, screens: list[Screen]) -> None:
        """Change to these screens, and tell each one that is hidden, closed or shown."""
        if not screens:
            self.machine.power_off()
            return
        before, self.screens = self.screens, screens
        if before:
            before[-1].set_visible(False)
        for screen in reversed(before):
            if screen not in screens:
                screen.on_close()
        self.machine.let_go()
        self.top.set_visible(True)
