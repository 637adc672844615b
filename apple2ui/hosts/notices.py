"""Messages that a host shows for a while outside the emulated screen."""

from apple2ui.machine.computer import Machine
from apple2ui.machine.switches import MONITOR, Monitor

_SECONDS = 4.0
_CHARACTERS_A_SECOND = 20
_MONITORS: list[Monitor] = [monitor for monitor in Monitor if monitor is not Monitor.AUTO]


class Notices:
    """The messages waiting for the border, and the one showing.

    The greeting waits behind any notice from start-up; later ones replace what is showing.
    """

    def __init__(self, machine: Machine, greeting: str) -> None:
        self._machine = machine
        self._waiting = [*machine.notices, greeting]
        machine.notices.clear()
        self.expires_at: float | None = machine.now
        self._text = ""

    def current(self) -> str:
        machine = self._machine
        if machine.notices:
            self._waiting, self.expires_at = list(dict.fromkeys(machine.notices)), machine.now
            machine.notices.clear()
        if self.expires_at is not None and machine.now >= self.expires_at:
            self._text = self._waiting.pop(0) if self._waiting else ""
            seconds = max(_SECONDS, len(self._text) / _CHARACTERS_A_SECOND)
            self.expires_at = machine.now + seconds if self._text else None
        return self._text


def next_monitor(machine: Machine) -> None:
    monitor = _MONITORS[(_MONITORS.index(machine.monitor) + 1) % len(_MONITORS)]
    machine.flip(MONITOR, monitor)
    machine.notices.append(f"Monitor: {monitor}")
