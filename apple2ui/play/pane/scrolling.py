"""This module chooses which part of a field is in view, when there is no room for all of it."""

from apple2ui.engine.grid import Squares
from apple2ui.play.pane.turning import Orientation

_MARGIN = 2  # the view scrolls when a wanted square has fewer squares than this to the edge

Pair = tuple[float, float]
"""A pair counts squares across and down, as shown. A finger can slide by part of a square."""


class Scroll:
    """This scrolls when the squares of interest change, and otherwise stays where it was put."""

    def __init__(self) -> None:
        self._corner: Pair = (0, 0)
        self._room: Pair = (0, 0)
        self._is_turned = False
        self._followed: tuple[Squares, ...] = ()
        self._centre: Pair | None = None
        """The next view will be centred here, once it is known how much room there is."""

    def view(self, orientation: Orientation, room: Pair, wanted: Squares) -> Pair:
        """Scroll if need be to show the `wanted` squares, and return the view's top left."""
        corner, spans = self._corner, orientation.bounds_of(wanted)
        was_in_view = all(
            first <= span.start and span.stop <= first + old
            for first, old, span in zip(corner, self._room, spans, strict=True)
        )
        has_moved = wanted not in self._followed or orientation.is_turned != self._is_turned
        if self._centre:
            corner = (self._centre[0] - room[0] // 2, self._centre[1] - room[1] // 2)
        elif has_moved or (was_in_view and room != self._room):
            corner = (_near(corner[0], room[0], spans[0]), _near(corner[1], room[1], spans[1]))
        if has_moved:
            self._followed = (wanted,)
        across, down = orientation.extent
        self._corner = (
            max(min(corner[0], across - room[0]), 0),
            max(min(corner[1], down - room[1]), 0),
        )
        self._room, self._is_turned, self._centre = room, orientation.is_turned, None
        return self._corner

    def stay_for(self, *wanted: Squares) -> None:
        """Do not scroll to these squares: the field must not slide under a mouse or a finger."""
        self._followed = wanted

    def move(self, across: float, down: float) -> None:
        self._corner = (self._corner[0] + across, self._corner[1] + down)

    def centre_on(self, column: int | None = None, row: int | None = None) -> None:
        (left, top), (across, down) = self._corner, self._room
        self._centre = (
            left + across // 2 if column is None else column,
            top + down // 2 if row is None else row,
        )


def _near(first: float, room: float, span: range) -> float:
    """Return the first row or column to show.

    It stays as it is until the span comes near an edge of the view, and then the span is centred.
    """
    if first + _MARGIN <= span.start and span.stop <= first + room - _MARGIN:
        return first
    return span.start - (room - len(span) + 1) // 2
