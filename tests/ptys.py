"""Runs the real command on a pseudo-terminal or a socket, and reads its screen with pyte."""

import os
import select
import struct
import subprocess
import sys
from contextlib import contextmanager, suppress

import pyte

from tests.desktop import MINEFIELD, eventually, running

# Makes the pty the child's controlling terminal, as a login or a BBS does.
_LOGIN = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"


class Viewer:
    def __init__(self, process, descriptor, columns=80, rows=24):
        self.process, self.descriptor = process, descriptor
        self.screen = pyte.Screen(columns, rows)
        self.received = b""
        self._stream = pyte.ByteStream(self.screen)

    def read(self, patience=0.0):
        fresh = b""
        with suppress(OSError):
            while select.select([self.descriptor], [], [], patience)[0]:
                if not (data := os.read(self.descriptor, 65536)):
                    break
                fresh += data
        self.received += fresh
        self._stream.feed(fresh)
        return fresh

    def shows(self, text):
        self.read()
        return text in "\n".join(self.screen.display)

    def see(self, text, seconds=15):
        eventually(lambda: self.shows(text), seconds)
        return self

    def send(self, keys):
        os.write(self.descriptor, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def cell(self, text):
        row = next(row for row, line in enumerate(self.screen.display) if text in line)
        return self.screen.buffer[row][self.screen.display[row].index(text)]

    def resize(self, columns, rows):
        import fcntl
        import termios

        self.screen.resize(rows, columns)
        fcntl.ioctl(self.descriptor, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        return self

    @property
    def cooked(self):
        import termios

        wanted = termios.ECHO | termios.ICANON
        return termios.tcgetattr(self.descriptor)[3] & wanted == wanted

    def hang_up(self):
        """Close the descriptor's line, keeping its number taken so that it can be closed again."""
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self.descriptor)

    def exit_status(self):
        eventually(lambda: self.read() is None or self.process.poll() is not None)
        self.read()
        return self.process.returncode


@contextmanager
def on_pty(*arguments, command=MINEFIELD, **variables):
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "DISPLAY": "", **variables}
    viewer = Viewer(None, ours).resize(80, 24)
    try:
        words = [sys.executable, "-S", "-c", _LOGIN, *command, *map(str, arguments)]
        with running(words, stdin=theirs, env=environment) as viewer.process:
            yield viewer
    finally:
        os.close(ours)
        os.close(theirs)


@contextmanager
def on_socket(make_arguments, command=MINEFIELD):
    """`make_arguments` is told the handle that the door will inherit."""
    import socket

    ours, theirs = socket.socketpair()
    theirs.setblocking(False)
    words = [*command, *map(str, make_arguments(theirs.fileno()))]
    with (
        ours,
        theirs,
        running(words, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]) as process,
    ):
        yield Viewer(process, ours.fileno())
