"""A position while it is being edited, which may be one that cannot be."""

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
    """Its flags are notes, which the odds do not trust."""

    position: Position
    marked: Squares = 0

    @classmethod
    def blank(cls) -> "Draft":
        level = STANDARD_LEVELS["beginner"]
        return cls(Position(level.grid, 0, Counts(), level.mine_count))

    def cleared(self) -> "Draft":
        """The same field, with every square covered."""
        return Draft(self.position._replace(opened=0, numbers=Counts()))

    def showing(self, square: Squares, face: str) -> "Draft":
        position = self.position.showing(square, int(face) if face.isdigit() else None)
        return Draft(position, self.marked & ~square | square * (face == FLAG))

    def face_at(self, square: Squares) -> str:
        if square & self.position.opened:
            return str(self.position.numbers.at(square))
        return FLAG if square & self.marked else COVERED

    def with_mines(self, count: int) -> "Draft":
        count = min(max(count, 0), self.position.grid.area)
        return self._replace(position=self.position._replace(mine_count=count))

    def resized(self, width: int, height: int) -> "Draft":
        """It grows and shrinks at its right and its foot."""
        old, grid = self.position.grid, Grid(width, height)

        def moved(squares: Squares) -> Squares:
            return sum(map(grid.only, old.members(squares)))

        _, opened, numbers, mines, _ = self.position
        position = Position(grid, moved(opened), Counts(*map(moved, numbers)), mines)
        return Draft(position, moved(self.marked)).with_mines(mines)

    def as_text(self) -> str:
        """As JSMinesweeper writes one, which holds the total too."""
        grid, _, numbers, mines, _ = position = self.position
        rows = grid.picture([(position.covered & ~self.marked, "H"), (self.marked, "F")], numbers)
        return "\n".join([f"{grid.width}x{grid.height}x{mines}", *rows, ""])


def draft_of(seen: SeenPosition) -> Generator[None, None, Draft]:
    """With no total, it takes a standard level's, or else one that proves nothing by itself."""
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
