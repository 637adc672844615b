"""The menu through which a controller reaches the commands that have only a key."""

from collections.abc import Callable
from functools import partial

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import PadButton, Signal
from apple2ui.play.pause import Pause
from apple2ui.ui.canvas import KEY_ROW, Canvas
from apple2ui.ui.commands import BACK, DISK, LAST_GAME, STEPS, Command, Commands
from apple2ui.ui.listing import Listing, Viewport
from apple2ui.ui.screen import Screen

_PLACES = {LAST_GAME.word: Signal.LAST_GAME, "Help": Signal.PANEL, DISK.word: Signal.DISK}


class PadMenu(Listing):
    """The named commands of the screen beneath, or of the game that a pause hides."""

    rows = range(3, 21)

    def __init__(self, over: Screen) -> None:
        super().__init__(over.stack)
        self._over = over
        screen = over.game_screen if isinstance(over, Pause) else over
        at_hand = {*STEPS, *map(screen.command_for, PadButton), DISK, LAST_GAME}
        self._actions: dict[str, Callable[[], None]] = {
            screen.word_for(command).capitalize(): partial(self._obey, screen, command)
            for command in screen.commands()
            if screen.word_for(command) and command not in at_hand
        }
        self._actions |= {name: partial(self._go_to, signal) for name, signal in _PLACES.items()}
        self.viewport = Viewport(len(self._actions), len(self.rows))

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading("Menu")
        super().lay_out(canvas)
        canvas.note(KEY_ROW, "Button 0 chooses   Button 1 goes back")

    def commands(self) -> Commands:
        return {**super().commands(), BACK: self.close}

    def lines(self, places: range) -> list[tuple[str, Color]]:
        return [(f" {name}", Color.WHITE) for name in self._actions][places.start : places.stop]

    def open(self, place: int) -> None:
        list(self._actions.values())[place]()

    def _obey(self, screen: Screen, command: Command) -> None:
        (self if screen is self._over else self._over).close()
        screen.obey(command)

    def _go_to(self, signal: Signal) -> None:
        self.close()
        self.machine.signal(signal)
