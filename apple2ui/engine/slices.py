"""Slow work is a generator that yields between slices, and returns its result."""

from collections.abc import Callable, Generator
from typing import TypeVar

Progress = TypeVar("Progress")
Result = TypeVar("Result")


def finish(
    work: Generator[Progress, None, Result], report: Callable[[Progress], None] = lambda _: None
) -> Result:
    """Do it all at once, passing on whatever it yields."""
    while True:
        try:
            report(next(work))
        except StopIteration as stop:
            result: Result = stop.value
            return result
