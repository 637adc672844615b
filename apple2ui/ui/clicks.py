"""Oberon's interclicks: a second button pressed while the first is still down."""

from typing import NamedTuple

from apple2ui.machine.keys import Button, Cell, Mouse


class Click(NamedTuple):
    """The buttons of one click, and where it began and ended."""

    buttons: tuple[Button, ...]
    """In the order they went down."""
    began: Cell | None
    ended: Cell | None


class Interclicks:
    """Gathers presses and releases into clicks."""

    def __init__(self) -> None:
        self._down: set[Button] = set()
        self._buttons: list[Button] = []
        self._began: Cell | None = None

    def begins(self, mouse: Mouse) -> bool:
        """Whether this would be a click's first press. Ask before `follow`."""
        # A button that goes down twice lost its release, as happens when focus moves away.
        return mouse.pressed and (not self._down or mouse.button in self._down)

    def follow(self, mouse: Mouse) -> Click | None:
        """The whole click, at the first release."""
        if self.begins(mouse):
            self._down, self._buttons, self._began = {mouse.button}, [mouse.button], mouse.cell
        elif mouse.pressed:
            self._down.add(mouse.button)
            if self._buttons:
                self._buttons.append(mouse.button)
        else:
            self._down.discard(mouse.button)
            buttons, self._buttons = tuple(self._buttons), []
            return Click(buttons, self._began, mouse.cell) if buttons else None
        return None
