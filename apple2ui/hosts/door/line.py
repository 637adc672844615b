"""Opens the caller's line: standard input and output, or a socket inherited from the BBS."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import NamedTuple

from apple2ui.errors import InputError

_CHUNK = 4096


class Connection(NamedTuple):
    """Reads from and writes to a caller. Both block; a dead line gives no bytes, or OSError."""

    reader: int
    writer: int
    receive: Callable[[int], bytes]
    send: Callable[[bytes], int]

    def read(self) -> bytes:
        while True:
            try:
                return self.receive(_CHUNK)
            except BlockingIOError:
                _wait([self.reader], [])

    def write(self, data: bytes) -> None:
        while data:
            try:
                data = data[self.send(data) :]
            except BlockingIOError:
                _wait([], [self.writer])


def open_line(handle: int | None) -> AbstractContextManager[Connection]:
    return _standard_streams() if handle is None else _socket(handle)


def errors_join_output() -> bool:
    """Whether standard error leads where standard output does."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # A pipe has no file number here, so `sameopenfile` takes any two for one.
        compare = getattr(ctypes.WinDLL("kernelbase"), "CompareObjectHandles", None)
        if compare is None:  # before Windows 10 there is no telling
            return True
        handles = (ctypes.c_void_p(msvcrt.get_osfhandle(stream)) for stream in (1, 2))
        share_the_console = os.isatty(1) and os.isatty(2)
        return share_the_console or bool(compare(*handles))
    return os.path.sameopenfile(1, 2)


def _wait(readers: list[int], writers: list[int]) -> None:
    """Wait on the line, which the BBS shares and may have made non-blocking."""
    import select

    select.select(readers, writers, [])


@contextmanager
def _socket(handle: int) -> Iterator[Connection]:
    import socket

    try:
        connection = socket.socket(fileno=handle)
    except (OSError, OverflowError, TypeError):
        raise InputError(
            f"DOOR32.SYS names socket {handle}, but the door did not inherit it; "
            "have the BBS pass the socket on, or use standard input and output"
        ) from None
    try:
        yield Connection(handle, handle, connection.recv, connection.send)
    finally:
        connection.detach()  # the call goes on after the door


@contextmanager
def _standard_streams() -> Iterator[Connection]:
    line = Connection(0, 1, partial(os.read, 0), partial(os.write, 1))
    if sys.platform == "win32":
        import msvcrt

        for stream in (line.reader, line.writer):
            msvcrt.setmode(stream, os.O_BINARY)
        yield line
    elif os.isatty(line.reader):
        import termios
        import tty

        mode = termios.tcgetattr(line.reader)
        tty.setraw(line.reader, termios.TCSANOW)
        try:
            yield line
        finally:
            with suppress(termios.error):
                termios.tcsetattr(line.reader, termios.TCSANOW, mode)
    else:
        yield line
