"""A slow command shows a progress bar, but only on a terminal and only after a moment."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 0.5
_BAR = "{percentage:3.0f}% {bar} {remaining} left"

Report = Callable[[float], object]
"""A report is called with the share of the work that is done, from 0 to 1."""


@contextmanager
def progress(*, hidden: bool = False) -> Iterator[Report]:
    """Show a bar for the length of a `with` block, and yield the function that moves it."""
    if hidden or not sys.stderr.isatty():
        yield lambda share: None
        return
    from tqdm import tqdm

    with tqdm(total=1, bar_format=_BAR, delay=_QUIET_SECONDS, leave=False, miniters=0) as bar:
        yield lambda share: bar.update(min(share, 1) - bar.n)


def part_of(report: Report, done: int, count: int) -> Report:
    """Return the report for one of `count` equal jobs, when `done` of them are finished."""
    return lambda share: report((done + share) / count)
