"""Runs the machine for a caller, and stops the moment the call does.

Reading and writing each have a thread, because Windows cannot wait on a pipe with a time limit.
A slow line therefore never holds up the clock, and simply skips the frames it has no time for.
"""

import signal
import threading
import time
from collections import deque
from contextlib import suppress
from functools import cache
from queue import Empty, SimpleQueue

from apple2ui.hosts.ansi import CLEAR, Painter
from apple2ui.hosts.door.decoder import Decoder
from apple2ui.hosts.door.line import Connection
from apple2ui.machine.computer import Machine
from apple2ui.machine.page import COLUMNS
from apple2ui.machine.speaker import Sound

_LEFT = (80 - COLUMNS) // 2
_TYPE_AHEAD = 256  # keys; the rest of a flood is dropped
_MOST_KEYS_AT_ONCE = 8  # a slow line joins a few; more are a paste that was not marked
_BURST_SECONDS = 0.1
_SEQUENCE_SECONDS = 2.0
_GOODBYE_SECONDS = 0.3
_LONGEST_SLEEP = 60.0
_HANG_UP_SIGNALS = ("SIGHUP", "SIGTERM", "SIGINT", "SIGBREAK")
# These hide the cursor and ask for pastes to be marked, and undo that.
_TAKE_OVER, _HAND_BACK = "\x1b[?25l\x1b[?2004h", "\x1b[?2004l\x1b[?25h"
# A board may scroll the screen as it takes the line back: ENiGMA does, by two rows.
_ROOM_TO_SCROLL = "\r\n" * 5
# For each of the Apple's colours, the nearest of the PC's: 0 to 7, plus 8 for bright.
_PC_COLORS = (0, 1, 4, 5, 2, 8, 4, 14, 3, 3, 7, 9, 10, 11, 14, 7)


def run(machine: Machine, line: Connection) -> None:
    _Call(machine, line).run()


def turn_away(line: Connection, reason: str) -> None:
    """Say why, in plain text, to a caller who cannot be shown the game."""
    with suppress(OSError):
        line.write(_parting(reason))


def _parting(words: str) -> bytes:
    return f"{_ROOM_TO_SCROLL}{words} Returning to the board.\r\n".encode("cp437")


class _Call:
    """Runs the machine for the length of one call."""

    def __init__(self, machine: Machine, line: Connection) -> None:
        self._machine = machine
        self._line = line
        self._keys: deque[str] = deque()
        self._outgoing: SimpleQueue[bytes | None] = SimpleQueue()
        # Its `put` is safe in a signal handler, which an Event's `set` is not.
        self._wakes: SimpleQueue[None] = SimpleQueue()
        self._sending = False
        self._hung_up = False
        self._painter = Painter(_LEFT, 0)

    def run(self) -> None:
        machine, epoch = self._machine, time.monotonic()
        for name in _HANG_UP_SIGNALS:
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self._hang_up())
        writer = threading.Thread(target=self._write, daemon=True)
        writer.start()
        threading.Thread(target=self._read, daemon=True).start()
        self._paint(_TAKE_OVER)
        while machine.running and not self._hung_up:
            due = machine.wake_at() or machine.now + _LONGEST_SLEEP
            with suppress(Empty):
                self._wakes.get(timeout=min(max(due + epoch - time.monotonic(), 0), _LONGEST_SLEEP))
            while not self._wakes.empty():
                self._wakes.get()
            machine.advance(time.monotonic() - epoch)
            self._press_keys()
            if not self._sending:
                self._paint()
        self._press_keys()
        self._paint()
        machine.power_off()
        farewell = _parting(machine.farewell or "Thanks for playing.")
        self._outgoing.put(f"{CLEAR}{_HAND_BACK}".encode("cp437") + farewell)
        self._outgoing.put(None)
        writer.join(_GOODBYE_SECONDS)

    def _press_keys(self) -> None:
        for _ in range(len(self._keys)):
            self._machine.press_unless_held(self._keys.popleft())

    def _paint(self, prefix: str = "") -> None:
        machine = self._machine
        if machine.wants_redraw:
            machine.wants_redraw = False
            self._painter = Painter(_LEFT, 0)
        output = prefix + self._painter.paint(machine.frame(), _rendition)
        if {Sound.BELL, Sound.EXPLOSION}.intersection(machine.sounds):
            output += "\a"
        machine.sounds.clear()
        if output:
            self._sending = True
            self._outgoing.put(output.encode("cp437"))

    def _hang_up(self) -> None:
        self._hung_up = True
        self._wakes.put(None)

    def _read(self) -> None:
        """Queue the caller's keys until the line dies.

        A burst is taken for a paste, and dropped.
        """
        decoder, heard_at, is_a_burst = Decoder(), 0.0, False
        with suppress(OSError):
            while data := self._line.read():
                silence, heard_at = time.monotonic() - heard_at, time.monotonic()
                if silence > _SEQUENCE_SECONDS:
                    decoder = Decoder()  # what looked like the start of a sequence was noise
                keys = decoder.feed(data)
                goes_on = is_a_burst and silence < _BURST_SECONDS
                is_a_burst = goes_on or len(keys) > _MOST_KEYS_AT_ONCE
                if not is_a_burst and len(self._keys) < _TYPE_AHEAD:
                    self._keys.extend(keys)
                    self._wakes.put(None)
        self._hang_up()

    def _write(self) -> None:
        with suppress(OSError):
            while data := self._outgoing.get():
                self._line.write(data)
                self._sending = False
                self._wakes.put(None)
        self._hang_up()


@cache
def _rendition(inverse: bool, color: int) -> str:
    """Return the ANSI parameters that give a cell its colours.

    Inverse is sent as swapped colours, since BBS clients disagree about reverse video.
    """
    foreground, background = (_PC_COLORS[shade] for shade in divmod(color, 16))
    if inverse:
        foreground, background = background, foreground
    # 0 resets to white (7) on black (0), 1 is bright, 3n sets the letters and 4n the background.
    codes = ["0"]
    codes += ["1"] if foreground >= 8 else []
    codes += [f"3{foreground % 8}"] if foreground % 8 != 7 else []
    codes += [f"4{background % 8}"] if background % 8 else []
    return ";".join(codes)
