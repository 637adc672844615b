"""Runs the machine in a terminal, and leaves the terminal as it found it."""

import asyncio
import os
import re
import signal
import sys
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import ExitStack, suppress

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output, create_output

from apple2ui.hosts.ansi import NORMAL
from apple2ui.hosts.notices import Notices, next_monitor
from apple2ui.hosts.terminal.display import TerminalDisplay
from apple2ui.hosts.terminal.sequences import rejoined
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import SHORTCUTS, Button, CtrlClick, Key, Mouse, Point, Signal
from apple2ui.machine.program import earliest
from apple2ui.machine.speaker import Sound
from apple2ui.machine.switches import MONITOR, Monitor
from apple2ui.text import printable

HOST_KEYS = [
    ("F9", "Next monitor"),
    ("F12, Ctrl+R", "RESET"),
    ("Ctrl+L", "Redraw"),
    ("Ctrl+Q", "Quit; the game is kept"),
]

_KEYS: dict[str, Key] = {
    Keys.Left: Key.LEFT,
    Keys.Right: Key.RIGHT,
    Keys.Up: Key.UP,
    Keys.Down: Key.DOWN,
    Keys.ControlM: Key.RETURN,
    Keys.ControlJ: Key.RETURN,
    Keys.ControlI: Key.TAB,
    Keys.ControlH: Key.DELETE,
    Keys.Delete: Key.DELETE,
    Keys.Escape: Key.ESC,
    Keys.F2: Key.F2,
}
_KEYPAD: dict[str, str] = {Keys.Home: "7", Keys.PageUp: "9", Keys.End: "1", Keys.PageDown: "3"}
_SIGNALS: dict[str, Signal] = {
    **{name.lower(): signal for name, signal in SHORTCUTS.items()},
    Keys.F12: Signal.RESET,
    Keys.ControlF12: Signal.RESET,
    Keys.ControlR: Signal.RESET,
}
_BUTTONS = {0: Button.LEFT, 1: Button.MIDDLE, 2: Button.RIGHT}
_WHEEL = {64: -1, 65: 1}
_MOUSE_REPORT = re.compile(r"\x1b\[<(\d{1,4});(\d{1,4});(\d{1,4})([Mm])")
_MOUSE_MODIFIERS, _MOUSE_CTRL, _MOUSE_MOVED = 0b11100, 0b10000, 0b100000
_REPORTS = (1000, 1003, 1006, 1004)  # of clicks, of movement, in decimal, and of the focus
_COPIED = "If that is not on your clipboard, select it here. Press any key to go on."
_FOCUS_LOST = "\x1b[O"
# prompt_toolkit's own code to show the cursor would stop it blinking.
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
_ESCAPE_SECONDS = 0.05  # how long a lone ESC waits to become an arrow key
_WINDOWS_RESIZE_POLL_SECONDS = 0.5


def run(machine: Machine) -> None:
    machine.host_keys = HOST_KEYS
    machine.shows_dots = False
    if os.environ.get("NO_COLOR"):
        machine.settings.override(MONITOR, Monitor.WHITE)
    terminal = _Terminal(machine)
    machine.copy_text = terminal.copy
    asyncio.run(terminal.run())


def measure(output: Output) -> tuple[int, int]:
    """Return the terminal's columns and rows.

    On Windows prompt_toolkit reports a column too few.
    """
    rows, columns = output.get_size()
    return columns + (sys.platform == "win32"), rows


class _Terminal:
    """Runs the event loop. It never queries the terminal, so a silent one cannot stall it."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._input = create_input()
        self._output = create_output()
        self._modes = ExitStack()
        self._display: TerminalDisplay | None = None
        self._notices = Notices(
            machine,
            {
                "Ctrl+R RESET": lambda: machine.signal(Signal.RESET),
                "Ctrl+Q Quit": machine.power_off,
            },
        )
        self._ctrl_click = CtrlClick()
        self._woken = asyncio.Event()
        self._pending: list[Callable[[], None]] = []
        self._keys: list[KeyPress] = []
        self._flush_at: float | None = None
        self._told_to_end = False
        self._shows_a_copy = False
        self._epoch = time.monotonic()

    async def run(self) -> None:
        self._catch_signals()
        with self._modes, self._input.attach(self._read):
            self._take_over()
            while self._machine.running:
                try:
                    self._paint()
                except OSError:  # the terminal has gone
                    break
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), self._seconds_to_sleep())
                self._woken.clear()
                self._serve()

    def copy(self, text: str) -> None:
        """Ask the terminal to copy some text. Show it too, as a terminal may silently refuse."""
        self._modes.close()
        self._modes.enter_context(self._input.raw_mode())
        self._output.write_raw(f"\x1b]52;c;{b64encode(text.encode()).decode()}\x1b\\")
        lines = ["", *map(printable, text.splitlines()), "", _COPIED, ""]
        self._output.write_raw("\r\n".join(lines))
        self._shows_a_copy = True

    def _catch_signals(self) -> None:
        if sys.platform == "win32":
            return
        ending = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
        handlers: dict[int, Callable[[], None]] = {
            **dict.fromkeys(ending, self._machine.power_off),
            signal.SIGTSTP: self._suspend,
            signal.SIGCONT: self._take_over,
            signal.SIGWINCH: self._machine.redraw,
        }
        for number, handler in handlers.items():
            asyncio.get_running_loop().add_signal_handler(number, self._soon, handler)
        for number in ending:
            signal.signal(number, self._note_ending)

    def _note_ending(self, *_: object) -> None:
        """Note at once that a signal has told the program to end.

        This runs ahead of the loop's handler, which a job that is stopped again would never reach.
        """
        self._told_to_end = True
        if sys.platform != "win32":
            for stop_in_background in (signal.SIGTTIN, signal.SIGTTOU):
                signal.signal(stop_in_background, signal.SIG_IGN)

    def _wait_for_foreground(self) -> None:
        """Wait for `fg` or a signal: the system stops a background job that drains its terminal."""
        if sys.platform != "win32" and not self._told_to_end:
            import termios

            with suppress(termios.error):
                termios.tcdrain(self._input.fileno())

    def _soon(self, handler: Callable[[], None]) -> None:
        self._pending.append(handler)
        self._woken.set()

    def _take_over(self) -> None:
        """Set the terminal up for the game: again after any stop, since the shell resets it."""
        self._wait_for_foreground()
        if self._told_to_end:
            self._machine.power_off()
            return
        self._shows_a_copy = False
        self._modes.close()
        self._modes.enter_context(self._input.raw_mode())
        self._modes.callback(self._hand_back)
        self._output.enter_alternate_screen()
        self._output.disable_autowrap()
        self._output.enable_bracketed_paste()
        self._output.write_raw(_HIDE_CURSOR + "".join(f"\x1b[?{mode}h" for mode in _REPORTS))
        self._machine.redraw()

    def _hand_back(self) -> None:
        with suppress(OSError):
            self._output.write_raw(NORMAL + "".join(f"\x1b[?{mode}l" for mode in _REPORTS))
            self._output.disable_bracketed_paste()
            self._output.enable_autowrap()
            self._output.write_raw(_SHOW_CURSOR)
            self._output.quit_alternate_screen()
            self._output.flush()

    def _suspend(self) -> None:
        if sys.platform != "win32":
            self._machine.signal(Signal.AWAY)
            self._modes.close()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(0, signal.SIGTSTP)  # the whole job, so that a wrapper script stops too
            signal.signal(signal.SIGTSTP, handler)
            self._take_over()

    def _seconds_to_sleep(self) -> float | None:
        now = time.monotonic() - self._epoch
        poll = now + _WINDOWS_RESIZE_POLL_SECONDS if sys.platform == "win32" else None
        due = earliest(self._machine.wake_at(), self._notices.expires_at, self._flush_at, poll)
        return None if due is None else max(due - now, 0)

    def _read(self) -> None:
        self._keys += rejoined(self._input.read_keys())
        self._flush_at = time.monotonic() - self._epoch + _ESCAPE_SECONDS
        self._woken.set()

    def _serve(self) -> None:
        machine = self._machine
        machine.advance(time.monotonic() - self._epoch)
        if self._flush_at is not None and machine.now >= self._flush_at:
            self._flush_at = None
            self._keys += rejoined(self._input.flush_keys())
        keys, self._keys = self._keys, []
        for press in keys:
            self._on_key(press)
        while self._pending:
            self._pending.pop(0)()
        if self._input.closed:
            machine.power_off()

    def _on_key(self, press: KeyPress) -> None:
        machine, key = self._machine, press.key
        commands: dict[str, Callable[[], None]] = {
            Keys.ControlQ: machine.power_off,
            Keys.ControlC: machine.power_off,
            Keys.ControlZ: self._suspend,
            Keys.ControlL: self._machine.redraw,
            Keys.F9: lambda: next_monitor(machine),
        }
        if key in commands:
            commands[key]()
        elif press.data == _FOCUS_LOST:
            machine.signal(Signal.AWAY)
        elif not (self._display and self._display.fits):
            return
        elif self._shows_a_copy:
            if not _MOUSE_REPORT.fullmatch(press.data):  # such as the click's own release
                self._take_over()
        elif key == Keys.BracketedPaste:
            machine.bring(press.data)
        elif key in _SIGNALS:
            machine.signal(_SIGNALS[key])
        elif report := _MOUSE_REPORT.fullmatch(press.data):
            self._on_mouse(self._display, report)
        elif key in _KEYPAD:
            machine.press_unless_held(machine.keypad_key(_KEYPAD[key]))
        elif key in _KEYS or (len(key) == 1 and key.isprintable()):
            machine.press_unless_held(_KEYS.get(key, key))

    def _on_mouse(self, display: TerminalDisplay, report: re.Match[str]) -> None:
        code, pressed = int(report[1]) & ~_MOUSE_MODIFIERS, report[4] == "M"
        column, row = int(report[2]) - 1, int(report[3]) - 1
        cell = display.cell_at(column, row)
        point = Point.of(cell) if cell else None
        if code in _WHEEL:
            self._machine.wheel(_WHEEL[code])
        elif code & _MOUSE_MOVED:
            self._machine.point(point)
        elif code in _BUTTONS and pressed and not cell:
            self._notices.click(*display.notice_at(column, row))
        elif code in _BUTTONS:
            ctrl = bool(int(report[1]) & _MOUSE_CTRL)
            button = self._ctrl_click.button(_BUTTONS[code], pressed=pressed, ctrl=ctrl)
            self._machine.mouse(Mouse(button, pressed, point))

    def _paint(self) -> None:
        machine = self._machine
        columns, rows = measure(self._output)
        resized = self._display is not None and self._display.size != (columns, rows)
        if self._display is None or resized or machine.wants_redraw:
            machine.wants_redraw = False
            self._display = TerminalDisplay(columns, rows)
        if resized:
            machine.signal(Signal.RESIZE if self._display.fits else Signal.AWAY)
        notice = self._notices.current() if self._display.has_border else self._notices.passing()
        if not self._shows_a_copy:
            self._output.write_raw(self._display.update(machine, notice))
        if set(machine.sounds) - {Sound.CLICK, Sound.DRIVE}:
            self._output.write_raw("\a")
        machine.sounds.clear()
        self._output.flush()
