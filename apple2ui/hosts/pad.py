"""Passes a controller's events to the machine's joystick."""

from collections.abc import Callable

from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import PadButton, Signal


class Pad:
    """Takes the events of any controller.

    It calls `advance` first, to bring the machine up to now.
    """

    def __init__(self, machine: Machine, advance: Callable[[], None]) -> None:
        self._machine = machine
        self._advance = advance
        self._focused = True

    def set_focused(self, focused: bool) -> None:
        """Heed a controller only with the focus, since it reports to every window."""
        self.let_go()
        self._focused = focused

    def let_go(self) -> None:
        self.on_stick(0, 0)
        self.on_d_pad(0, 0)

    def on_stick(self, x: float, y: float) -> None:
        """Tilt the stick, from -1 to 1 each way, with right and down positive."""
        self._send(lambda: self._machine.move_stick(x, y))

    def on_d_pad(self, across: int, down: int) -> None:
        self._send(lambda: self._machine.hold_d_pad(across, down))

    def on_button(self, button: PadButton) -> None:
        self._send(lambda: self._machine.press_pad_button(button))

    def on_back(self) -> None:
        self._send(lambda: self._machine.signal(Signal.DISK))

    def on_unplugged(self) -> None:
        self._send(lambda: self._machine.signal(Signal.AWAY))

    def _send(self, event: Callable[[], None]) -> None:
        if self._focused:
            self._advance()
            event()
