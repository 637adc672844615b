"""Runs slow work a little at a time, so that the machine can still take input.

A job is a generator. A "slice" is what it does from one `yield` to the next, and one slice is done
each time the machine wakes.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

Result = TypeVar("Result")


class Work:
    """Runs one job at a time. It counts as true while it has a job."""

    def __init__(self) -> None:
        self._job: tuple[Generator[Any, None, Any], Callable[[Any], object]] | None = None
        self.share = 0.0
        """How much is done, if the job yields that."""

    def __bool__(self) -> bool:
        return self._job is not None

    def begin(
        self,
        slices: Generator[Any, None, Result],
        then: Callable[[Result], object] = lambda _: None,
    ) -> None:
        """Take a job in place of any other. Its result goes to `then`."""
        self._job, self.share = (slices, then), 0.0

    def begin_at_once(
        self,
        slices: Generator[Any, None, Result],
        then: Callable[[Result], object] = lambda _: None,
    ) -> None:
        """Begin a job and do its first slice now, so that a short job ends before it is seen."""
        self.begin(slices, then)
        self.go_on()

    def go_on(self) -> None:
        """Do one slice."""
        if not (job := self._job):
            return
        slices, then = job
        try:
            self.share = max(self.share, next(slices) or 0)
        except StopIteration as stop:
            if self._job is job:  # or else the slice has begun another
                self._job = None
            then(stop.value)

    def drop(self) -> None:
        self._job = None
