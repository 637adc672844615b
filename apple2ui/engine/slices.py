"""Runs slow work a little at a time, so that the screen does not freeze.

Such work is written as a generator, which returns its result. A slice is what it does between one
yield and the next.
"""

from collections.abc import Callable, Generator
from typing import TypeVar

Progress = TypeVar("Progress")
Result = TypeVar("Result")


Work = Generator[int, None, Result]
"""Yields the steps it has just taken, each about a microsecond, then returns its answer."""

_SLICE_STEPS = 3_500


def finish(
    work: Generator[Progress, None, Result], report: Callable[[Progress], object] = lambda _: None
) -> Result:
    """Run the work to its end and return its result. Whatever it yields goes to `report`."""
    while True:
        try:
            report(next(work))
        except StopIteration as stop:
            result: Result = stop.value
            return result


def paced(work: Work[Result], allowance: int) -> Generator[None, None, Result | None]:
    """Run the work in slices. Return its answer, or None if it takes more steps than allowed."""
    spent = paused_at = 0
    while spent <= allowance:
        try:
            spent += next(work)
        except StopIteration as stop:
            answer: Result = stop.value
            yield
            return answer
        if spent - paused_at >= _SLICE_STEPS:
            paused_at = spent
            yield
    yield
    return None
