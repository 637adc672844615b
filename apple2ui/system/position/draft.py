"""A draft is a position that is being edited, and so may be one that no mines could fit."""

from collections.abc import Generator
from math import ceil
from typing import NamedTuple

from apple2ui.engine.field import STANDARD_LEVELS
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.grid import Counts, Grid, Squares
from apple2ui.engine.position import Position
from apple2ui.engine.solver.frontier import ImpossiblePositionError
from apple2ui.engine.solver.odds import WrongTotalError, finding_odds

COVERED, FLAG = "?", "F"
FACES = f"012345678{FLAG}{COVERED}"
_SQUARES_A_MINE = 6


class Draft(NamedTuple):
    """A draft pairs a position with flags, which are only notes: the odds do not trust them."""

    position: Position
    marked: Squares = 0

    @classmethod
    def blank(cls) -> "Draft":
        level = STANDARD_LEVELS["beginner"]
        return cls(Position(level.grid, 0, Counts(), level.mine_count))

    def cleared(self) -> "Draft":
        """Return the same field with every square covered and no flags."""
        return Draft(self.position._replace(opened=0, numbers=Counts()))

    def showing(self, square: Squares, face: str) -> "Draft":
        """Return the draft with a square changed to show one of the `FACES`."""
        position = self.position.showing(square, int(face) if face.isdigit() else None)
        other_flags = self.marked & ~square
        return Draft(position, (other_flags | square) if face == FLAG else other_flags)

    def face_at(self, square: Squares) -> str:
        if square & self.position.opened:
            return str(self.position.numbers.at(square))
        return FLAG if square & self.marked else COVERED

    def with_mines(self, count: int) -> "Draft":
        count = min(max(count, 0), self.position.grid.area)
        return self._replace(position=self.position._replace(mine_count=count))

    def resized(self, width: int, height: int) -> "Draft":
        """Return the draft at another size, grown or cut at its right and its foot."""
        old, grid = self.position.grid, Grid(width, height)

        def moved(squares: Squares) -> Squares:
            return sum(map(grid.only, old.members(squares)))

        _, opened, numbers, mines, _ = self.position
        position = Position(grid, moved(opened), Counts(*map(moved, numbers)), mines)
        return Draft(position, moved(self.marked)).with_mines(mines)

    def as_text(self) -> str:
        """Write the draft in JSMinesweeper's format, which holds the total of mines too."""
        grid, _, numbers, mines, _ = position = self.position
        rows = grid.picture([(position.covered & ~self.marked, "H"), (self.marked, "F")], numbers)
        return "\n".join([f"{grid.width}x{grid.height}x{mines}", *rows, ""])


def draft_of(seen: SeenPosition) -> Generator[None, None, Draft]:
    """Make a draft of a position that was read in, choosing a total of mines if it has none.

    The total is that of the standard level of the same size, if the numbers allow it. Otherwise it
    is a little above the fewest that they allow.
    """
    draft, grid = Draft(seen.position, seen.marked), seen.position.grid
    if seen.has_total:
        return draft
    fewest, most = 0, seen.position.covered.bit_count()
    try:
        yield from finding_odds(seen.position._replace(mine_count=-1))  # to hear which totals fit
    except WrongTotalError as error:
        fewest, most = error.fewest, error.most
    except ImpossiblePositionError:
        pass  # the editor will show why
    levels = STANDARD_LEVELS.values()
    standard = (level.mine_count for level in levels if level.grid.squares == grid.squares)
    spare = ceil((most - fewest) / _SQUARES_A_MINE)
    return draft.with_mines(next((n for n in standard if fewest <= n <= most), fewest + spare))
