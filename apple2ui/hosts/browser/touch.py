"""Judges what each touch meant, from its own times and places.

A page can stall, and then hand over a second's events at once. So nothing here asks when an event
arrived. When in doubt a touch does nothing: a lost tap costs a moment, but a wrong one can lose the
game.
"""

from dataclasses import dataclass
from enum import Enum, auto
from math import dist, inf
from typing import Protocol

from apple2ui.hosts.browser.thumbs import Spot
from apple2ui.hosts.monitor.shaping import FINGERTIP
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Point
from apple2ui.machine.program import earliest
from apple2ui.machine.switches import HOLD_TIME
from apple2ui.machine.touch import Drag, Press, ThumbKey

TREMOR = 10
"""The pixels by which a finger may stray, and still be where it landed."""
_LONGEST_TAP = 0.75  # of a hold
_DOUBLE_TAP_SECONDS = 0.5
_PINCH = 1.25  # how many times further apart, or closer, two fingers must come


class Surface(Protocol):
    """Says what lies under the fingers."""

    def point_towards(self, spot: Spot) -> Point:
        """The dot at a spot, as if the picture had no edge."""

    def is_on_picture(self, spot: Spot) -> bool: ...

    def key_at(self, spot: Spot) -> ThumbKey | None: ...


class _State(Enum):
    """Says what a touch may yet turn out to be."""

    STILL = auto()  # a tap or a hold
    HOLDING = auto()  # its flag is shown, but is not put down until it lifts
    SLIDING = auto()
    SPENT = auto()  # nothing more


@dataclass
class _Touch:
    """Follows one finger, from its landing to its lifting."""

    landed: Spot
    landed_at: float
    key: ThumbKey | None
    now: Spot
    state: _State = _State.STILL
    is_meant: bool = True
    """False once it seems to have been aimed at something else, or only to be resting."""
    is_sideways: bool = False


class Finger:
    """Turns touches into taps, holds, drags and pinches. Times are the machine's."""

    def __init__(self, machine: Machine, surface: Surface) -> None:
        self._machine, self._surface = machine, surface
        self._touches: dict[int, _Touch] = {}
        self._view: object = None
        self._view_shown_at = -inf
        self._last_press: Spot | None = None
        """Where the touch was that has just acted, until its result has been shown."""
        self._spent: tuple[Spot, float] | None = None
        """Where a touch last changed the view, and when that was shown."""

    @property
    def due_at(self) -> float | None:
        """When a touch will have become a hold."""
        return earliest(*(touch.landed_at + self._hold_seconds for touch in self._would_be_holds()))

    def note_view(self, view: object, now: float) -> None:
        """Note what has just been shown. If it is new, fingers already down will press nothing."""
        if view != self._view:
            self._view, self._view_shown_at = view, now
            self._spent = (self._last_press, now) if self._last_press else None
            for touch in self._touches.values():
                self._disown(touch)
        self._last_press = None

    def down(self, number: int, spot: Spot, time: float) -> None:
        self.cancel(number)  # its lifting was never heard
        key = self._surface.key_at(spot)
        touch = self._touches[number] = _Touch(spot, time, key, spot)
        touch.is_meant = time >= self._view_shown_at and not self._is_second_tap(spot, time)
        if not (key or self._surface.is_on_picture(spot)):
            touch.state = _State.SPENT
        elif key and key.repeats and touch.is_meant:
            key.press()

    def move(self, number: int, *path: Spot) -> None:
        """Follow a finger through the places that it has been since it was last heard of."""
        if not (touch := self._touches.get(number)) or touch.state is _State.SPENT:
            return
        if touch.key:
            if not all(self._is_on(touch.key, spot) for spot in path):
                self._spend(touch)
            return
        if touch.state is not _State.SLIDING:
            if all(dist(spot, touch.landed) <= TREMOR for spot in path):
                return
            self._disown(touch)
            across, down = (
                abs(to - start) for to, start in zip(path[-1], touch.landed, strict=True)
            )
            touch.state, touch.is_sideways = _State.SLIDING, across > down
        before, touch.now = touch.now, path[-1]
        if not self._follow_pinch(touch):
            start, last, now = map(self._surface.point_towards, (touch.landed, before, touch.now))
            self._machine.drag(Drag(start, last, now, touch.is_sideways))

    def up(self, number: int, spot: Spot, time: float) -> None:
        if not (touch := self._touches.get(number)):
            return
        self.move(number, spot)
        has_stayed = touch.is_meant and touch.state in (_State.STILL, _State.HOLDING)
        press = self._press_of(touch, time - touch.landed_at)
        self.cancel(number)
        for other in self._touches.values():
            if other.landed_at < touch.landed_at - self._hold_seconds:
                self._disown(other)  # it has been lying there while this one played
        if not has_stayed:
            return
        self._last_press = touch.landed
        if not touch.key:
            self._machine.touch(self._surface.point_towards(touch.landed), press)
        elif not touch.key.repeats:
            touch.key.press()

    def cancel(self, number: int) -> None:
        if touch := self._touches.pop(number, None):
            self._spend(touch)

    def cancel_all(self) -> None:
        for number in list(self._touches):
            self.cancel(number)

    def show_holds(self, now: float) -> None:
        """Show the flag of a finger that has stayed long enough."""
        for touch in self._would_be_holds():
            if now >= touch.landed_at + self._hold_seconds:
                touch.state = _State.HOLDING
                self._machine.rest_finger(self._surface.point_towards(touch.landed))

    @property
    def _hold_seconds(self) -> float:
        return self._machine.settings[HOLD_TIME] / 1000

    def _would_be_holds(self) -> list[_Touch]:
        touches = self._touches.values()
        return [t for t in touches if t.state is _State.STILL and t.is_meant and not t.key]

    def _press_of(self, touch: _Touch, seconds: float) -> Press:
        if seconds >= self._hold_seconds:
            return Press.HOLD
        # After a stall, a flag may have been shown under a finger that had lifted already.
        is_a_tap = seconds <= _LONGEST_TAP * self._hold_seconds and touch.state is _State.STILL
        return Press.TAP if is_a_tap else Press.IN_DOUBT

    def _is_second_tap(self, spot: Spot, time: float) -> bool:
        """Whether it is the rest of a double tap, whose first half has changed the view."""
        if not self._spent:
            return False
        first, shown_at = self._spent
        return time < shown_at + _DOUBLE_TAP_SECONDS and dist(spot, first) < FINGERTIP

    def _is_on(self, key: ThumbKey, spot: Spot) -> bool:
        there = self._surface.key_at(spot)
        return there is not None and there.word == key.word

    def _follow_pinch(self, touch: _Touch) -> bool:
        """Zoom if two fingers have come far enough, and say whether this one is half of a pinch."""
        for other in self._touches.values():
            came_together = abs(other.landed_at - touch.landed_at) < self._hold_seconds
            if other is touch or other.key or other.state is _State.SPENT:
                continue
            if came_together or other.state is _State.SLIDING:
                self._disown(other)
                times = dist(touch.now, other.now) / max(dist(touch.landed, other.landed), 1)
                if not 1 / _PINCH < times < _PINCH:
                    (x, y), (other_x, other_y) = touch.landed, other.landed
                    middle = self._surface.point_towards(Spot((x + other_x) / 2, (y + other_y) / 2))
                    self._machine.pinch(middle, spreads=times > 1)
                    touch.state = other.state = _State.SPENT
                return True
        return False

    def _disown(self, touch: _Touch) -> None:
        """See that a touch will press nothing, though it may still drag."""
        touch.is_meant = False
        if touch.state is _State.HOLDING:
            touch.state = _State.STILL
            self._machine.rest_finger(None)

    def _spend(self, touch: _Touch) -> None:
        """End a touch's effect: it will neither press nor drag, and its key stops repeating."""
        self._disown(touch)
        touch.state = _State.SPENT
        if touch.key and touch.key.repeats:
            self._machine.repeater.let_go()
