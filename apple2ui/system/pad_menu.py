"""The menu through which a controller reaches the commands that have only a key."""

from collections.abc import Callable
from functools import partial

from apple2ui.machine.keys import PadButton, Signal
from apple2ui.machine.page import Page
from apple2ui.play.pause import Pause
from apple2ui.ui.commands import STEPS, Command
from apple2ui.ui.controls import MenuItem
from apple2ui.ui.form import Form
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT, QUIET, draw_bar

_ROWS = range(2, 21)
_PLACES = {"LAST GAME": Signal.LAST_GAME, "CONTROL PANEL": Signal.PANEL, "THE DISK": Signal.DISK}


class PadMenu(Form):
    """The named commands of the screen beneath, or of the game that a pause hides."""

    closes_on_escape = True

    def __init__(self, over: Screen) -> None:
        self._over = over
        screen = over.game_screen if isinstance(over, Pause) else over
        offered, at_hand = screen.commands(), {*STEPS, *map(screen.command_for, PadButton)}
        actions: dict[str, Callable[[], None]] = {
            name: partial(self._obey, screen, command)
            for command, name in screen.names.items()
            if command in offered and command not in at_hand
        }
        actions |= {name: partial(self._go_to, signal) for name, signal in _PLACES.items()}
        rows = _ROWS if len(actions) * 2 > len(_ROWS) else _ROWS[::2]
        items = (MenuItem(Command(), name, action) for name, action in actions.items())
        super().__init__(over.stack, rows, *items)

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, "MENU", BRIGHT)
        super().draw(page)
        page.centre(23, "BUTTON 0 CHOOSES   BUTTON 1 GOES BACK", color=QUIET)

    def _obey(self, screen: Screen, command: Command) -> None:
        (self if screen is self._over else self._over).close()
        screen.obey(command)

    def _go_to(self, signal: Signal) -> None:
        self.close()
        self.machine.signal(signal)
