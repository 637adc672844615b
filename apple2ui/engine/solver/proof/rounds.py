"""Finds, round by round, all that one number or two can show, and so the easiest safe square.

`Squares` is an int used as a set of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from apple2ui.engine.grid import Square, Squares, each
from apple2ui.engine.position import Position
from apple2ui.engine.solver.frontier import Clue
from apple2ui.engine.solver.odds import Odds

_SMALL_AREA = 500


class Finding(NamedTuple):
    """Holds the squares that one number or two prove to be safe or mines."""

    safe: Squares
    mines: Squares
    numbers: tuple[Squares, ...]
    """In a pair, the first number puts enough mines in the shared squares to meet the second."""


def rounds(position: Position, mined: Squares = 0) -> Iterator[list[Finding]]:
    """Yield the deductions in rounds, each of which builds on those before and on `mined`."""
    safe = 0
    while True:
        clues = _clues(position, safe, mined)
        found = list(_by_one_number(clues)) or list(_by_two_numbers(position, clues))
        if not found:
            return
        yield found
        for finding in found:
            safe |= finding.safe
            mined |= finding.mines


def pause_if_large(position: Position) -> Iterator[None]:
    """End a slice of work, if the field is large enough for a round to be slow."""
    if position.grid.area > _SMALL_AREA:
        yield


def _clues(position: Position, safe: Squares, mined: Squares) -> dict[Squares, Clue]:
    around = position.grid.around
    unknown = position.covered & ~safe & ~mined
    return {
        number: Clue(
            number,
            around(number) & unknown,
            position.numbers.at(number) - (around(number) & mined).bit_count(),
        )
        for number in each(around(unknown) & position.opened)
    }


def _by_one_number(clues: dict[Squares, Clue]) -> Iterator[Finding]:
    for number, unknown, mines in clues.values():
        if mines == 0:
            yield Finding(unknown, 0, (number,))
        elif mines == unknown.bit_count():
            yield Finding(0, unknown, (number,))


def _by_two_numbers(position: Position, clues: dict[Squares, Clue]) -> Iterator[Finding]:
    """Find where one number forces so many mines into the shared squares that the other is met."""
    for larger in clues.values():
        for number in each(position.grid.around(larger.unknown) & position.opened):
            smaller = clues[number]
            only_larger = larger.unknown & ~smaller.unknown
            only_smaller = smaller.unknown & ~larger.unknown
            tight = larger.mines - only_larger.bit_count() == smaller.mines
            if tight and (only_larger | only_smaller):
                yield Finding(only_smaller, only_larger, (larger.number, number))


def easiest_safe_square(
    position: Position, odds: Odds, near: Square, marked: Squares = 0
) -> Generator[None, None, Square | None]:
    """Find the nearest of the safe squares that take the fewest rounds to prove.

    If any safe square is marked, only the marked ones are considered.
    """
    grid = position.grid
    wanted = (odds.safe & marked) or odds.safe
    # Estimated odds know only the plainest safe squares, so any that is found will do.
    targets = wanted or (0 if odds.exact else grid.squares)
    for findings in rounds(position) if targets else ():
        if squares := [s for finding in findings for s in grid.members(finding.safe & targets)]:
            return min(squares, key=near.distance)
        yield from pause_if_large(position)
    return grid.nearest(wanted, near) if wanted else None
