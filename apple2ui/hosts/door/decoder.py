"""Turns a caller's bytes into keys, however they are split across reads.

A terminal library cannot do this job: it knows neither telnet nor BBS clients' keys, and takes
longer to import than a door may take to start.
"""

import re

from apple2ui.machine.keys import Key

_TOKEN = re.compile(
    rb"""
      \xff\xfa .{0,256}? \xff\xf0             # a telnet subnegotiation
    | \xff [\xfb-\xfe] . | \xff [^\xfa-\xfe]  # other telnet commands
    | \x1b (?: \[ [0-?]{0,16} | O ) [@-~]     # an escape sequence
    | (?P<unfinished>
        (?: \xff (?: \xfa .{0,257} | [\xfb-\xfe] )? | \x1b (?: \[ [0-?]{0,16} | O )? ) \Z )
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
_PASTE_BEGINS, _PASTE_ENDS = b"\x1b[200~", b"\x1b[201~"
_ARROWS = {"A": Key.UP, "B": Key.DOWN, "C": Key.RIGHT, "D": Key.LEFT}
# The keypad's corners with NumLock off, from xterm, the Linux console and ANSI-BBS clients.
_CORNERS = {"7": ("H", "1~"), "9": ("5~", "V"), "1": ("F", "4~", "K"), "3": ("6~", "U")}
_SEQUENCES: dict[bytes, str] = {
    f"\x1b{opening}{ending}".encode(): key
    for opening in "[O"
    for ending, key in [*_ARROWS.items(), *((e, d) for d, ends in _CORNERS.items() for e in ends)]
}


class Decoder:
    """Finds the keys in a stream. Anything else is dropped: noise, a lone ESC, or a paste."""

    def __init__(self) -> None:
        self._unfinished = b""
        self._after_return = False
        self._is_in_a_paste = False

    def feed(self, data: bytes) -> list[str]:
        """Take more bytes and return their keys. An unfinished sequence is kept for next time."""
        data, self._unfinished = self._unfinished + data, b""
        keys: list[str] = []
        for match in _TOKEN.finditer(data):
            token = match[0]
            if match["unfinished"]:
                self._unfinished = token
                break
            if token == _PASTE_BEGINS or self._is_in_a_paste:
                self._is_in_a_paste = token != _PASTE_ENDS
            elif token == b"\r" or (token == b"\n" and not self._after_return):
                keys.append(Key.RETURN)
            elif token in _SEQUENCES:
                keys.append(_SEQUENCES[token])
            elif b" " <= token <= b"~":
                keys.append(token.decode())
            self._after_return = token == b"\r"
        return keys
