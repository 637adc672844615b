"""From a controller's events to the machine's joystick."""

from collections.abc import Callable

from apple2ui.machine.computer import Machine
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import PadButton, Signal


class Pad:
    """The listener for every controller. `advance` brings the machine up to now."""

    def __init__(self, machine: Machine, advance: Callable[[], None]) -> None:
        self._machine = machine
        self._advance = advance
        self._direction = (0, 0)
        self._focused = True

    def set_focused(self, focused: bool) -> None:
        """Heed a controller only with the focus, since it reports to every window."""
        self.on_stick(0, 0)
        self._focused = focused

    def on_stick(self, x: float, y: float) -> None:
        self._send(lambda: self._machine.move_stick(x, y))

    def on_pad(self, across: int, down: int) -> None:
        """Make a step for each arm that has just gone down."""
        (was_across, was_down), self._direction = self._direction, (across, down)
        nudge = Nudge(across * (across != was_across), down * (down != was_down), first=True)
        if nudge.across or nudge.down:
            self._send(lambda: self._machine.nudge(nudge))

    def on_pad_button(self, number: int) -> None:
        self._send(lambda: self._machine.press_pad_button(PadButton(number)))

    def on_start(self) -> None:
        self.on_pad_button(PadButton.START.value)

    def on_back(self) -> None:
        self._send(lambda: self._machine.signal(Signal.DISK))

    def on_unplugged(self) -> None:
        self.on_stick(0, 0)
        self.on_pad(0, 0)
        self._send(lambda: self._machine.signal(Signal.AWAY))

    def _send(self, event: Callable[[], None]) -> None:
        if self._focused:
            self._advance()
            event()
