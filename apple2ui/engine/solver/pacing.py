"""Runs long work in slices, and stops it when it has had its allowance."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Work = Generator[int, None, T]
"""Yields the steps it has just taken, each about a microsecond, then returns its answer."""

_SLICE_STEPS = 3_500


def paced(work: Work[T], allowance: int) -> Generator[None, None, T | None]:
    """The answer, or None if it takes more steps than allowed. Yields between slices."""
    spent = paused_at = 0
    while spent <= allowance:
        try:
            spent += next(work)
        except StopIteration as stop:
            answer: T = stop.value
            yield
            return answer
        if spent - paused_at >= _SLICE_STEPS:
            paused_at = spent
            yield
    yield
    return None
