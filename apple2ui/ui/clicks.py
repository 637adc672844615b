"""Oberon's interclicks: a second button pressed while the first is still down."""

from typing import NamedTuple

from apple2ui.machine.keys import Button, Mouse, Point


class Click(NamedTuple):
    """The buttons of one click, and where it began and ended."""

    buttons: tuple[Button, ...]
    """In the order they went down."""
    began: Point | None
    ended: Point | None


class Interclicks:
    """Gathers presses and releases into clicks."""

    def __init__(self) -> None:
        self._down: set[Button] = set()
        self._buttons: list[Button] = []
        self._began: Point | None = None

    def _begins(self, mouse: Mouse) -> bool:
        # A button that goes down twice lost its release, as happens when focus moves away.
        return mouse.pressed and (not self._down or mouse.button in self._down)

    def follow(self, mouse: Mouse) -> Click | None:
        """The whole click, at the first release."""
        if self._begins(mouse):
            self._down, self._buttons, self._began = {mouse.button}, [mouse.button], mouse.point
        elif mouse.pressed:
            self._down.add(mouse.button)
            if self._buttons:
                self._buttons.append(mouse.button)
        else:
            self._down.discard(mouse.button)
            buttons, self._buttons = tuple(self._buttons), []
            return Click(buttons, self._began, mouse.point) if buttons else None
        return None
