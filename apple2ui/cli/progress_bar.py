"""A bar for a command that may take a while. It shows only on a terminal, and after a moment."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 0.5
_BAR = "{percentage:3.0f}% {bar} {remaining} left"

Report = Callable[[float], object]
"""Takes the share of the work that is done."""


@contextmanager
def progress(*, hidden: bool = False) -> Iterator[Report]:
    if hidden or not sys.stderr.isatty():
        yield lambda share: None
        return
    from tqdm import tqdm

    with tqdm(total=1, bar_format=_BAR, delay=_QUIET_SECONDS, leave=False, miniters=0) as bar:
        yield lambda share: bar.update(min(share, 1) - bar.n)


def part_of(report: Report, done: int, count: int) -> Report:
    """The report for one of several equal jobs."""
    return lambda share: report((done + share) / count)
