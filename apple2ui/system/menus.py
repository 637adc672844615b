"""These menus let a controller or a finger reach the commands that otherwise need a key."""

from collections.abc import Callable, Sequence
from functools import partial

from apple2ui.machine.keys import PadButton, Signal
from apple2ui.play.pause import Pause
from apple2ui.ui.buttons import Tile
from apple2ui.ui.commands import BACK, CONFIRM, DISK, LAST_GAME, STEPS, Command
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Abreast, Part, Space
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys, Section
from apple2ui.ui.screen import Screen

_PLACES = {LAST_GAME.word: Signal.LAST_GAME, "Help": Signal.PANEL, DISK.word: Signal.DISK}
_PLAINER = {
    "Help": "Help and settings",
    DISK.word: "Disk: more games",
    "RESET": "RESET: to the title",
}
"""The finger's menu uses these fuller names, since it has no keys or help to explain them."""


def named_commands(over: Screen) -> tuple[Screen, list[Command]]:
    """Return the screen that takes commands, and those of its commands that have a word.

    That screen is `over`, or the game beneath it if `over` is a pause.
    """
    screen = over.game_screen if isinstance(over, Pause) else over
    named = (command for command in screen.commands() if screen.word_for(command))
    return screen, [command for command in named if command not in (DISK, LAST_GAME)]


def obey_beneath(menu: Screen, over: Screen, screen: Screen, command: Command) -> None:
    """Close a menu, and the pause under it if there is one, and give the command."""
    (menu if screen is over else over).close()
    screen.obey(command)


class Menu(Form):
    """A menu lies over a screen, and offers the commands that have no button there."""

    closes_on_escape = True
    has_menu = False

    def _choices(
        self, over: Screen, at_hand: Callable[[Command], bool]
    ) -> dict[str, Callable[[], object]]:
        """Map labels to actions: the screen's commands that are not `at_hand`, then `_PLACES`."""
        screen, commands = named_commands(over)
        choices: dict[str, Callable[[], object]] = {
            screen.word_for(command).capitalize(): partial(
                obey_beneath, self, over, screen, command
            )
            for command in commands
            if not at_hand(command)
        }
        return choices | {name: self._signalling(signal) for name, signal in _PLACES.items()}

    def _signalling(self, signal: Signal) -> Callable[[], None]:
        """Return an action that closes the menu and sends the machine a signal."""
        return partial(self._close_and, lambda: self.machine.signal(signal))

    def _close_and(self, action: Callable[[], None]) -> None:
        self.close()
        action()


class PadMenu(Menu):
    """This menu lists the commands that have a word, but no button on a controller."""

    def __init__(self, over: Screen) -> None:
        screen, _ = named_commands(over)
        at_hand = {*STEPS, *map(screen.command_for, PadButton)}
        choices = self._choices(over, at_hand.__contains__)
        entries, actions = [Entry([name]) for name in choices], list(choices.values())
        super().__init__(over.stack, Listing.of(entries, lambda place: actions[place]()))

    def parts(self) -> Sequence[Part]:
        return [Heading("Menu"), *self.controls, Keys(CONFIRM, BACK)]


class FingerMenu(Menu):
    """This menu has a button for each command that did not fit, and then the machine's own."""

    paints = True

    def __init__(self, over: Screen) -> None:
        machine, shown = over.machine, {BACK, *over.commands_on_buttons()}
        shown = shown if machine.shows_picture else {BACK}
        choices = self._choices(over, lambda command: command.needs_cursor or command in shown)
        for name, action in machine.host_commands.items():
            choices[name] = partial(self._close_and, action)
        choices[Signal.RESET.name] = self._signalling(Signal.RESET)
        tiles = [Tile(None, _PLAINER.get(name, name), action) for name, action in choices.items()]
        own = [*choices].index(LAST_GAME.word)
        self._of_the_screen, self._of_the_machine = tiles[:own], tiles[own:]
        super().__init__(over.stack, *tiles)

    def parts(self) -> Sequence[Part | None]:
        return [
            Heading("Menu"),
            Space(),
            Abreast(self._of_the_screen) if self._of_the_screen else None,
            Section("Elsewhere"),
            Abreast(self._of_the_machine),
            Keys(BACK),
        ]
