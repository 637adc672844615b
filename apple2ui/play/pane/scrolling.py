"""Which part of a field is in view, when there is no room for all of it."""

from apple2ui.engine.grid import TOP_LEFT, Grid, Square

_MARGIN = 2


class Scroll:
    """Keeps a square in view when it changes, and otherwise stays where the player has put it."""

    def __init__(self) -> None:
        self._corner = TOP_LEFT
        self._followed: Square | None = None
        self._room = (0, 0)

    def view(self, grid: Grid, across: int, down: int, square: Square) -> tuple[range, range]:
        """The columns and the rows to show, when there is room for so many."""
        left, top = self._corner
        was_in_view = all(
            0 <= place - start < room
            for place, start, room in zip(square, self._corner, self._room, strict=True)
        )
        if square != self._followed or (was_in_view and (across, down) != self._room):
            left, top = _near(left, across, square.column), _near(top, down, square.row)
        left, top = max(min(left, grid.width - across), 0), max(min(top, grid.height - down), 0)
        self._corner, self._followed, self._room = Square(left, top), square, (across, down)
        return range(left, left + across), range(top, top + down)

    def stay_for(self, square: Square) -> None:
        """Do not follow this square: the field must not slide under the mouse."""
        self._followed = square

    def move(self, across: int, down: int) -> None:
        self._corner = self._corner.moved(across, down)

    def centre_on(self, column: int | None = None, row: int | None = None) -> None:
        (left, top), (across, down) = self._corner, self._room
        self._corner = Square(
            left if column is None else column - across // 2,
            top if row is None else row - down // 2,
        )


def _near(first: int, room: int, place: int) -> int:
    """The first of the rows or columns to show. It stays, until a place comes near the edge."""
    return first if first + _MARGIN <= place < first + room - _MARGIN else place - room // 2
