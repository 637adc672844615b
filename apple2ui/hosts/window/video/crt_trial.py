"""Finds out whether this machine is quick enough for the CRT effect."""

import time
from collections.abc import Callable

import pyglet
from pyglet import gl

from apple2ui.machine.computer import Machine
from apple2ui.machine.switches import EFFECTS, Effects

_SLOWEST_FRAME_SECONDS = 0.05
_TRIES = 5  # the best counts, as other programs may be busy for a moment
_SECONDS_BETWEEN = 0.3


class CrtTrial:
    """Times whole frames, and turns to scanlines for this run if none is quick enough."""

    def __init__(
        self, machine: Machine, draw: Callable[[], None], wake: Callable[[], None]
    ) -> None:
        self._machine = machine
        self._draw = draw
        self._wake = wake

    def begin(self) -> None:
        pyglet.clock.unschedule(self._try)
        pyglet.clock.schedule_once(self._try, _SECONDS_BETWEEN, _TRIES)

    def _try(self, dt: float, tries_left: int) -> None:
        settings = self._machine.settings
        if settings.is_chosen(EFFECTS):
            return
        began = time.perf_counter()
        self._draw()
        gl.glFinish()
        if time.perf_counter() - began <= _SLOWEST_FRAME_SECONDS:
            return
        if tries_left > 1:
            pyglet.clock.schedule_once(self._try, _SECONDS_BETWEEN, tries_left - 1)
            return
        settings.override(EFFECTS, Effects.SCANLINES)
        self._machine.notices.append(
            "Scanlines, as the CRT effect is slow here. Shift+F9 changes it"
        )
        self._wake()
