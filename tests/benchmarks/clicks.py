"""The time from a real click to changed pixels on an X server."""

import ctypes
import time
from contextlib import ExitStack
from statistics import median, quantiles

from tests.desktop import running, x_server

_WATCHED = 48  # pixels each way, around the pointer
_ALL_PLANES, _Z_PIXMAP = ctypes.c_ulong(0xFFFFFFFF), 2


class _Image(ctypes.Structure):
    _fields_ = (("sizes", ctypes.c_int * 4), ("data", ctypes.c_void_p))


class Desk:
    """A pointer, and an eye on the pixels under it."""

    def __init__(self, name, x, y):
        self.x11, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.x11.XGetImage.restype = ctypes.POINTER(_Image)
        self.display = ctypes.c_void_p(self.x11.XOpenDisplay(name.encode()))
        self.root = ctypes.c_ulong(self.x11.XDefaultRootWindow(self.display))
        self.corner = (x - _WATCHED // 2, y - _WATCHED // 2)
        self.xtest.XTestFakeMotionEvent(self.display, -1, x, y, 0)

    def pixels(self):
        image = self.x11.XGetImage(
            self.display, self.root, *self.corner, _WATCHED, _WATCHED, _ALL_PLANES, _Z_PIXMAP
        )
        pixels = ctypes.string_at(image.contents.data, 4 * _WATCHED**2)
        self.x11.XDestroyImage(image)
        return pixels

    def right_button(self, down):
        self.xtest.XTestFakeButtonEvent(self.display, 3, down, 0)
        self.x11.XFlush(self.display)

    def click_time(self):
        before, start = self.pixels(), time.perf_counter()
        self.right_button(True)
        while self.pixels() == before:
            assert time.perf_counter() - start < 5, "the click changed nothing"
            time.sleep(0.0003)
        taken = (time.perf_counter() - start) * 1000
        self.right_button(False)
        time.sleep(0.03)
        return taken


def click_times(commands, clicks=200):
    """The median and the p95 for each command, clicked in turn, each on a display of its own."""
    with ExitStack() as stack:
        displays = [stack.enter_context(x_server(1920, 1080)) for _ in commands]
        for command, environment in zip(commands, displays, strict=True):
            stack.enter_context(running(command, env=environment))
        time.sleep(7)  # until the greeting has gone
        desks = [Desk(environment["DISPLAY"], 800, 400) for environment in displays]
        rounds = [[desk.click_time() for desk in desks] for _ in range(clicks)]
    return [(median(times), quantiles(times, n=20)[-1]) for times in zip(*rounds, strict=True)]
