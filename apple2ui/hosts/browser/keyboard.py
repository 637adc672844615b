"""Passes a browser's key events to the Apple's keyboard."""

import re

from apple2ui.hosts.layouts import key_meant
from apple2ui.hosts.notices import next_effect, next_monitor
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import SHORTCUTS, Key, Signal

RESET_KEY = "F8"
"""The key for RESET. The desktop window uses F12 and Ctrl+R, but a browser keeps those."""
_REPT = "F2"
_NAMED = {
    "ArrowLeft": Key.LEFT,
    "ArrowRight": Key.RIGHT,
    "ArrowUp": Key.UP,
    "ArrowDown": Key.DOWN,
    "PageUp": Key.PAGEUP,
    "PageDown": Key.PAGEDOWN,
    "Enter": Key.RETURN,
    "Escape": Key.ESC,
    "Backspace": Key.DELETE,
    "Delete": Key.DELETE,
}
"""Tab is left to the browser, so that it can reach the buttons."""


def host_keys(*, has_command_key: bool) -> list[tuple[str, str]]:
    """The page's own keys and what they do, for the help to list."""
    modifier = "Cmd" if has_command_key else "Ctrl"
    return [
        ("F2", "New game; on the II+, REPT"),
        (RESET_KEY, "RESET"),
        ("F9", "Next monitor"),
        ("Shift+F9", "Next effect"),
        (f"{modifier}+C", "Copy the screen as text"),
        (f"{modifier}+V", "Open a pasted code"),
    ]


class Keyboard:
    """Turns key events into presses. The browser's repeat is ignored: the machine has its own."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._held = ""

    def down(self, name: str, code: str, shifted: bool, repeats: bool) -> bool:
        """Take an event's `key` and `code`, and say whether that key is the machine's."""
        machine, key = self._machine, self._key_for(name, code, shifted)
        is_ours = bool(key) or name in (*SHORTCUTS, _REPT, RESET_KEY, "F9")
        if repeats:
            return is_ours
        if key:
            self._held = code
            machine.hold(key)
        elif name in SHORTCUTS:
            machine.signal(SHORTCUTS[name])
        elif name == _REPT:
            machine.press_f2()
        elif name == RESET_KEY:
            machine.signal(Signal.RESET)
        elif name == "F9":
            (next_effect if shifted else next_monitor)(machine)
        return is_ours

    def up(self, code: str) -> None:
        if code == self._held:
            self._machine.repeater.let_go()
        elif code == _REPT:
            self._machine.repeater.set_rept(False)

    def _key_for(self, name: str, code: str, shifted: bool) -> str:
        if digit := re.fullmatch(r"Numpad(\d)", code):
            return self._machine.keypad_key(digit[1])
        if len(name) != 1:
            return _NAMED.get(name, "")
        place = re.fullmatch(r"(?:Key|Digit)(.)", code)
        return key_meant(self._machine, name, place[1].lower() if place else "", shifted=shifted)
