"""Says where the mines are, which is the hidden half of a game.

An opening is a patch of empty squares, which one reveal uncovers along with the numbers round it.
`Squares` is an int used as a set of bits, one for each square (see `engine.grid`).
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from apple2ui.engine.dice import Dice
from apple2ui.engine.grid import Counts, Grid, Square, Squares, first

# The manual's difficulty factors, in hundredths so that the division is exact.
_FACTORS = (1250, 1000, 800, 650, 500, 400, 315, 250, 200)
LEVELS = range(1, len(_FACTORS) + 1)


class FirstMove(StrEnum):
    """Says how well the first reveal is protected: not at all, from a mine, or as an opening."""

    RISKY = "risky"
    SAFE = "safe"
    OPEN = "open"


@dataclass(frozen=True)
class Layout:
    """Holds a grid with its mines laid."""

    grid: Grid
    mines: Squares
    start: Square | None = None
    opened: Squares = 0
    """Squares that are already revealed when play begins, as in an exercise."""

    @cached_property
    def safe(self) -> Squares:
        return self.grid.squares & ~self.mines

    @cached_property
    def fingerprint(self) -> str:
        """Identify a field by its outline and its mines, wherever a game on it starts."""
        from hashlib import sha256  # it loads OpenSSL, which no title screen needs

        picture = self.grid.picture([(self.grid.squares, "."), (self.mines, "*")])
        return sha256("\n".join(picture).encode()).hexdigest()[:16]

    @property
    def safe_start(self) -> Squares:
        """Return the square that a player is told is safe to begin on, if there is one."""
        return self.grid.only(self.start) & self.safe if self.start and not self.opened else 0

    @cached_property
    def empty(self) -> Squares:
        """Return the safe squares that have no mine beside them."""
        return self.grid.squares & ~self.grid.around(self.mines)

    @cached_property
    def numbers(self) -> Counts:
        return self.grid.count_neighbours(self.mines)

    @cached_property
    def bbbv(self) -> int:
        """Count the 3BV, the fewest reveals that win: each opening, and each number beside none."""
        return self.bbbv_in(self.safe)

    def bbbv_in(self, squares: Squares) -> int:
        """Count the 3BV that these squares solve. An opening counts once it is whole."""
        empty = self.empty & ~self.opened
        solved = (squares & self.safe & ~self.opened & ~self.grid.around(empty)).bit_count()
        while empty:
            opening = self.grid.flood(first(empty), empty)
            is_whole = not (opening & ~squares)
            solved += is_whole
            empty &= ~opening
        return solved

    def opening(self, squares: Squares, blocked: Squares = 0) -> Squares:
        """Find everything that revealing these safe squares uncovers."""
        through = self.empty & ~blocked
        return squares | (self.grid.around(self.grid.flood(squares & through, through)) & ~blocked)


def mines_for_level(area: int, level: int) -> int:
    return area * 100 // _FACTORS[level - 1]


def scatter(grid: Grid, mines: int, start: Square, first_move: FirstMove, dice: Dice) -> Layout:
    """Lay mines at random, protecting the first move as far as there is room to."""
    clear = 0 if first_move is FirstMove.RISKY else grid.only(start)
    if first_move is FirstMove.OPEN and (grid.squares & ~grid.around(clear)).bit_count() >= mines:
        clear = grid.around(clear)
    return Layout(grid, dice.some_of(grid.squares & ~clear, mines), start)
