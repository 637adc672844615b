"""Manages the messages that a host shows in the "border", its space round the emulated screen."""

from collections.abc import Callable, Mapping
from functools import partial

from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import SHORTCUTS, SHORTCUTS_LINE
from apple2ui.machine.switches import EFFECTS, MONITOR

GAP = "   "
"""The spaces that separate the entries in a line of keys."""
_SECONDS = 4.0
_CHARACTERS_A_SECOND = 20


class Notices:
    """Queues messages for the border, and shows each for a few seconds.

    The greeting, which lists the keys, waits behind any notice from start-up. Later notices replace
    whatever is showing.
    """

    def __init__(
        self,
        machine: Machine,
        host_keys: Mapping[str, Callable[[], None]],
        renamed_keys: Mapping[str, str] = {},
    ) -> None:
        """Begin with the greeting.

        `host_keys` has the host's own entries in it, and what each does. `renamed_keys` has what
        to call the function keys that this keyboard cannot send.
        """
        self._machine = machine
        self._renamed_keys = renamed_keys
        actions: dict[str, Callable[[], None]] = {
            **{key: partial(machine.signal, signal) for key, signal in SHORTCUTS.items()},
            **{entry.partition(" ")[0]: action for entry, action in host_keys.items()},
        }
        self._actions = {self._renamed(key): action for key, action in actions.items()}
        shortcuts = [SHORTCUTS_LINE] if machine.program.has_shortcuts else []
        self._greeting = GAP.join([*shortcuts, *host_keys])
        self._waiting = [*machine.notices, self._greeting]
        machine.notices.clear()
        self.expires_at: float | None = machine.now
        self._text = ""

    def passing(self) -> str:
        """Take in new notices, move on if one has expired, and return the one to show, or ""."""
        machine = self._machine
        if machine.notices:
            self._show(list(dict.fromkeys(machine.notices)))
            machine.notices.clear()
        if self.expires_at is not None and machine.now >= self.expires_at:
            self._text = self._waiting.pop(0) if self._waiting else ""
            seconds = max(_SECONDS, len(self._text) / _CHARACTERS_A_SECOND)
            self.expires_at = machine.now + seconds if self._text else None
        return self._text

    def current(self) -> str:
        """Return the passing notice, or else the program's own words for the border."""
        return self._renamed(self.passing() or self._machine.program.border)

    def click(self, line: str = "", place: int = 0) -> None:
        """Press the key whose name was clicked. Any other click in the border lists the keys."""
        entry = line[max(line.rfind(GAP, 0, place + 1), 0) :] if 0 <= place < len(line) else ""
        if action := self._actions.get(entry.strip().partition(" ")[0]):
            self._show([])
            action()
        else:
            self._show([self._greeting])

    def _renamed(self, text: str) -> str:
        return " ".join(self._renamed_keys.get(word, word) for word in text.split(" "))

    def _show(self, messages: list[str]) -> None:
        self._waiting, self.expires_at = messages, self._machine.now


def next_monitor(machine: Machine) -> None:
    monitor = MONITOR.after(machine.settings[MONITOR])
    machine.flip(MONITOR, monitor)
    machine.notices.append(f"Monitor: {monitor}")


def next_effect(machine: Machine) -> None:
    effects = EFFECTS.after(machine.settings[EFFECTS])
    machine.flip(EFFECTS, effects)
    machine.notices.append(f"Effects: {effects}")
