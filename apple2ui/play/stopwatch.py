"""A stopwatch times one game."""

from apple2ui.machine.computer import Machine

# Readings are rounded to a thousandth, so a second turns over this little bit early.
_EARLY = 0.0004


class Stopwatch:
    """A stopwatch counts the machine's time while it is told to run."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._banked = 0.0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        running = 0.0 if self._since is None else self._machine.now - self._since
        return round(self._banked + running, 3)

    def run(self, running: bool) -> None:
        if running != self.running:
            self._banked = self.seconds
            self._since = self._machine.now if running else None

    def stop_at(self, seconds: float) -> None:
        self._banked, self._since = seconds, None

    def will_read(self, seconds: int) -> float | None:
        """Return the machine's time when this will read `seconds`, or None if it is stopped."""
        return None if self._since is None else self._since + seconds - self._banked - _EARLY
