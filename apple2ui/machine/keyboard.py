"""Repeats a held key at the emulated machine's rate, and not at the desktop's."""

from apple2ui.machine.models import Hardware

# Longer than the usual desktop's wait before a held key starts to repeat.
_TERMINAL_REPEAT_GAP = 0.7


class Repeater:
    """Repeats a held key, for hosts that see keys go down and come up."""

    def __init__(self) -> None:
        self.key: str | None = None
        self._rept = False
        self._due = 0.0

    def hold(self, key: str, now: float, hardware: Hardware) -> None:
        self.key = key
        self._due = now + (hardware.repeat_delay or hardware.repeat_seconds)

    def let_go(self) -> None:
        self.key = None

    def set_rept(self, held: bool) -> None:
        """Press or release REPT, without which the II+ repeats no key."""
        self._rept = held

    def due_at(self, hardware: Hardware) -> float | None:
        repeats = self._rept or hardware.repeat_delay is not None
        return self._due if self.key and repeats else None

    def take(self, now: float, hardware: Hardware) -> str | None:
        """Return the held key if a repeat is due, and schedule the next.

        Missed ones are dropped.
        """
        due = self.due_at(hardware)
        if due is None or now < due:
            return None
        period = hardware.repeat_seconds
        self._due = due + period if now < due + period else now + period
        return self.key


class HeldKeyGuess:
    """Guesses that a key is held: a terminal can only show that the same one keeps coming."""

    def __init__(self) -> None:
        self._last = ""
        self._last_at = 0.0
        self._ignoring = False

    def ignore_last(self) -> None:
        """Ignore the last key for as long as it keeps repeating."""
        self._ignoring = True

    def admits(self, key: str, now: float) -> bool:
        """Note that a key has come, and say whether it should be acted on."""
        same = key == self._last and now - self._last_at < _TERMINAL_REPEAT_GAP
        self._ignoring = self._ignoring and same
        self._last, self._last_at = key, now
        return not self._ignoring
