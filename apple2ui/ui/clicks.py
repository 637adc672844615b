"""Gathers mouse presses into whole clicks, and spots stray input meant for an earlier screen."""

from math import inf
from typing import NamedTuple

from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Button, Mouse, Point
from apple2ui.ui.commands import Command

_SECONDS = 0.5  # also the usual desktop's limit for a double click
_DRIFT = Point(14, 8)  # a cell's width and height


class Click(NamedTuple):
    """Records the buttons of one click, and where it began and ended."""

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
        """Take a press or a release. At a click's first release, return the whole click."""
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


class Strays:
    """Recognises keys that run on past the end of a game, and the rest of a double click."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._ended_at = -inf
        self._spent_click: Point | None = None
        self._clicked_at = -inf

    def note_ending(self) -> None:
        """Begin to drop a person's keys, which may run on past the end. A script's are meant."""
        if self._machine.live:
            self._ended_at = self._machine.now
        self._machine.ignore_held_key()

    def follows_ending(self, command: Command | None = None) -> bool:
        """Say whether input came so soon after a game ended that it should be dropped.

        A command that restarts the game is never dropped, and it ends the wait for other input too.
        """
        if command and command.restarts:
            self._ended_at = -inf  # the player has seen it
        return self._machine.now < self._ended_at + _SECONDS

    def spend_click(self, point: Point | None) -> None:
        """Note that the click there has changed what lies under the pointer."""
        self._spent_click, self._clicked_at = point, self._machine.now

    def continues_click(self, mouse: Mouse) -> bool:
        """Say whether a mouse event is the rest of a click that has already changed the screen.

        If it is, the wait begins again. If it is not, that click is forgotten.
        """
        spent, point = self._spent_click, mouse.point
        continues = bool(
            spent
            and point
            and self._machine.now < self._clicked_at + _SECONDS
            and abs(point.x - spent.x) < _DRIFT.x
            and abs(point.y - spent.y) < _DRIFT.y
        )
        self.spend_click(spent if continues else None)
        return continues
