"""Turns the joystick and the d-pad into single steps, which repeat while they are held."""

from math import copysign, hypot, inf
from typing import NamedTuple

_CENTRE, _FULL = 127, 255
_DEAD_ZONE = 0.2
_AIMING_SECONDS = 0.05  # a device reports each axis apart, so even a full push may yet turn
_FLICK_SECONDS = 0.3  # a push shorter than this moves exactly one square
_TOP_SPEED = 18  # squares a second
_D_PAD_SPEED = 12
_DIAGONAL = 0.6  # the lesser axis must be this share of the greater to count
_MARGIN = 1e-6  # seconds, so that rounding cannot bring a wake just before its step


class Nudge(NamedTuple):
    """Describes one step of the stick: -1, 0 or 1 each way, with right and down positive."""

    across: int
    down: int
    first: bool
    """Whether the push has just begun."""


class Joystick:
    """A push makes one step. If it is held it makes more, faster the further it is tilted."""

    def __init__(self) -> None:
        self.axes = (_CENTRE, _CENTRE)
        """As the Apple reads them: from 0 at the top left to 255."""
        self.used = False
        self._aim: tuple[float, float] | None = None
        """The furthest point of a push whose first step is still to come."""
        self._pushed_at: float | None = None
        self._counted_to = 0.0
        self._travel = [0.0, 0.0]

    def move(self, x: float, y: float, now: float) -> list[Nudge]:
        """Tilt the stick, from -1 to 1 each way.

        Take the steps that are due before calling this.
        """
        self.axes = (_reading(x), _reading(y))
        reach = _reach(self._tilt)
        if reach > _DEAD_ZONE and self._pushed_at is None:
            self.used = True
            self._pushed_at, self._aim, self._travel = now, self._tilt, [0.0, 0.0]
            self._counted_to = now + _FLICK_SECONDS
        elif self._aim:
            self._aim = max(self._aim, self._tilt, key=lambda tilt: hypot(*tilt))
        if reach > _DEAD_ZONE:
            return []
        self._pushed_at = None
        return self.first_step()

    def due_at(self) -> float | None:
        """Return when the next step will be due, or None if none is coming."""
        if self._pushed_at is None or self._counted_to == inf:
            return None
        if self._aim:
            return self._pushed_at + _AIMING_SECONDS + _MARGIN
        waits = (
            (1 - travel * copysign(1, speed)) / abs(speed) if speed else inf
            for travel, speed in zip(self._travel, self._speeds(), strict=True)
        )
        return self._counted_to + min(waits) + _MARGIN

    def take(self, now: float, limit: int) -> list[Nudge]:
        """Use up and return the steps that have come due, at most `limit` repeats on each axis."""
        if self._pushed_at is None or now < self._pushed_at + _AIMING_SECONDS:
            return []
        nudges = self.first_step()
        seconds, self._counted_to = max(now - self._counted_to, 0), max(now, self._counted_to)
        for axis, speed in enumerate(self._speeds()):
            self._travel[axis] += speed * seconds
            steps = int(self._travel[axis])
            self._travel[axis] -= steps
            sign = int(copysign(1, steps))
            nudge = Nudge(0, sign, first=False) if axis else Nudge(sign, 0, first=False)
            nudges += [nudge] * min(abs(steps), limit)
        return nudges

    def first_step(self) -> list[Nudge]:
        """Use up and return a push's first step, if that is still waiting for its direction."""
        aim, self._aim = self._aim, None
        if not aim:
            return []
        across, down = (
            int(copysign(1, tilt)) if abs(tilt) >= _DIAGONAL * _reach(aim) else 0 for tilt in aim
        )
        return [Nudge(across, down, first=True)]

    def let_go(self) -> None:
        """Make no more steps until the stick is pushed afresh."""
        self._counted_to = inf

    @property
    def _tilt(self) -> tuple[float, float]:
        x, y = (
            (axis - _CENTRE) / (_FULL - _CENTRE if axis > _CENTRE else _CENTRE)
            for axis in self.axes
        )
        return x, y

    def _speeds(self) -> list[float]:
        beyond = (max(abs(tilt) - _DEAD_ZONE, 0) / (1 - _DEAD_ZONE) for tilt in self._tilt)
        return [
            copysign(share * _TOP_SPEED, tilt)
            for share, tilt in zip(beyond, self._tilt, strict=True)
        ]


class DPad:
    """A press of the d-pad makes one step. If it is held it makes more, at a steady speed."""

    def __init__(self) -> None:
        self._held = (0, 0)
        self.due_at: float | None = None

    def hold(self, across: int, down: int, now: float) -> list[Nudge]:
        """Note which way the d-pad is held, and return a step for any direction newly pressed."""
        (was_across, was_down), self._held = self._held, (across, down)
        if self._held == (was_across, was_down):
            return []
        self.due_at = now + _FLICK_SECONDS if across or down else None
        step = (across * (across != was_across), down * (down != was_down))
        return [Nudge(*step, first=True)] if any(step) else []

    def take(self, now: float, limit: int) -> list[Nudge]:
        """Use up and return the steps that have come due, at most `limit` of them."""
        if self.due_at is None or now < self.due_at:
            return []
        steps = int((now - self.due_at) * _D_PAD_SPEED) + 1
        self.due_at += steps / _D_PAD_SPEED
        return [Nudge(*self._held, first=False)] * min(steps, limit)

    def let_go(self) -> None:
        self.due_at = None


def _reading(tilt: float) -> int:
    """Convert a tilt, from -1 to 1, into the Apple's reading, from 0 to 255."""
    return round(_CENTRE + max(min(tilt, 1), -1) * (_FULL - _CENTRE if tilt > 0 else _CENTRE))


def _reach(tilt: tuple[float, float]) -> float:
    return max(map(abs, tilt))
