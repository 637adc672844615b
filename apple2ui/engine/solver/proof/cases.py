"""Proves a square from many numbers at once, or the mine total, by ruling out the opposite.

`Squares` is an int used as a set of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple

from apple2ui.engine.grid import Squares, each
from apple2ui.engine.position import Position
from apple2ui.engine.solver.counting import Arrangements, Budget, TooHardError
from apple2ui.engine.solver.frontier import ImpossiblePositionError, group_clues
from apple2ui.engine.solver.odds import PLAY_BUDGET


class Claim(NamedTuple):
    """Names the one square that is to be proven: as a mine, or as safe. The other set is empty."""

    mine: Squares
    safe: Squares


class Argument(NamedTuple):
    """Lists what a proof rests on: numbers, known squares, and perhaps the mine total."""

    numbers: Squares
    mines: Squares
    safe: Squares
    uses_total: bool = False


def least_argument(
    position: Position, claim: Claim, known_mines: Squares, known_safe: Squares, given: Squares
) -> Generator[None, None, Argument]:
    """Find a proof of a claim, and drop all that it does not need, while the budget lasts.

    The total counts every mine, so an argument from it rests only on those that are `given`.
    """
    grid, budget = position.grid, Budget(2 * PLAY_BUDGET)
    target = claim.mine | claim.safe
    unknown = position.covered & ~known_mines & ~known_safe
    everything = grid.around(position.covered & ~given) & position.opened
    argument = Argument(everything, given, 0, uses_total=True)
    with suppress(TooHardError):
        numbers, reach = 0, target
        while (wider := grid.around(reach) & position.opened) != numbers:
            numbers, reach = wider, grid.around(wider) & unknown
            nearby = Argument(numbers, known_mines, known_safe)
            if _holds(position, claim, nearby, budget):
                argument = nearby
                break
        here = grid.square(target)
        for square in sorted(grid.members(argument.numbers), key=here.distance, reverse=True):
            fewer = argument._replace(numbers=argument.numbers & ~grid.only(square))
            argument = fewer if _holds(position, claim, fewer, budget) else argument
            yield
        for fact in each(grid.around(argument.numbers) & (argument.mines | argument.safe) & ~given):
            fewer = argument._replace(mines=argument.mines & ~fact, safe=argument.safe & ~fact)
            argument = fewer if _holds(position, claim, fewer, budget) else argument
    return argument


def _holds(position: Position, claim: Claim, argument: Argument, budget: Budget) -> bool:
    """Tell whether the argument leaves no room for the claim's opposite."""
    mines = argument.mines | claim.safe
    unknown = position.covered & ~mines & ~argument.safe & ~claim.mine
    try:
        groups = group_clues(position, argument.numbers, unknown, mines)
    except ImpossiblePositionError:
        return True
    totals = {mines.bit_count()}
    for clues in groups:
        group = Arrangements(clues, budget)
        counts = [group.fewest + more for more, ways in enumerate(group.ways) if ways]
        totals = {total + count for total in totals for count in counts}
    if not argument.uses_total:
        return not totals
    elsewhere = (unknown & ~position.grid.around(argument.numbers)).bit_count()
    return not any(0 <= position.mine_count - total <= elsewhere for total in totals)
