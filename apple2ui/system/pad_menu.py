"""The menu through which a controller reaches the commands that have only a key."""

from collections.abc import Callable, Sequence
from functools import partial

from apple2ui.machine.keys import PadButton, Signal
from apple2ui.play.pause import Pause
from apple2ui.ui.commands import BACK, CONFIRM, DISK, LAST_GAME, STEPS, Command
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys
from apple2ui.ui.screen import Screen

_PLACES = {LAST_GAME.word: Signal.LAST_GAME, "Help": Signal.PANEL, DISK.word: Signal.DISK}


def named_commands(over: Screen) -> tuple[Screen, list[Command]]:
    """Those of a screen, or of the game that a pause hides, with the screen that has them."""
    screen = over.game_screen if isinstance(over, Pause) else over
    named = (command for command in screen.commands() if screen.word_for(command))
    return screen, [command for command in named if command not in (DISK, LAST_GAME)]


def obey_beneath(menu: Screen, over: Screen, screen: Screen, command: Command) -> None:
    """Close a menu, and the pause under it if there is one, and give the command."""
    (menu if screen is over else over).close()
    screen.obey(command)


class PadMenu(Form):
    """The commands that have a word, but no button."""

    closes_on_escape = True

    def __init__(self, over: Screen) -> None:
        screen, commands = named_commands(over)
        at_hand = {*STEPS, *map(screen.command_for, PadButton)}
        actions: dict[str, Callable[[], None]] = {
            screen.word_for(command).capitalize(): partial(
                obey_beneath, self, over, screen, command
            )
            for command in commands
            if command not in at_hand
        }
        actions |= {name: partial(self._go_to, signal) for name, signal in _PLACES.items()}
        entries, choices = [Entry([name]) for name in actions], list(actions.values())
        super().__init__(over.stack, Listing.of(entries, lambda place: choices[place]()))

    def parts(self) -> Sequence[Part]:
        return [Heading("Menu"), *self.controls, Keys(CONFIRM, BACK)]

    def _go_to(self, signal: Signal) -> None:
        self.close()
        self.machine.signal(signal)
