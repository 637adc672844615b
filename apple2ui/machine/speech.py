"""A program describes its screen with these records, for a player who cannot see it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class SpokenButton(NamedTuple):
    """Offers a screen reader something to press, by name."""

    name: str
    press: Callable[[], object]


class Description(NamedTuple):
    """Puts a screen into words."""

    subject: object = None
    """When this changes, the screen is another one and is read out afresh."""
    lines: Sequence[str] = ()
    field: Sequence[str] = ()
    """A line for each row, if it has a field."""
    squares_open: int = 0
    focus: str = ""
    """The square under the cursor, or the selected control."""
    buttons: Sequence[SpokenButton] = ()
