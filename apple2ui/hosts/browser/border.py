"""The notice and the buttons that lie round the picture."""

import json
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from apple2ui.hosts.notices import GAP, Notices
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import SECOND_ACTION, SHORTCUTS, SHORTCUTS_LINE, Key, Signal

_ARROWS = {Key.LEFT: "\u2190", Key.UP: "\u2191", Key.RIGHT: "\u2192", Key.DOWN: "\u2193"}
_CAPS: dict[str, str] = {key: _ARROWS.get(key, key.name) for key in Key}
_SHORTCUTS = SHORTCUTS_LINE.split(GAP)


class _Button(NamedTuple):
    """A word in the border, and what a press on it does."""

    label: str
    action: Callable[[], None]
    is_on: bool | None = None
    """None, unless it stays down."""


class Border:
    """Keys that the browser keeps for itself; and for a finger, those that a game needs."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.notices = Notices(machine, {})
        self.warning = ""
        """It stays, whenever there is no passing notice."""

    def as_json(self) -> str:
        machine = self._machine
        notices, program = self.notices, machine.program
        lines = (notices.passing(), self.warning, notices.current(), program.how_to_touch)
        rows = {"keys": self._keys(), "buttons": self._buttons()}
        return json.dumps(
            {
                "notice": next(filter(None, map(_without_shortcuts, lines)), ""),
                "typing": machine.is_touched and program.takes_typing,
                **{name: [[b.label, b.is_on] for b in row] for name, row in rows.items()},
            }
        )

    def press(self, label: str) -> None:
        for button in (*self._keys(), *self._buttons()):
            if button.label == label:
                button.action()

    def _keys(self) -> list[_Button]:
        machine = self._machine
        if not machine.is_touched or machine.program.takes_typing:
            return []
        if machine.program.how_to_touch:
            return [_Button(SECOND_ACTION, self._swap, machine.swaps_touches)]
        keys = machine.program.keys_for_touch
        return [_Button(_CAPS.get(key, key), partial(machine.hold, key)) for key in keys]

    def _buttons(self) -> list[_Button]:
        machine = self._machine
        return [
            *(
                _Button(label, partial(machine.signal, signal))
                for label, signal in zip(_SHORTCUTS, SHORTCUTS.values(), strict=True)
            ),
            _Button(Key.ESC.name, partial(machine.press, Key.ESC)),
            _Button(Signal.RESET.name, partial(machine.signal, Signal.RESET)),
        ]

    def _swap(self) -> None:
        self._machine.swaps_touches = not self._machine.swaps_touches


def _without_shortcuts(line: str) -> str:
    """They have buttons here."""
    return ". ".join(entry for entry in line.split(GAP) if entry not in _SHORTCUTS)
