"""What a program can say of its screen, for a player who cannot see it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class SpokenButton(NamedTuple):
    """Something that can be pressed, by the name that a screen reader gives it."""

    name: str
    press: Callable[[], object]


class Description(NamedTuple):
    """A screen in words."""

    subject: object = None
    """When this changes, the screen is another one and is read out afresh."""
    lines: Sequence[str] = ()
    field: Sequence[str] = ()
    """A line for each row, if it has a field."""
    squares_open: int = 0
    focus: str = ""
    """The square under the cursor, or the selected control."""
    buttons: Sequence[SpokenButton] = ()
