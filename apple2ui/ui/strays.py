"""Input that was meant for the screen before this one."""

from math import inf

from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Mouse, Point
from apple2ui.ui.commands import Command

_SECONDS = 0.5  # also the usual desktop's limit for a double click
_DRIFT = Point(14, 8)  # a cell's width and height


class Strays:
    """Knows the keys that run on past the end of a game, and the rest of a double click."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._ended_at = -inf
        self._spent_click: Point | None = None
        self._clicked_at = -inf

    def note_ending(self) -> None:
        """A person has not yet seen that the game is over. A script has."""
        if self._machine.live:
            self._ended_at = self._machine.now
        self._machine.ignore_held_key()

    def follows_ending(self, command: Command | None = None) -> bool:
        """Whether input that gives this command, or none, came too soon after a game."""
        if command and command.restarts:
            self._ended_at = -inf  # the player has seen it
        return self._machine.now < self._ended_at + _SECONDS

    def spend_click(self, point: Point | None) -> None:
        """The click there has changed what lies under the pointer."""
        self._spent_click, self._clicked_at = point, self._machine.now

    def continues_click(self, mouse: Mouse) -> bool:
        """Whether a button is part of a spent click, which it then prolongs."""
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
