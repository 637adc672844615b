"""Splits what the player can see into the obvious, and groups of squares that need counting.

The frontier is the covered squares that touch a number, and the interior is the rest. To settle a
square is to prove it safe or a mine. `Squares` is an int used as a set of bits, one for each square
(see `engine.grid`).
"""

from typing import NamedTuple

from apple2ui.engine.grid import Grid, Squares, each, first
from apple2ui.engine.position import Position
from apple2ui.errors import InputError


class ImpossiblePositionError(InputError):
    """Signals that no arrangement of mines fits what is shown."""

    @classmethod
    def at(cls, grid: Grid, number: Squares) -> "ImpossiblePositionError":
        return cls(f"impossible position: no mines can fit the number at {grid.square(number)}")


class Clue(NamedTuple):
    """Says that a number still needs this many mines among these unknown squares."""

    number: Squares
    unknown: Squares
    mines: int


class Frontier(NamedTuple):
    """Sorts the covered squares by what the numbers say of them."""

    safe: Squares
    mined: Squares
    groups: list[list[Clue]]
    """Clues in different groups share no square. Each group is in order along the frontier."""
    interior: Squares
    """Covered squares that no number touches."""


def survey(position: Position, assumed_safe: Squares = 0) -> Frontier:
    """Settle what single numbers can, and group the clues that are left for counting."""
    grid = position.grid
    safe, mined = settle_single_numbers(position, assumed_safe)
    unknown = position.covered & ~safe & ~mined
    numbers = grid.around(unknown) & position.opened
    unmet = position.numbers.differences(grid.count_neighbours(mined)) & position.opened & ~numbers
    if unmet:
        raise ImpossiblePositionError.at(grid, unmet)
    interior = unknown & ~grid.around(numbers)
    return Frontier(safe, mined, group_clues(position, numbers, unknown, mined), interior)


def settle_single_numbers(position: Position, safe: Squares = 0) -> tuple[Squares, Squares]:
    """Find the squares that are proven safe, and mined, by taking one number at a time."""
    grid, opened, numbers, _, start = position
    safe |= start
    covered = position.covered
    mined = 0
    while True:
        full = opened & ~numbers.differences(grid.count_neighbours(covered & ~safe))
        mined |= grid.around(full) & covered & ~safe
        met = opened & ~numbers.differences(grid.count_neighbours(mined))
        cleared = grid.around(met) & covered & ~mined & ~safe
        if not cleared:
            return safe, mined
        safe |= cleared


def group_clues(
    position: Position, numbers: Squares, unknown: Squares, mined: Squares
) -> list[list[Clue]]:
    """Make a clue of each number, and put the clues that share unknown squares in one group."""
    around = position.grid.around
    groups = []
    while numbers:
        group = []
        waiting = [first(numbers)]
        numbers ^= waiting[0]
        while waiting:
            # Depth first follows the frontier, which keeps few numbers half counted at a time.
            number = waiting.pop()
            neighbours = around(number)
            needed = position.numbers.at(number) - (neighbours & mined).bit_count()
            touched = neighbours & unknown
            if not 0 <= needed <= touched.bit_count():
                raise ImpossiblePositionError.at(position.grid, number)
            group.append(Clue(number, touched, needed))
            if linked := around(touched) & numbers:
                numbers ^= linked
                waiting.extend(each(linked))
        groups.append(group)
    return groups
