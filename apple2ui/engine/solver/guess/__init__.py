"""Chooses which square to try when none is safe.

A square is undecided if it is proven neither safe nor a mine. `Squares` is an int used as a set of
bits, one for each square (see `engine.grid`).
"""

from collections.abc import Generator
from contextlib import suppress
from enum import StrEnum
from math import isclose
from typing import NamedTuple

from apple2ui.engine.grid import Counts, Grid, Squares, first
from apple2ui.engine.position import Position
from apple2ui.engine.slices import Work, paced
from apple2ui.engine.solver.counting import TooHardError
from apple2ui.engine.solver.guess.census import Census
from apple2ui.engine.solver.guess.endgame import MOST_SQUARES, Solution, solve
from apple2ui.engine.solver.guess.fifty_fifty import Threats, forced_chain, threats
from apple2ui.engine.solver.guess.look_ahead import LookAhead
from apple2ui.engine.solver.odds import Odds

_ENDGAME_LAYOUTS = 4_000
_SMALL_ENDGAME_LAYOUTS = 400
_ENDGAME_STEPS = 130_000
_STAGE_STEPS = 60_000


class GuessReason(StrEnum):
    """Says how a guess was chosen."""

    CORNER = "corner"
    """Nothing is open yet, and the fewer neighbours a square has, the likelier it is an opening."""
    ENDGAME = "endgame"
    """Every way to play on was searched, and none wins more often."""
    FORCED = "forced"
    """Nothing can ever resolve this 50/50. The chance is under a half if it may not be one."""
    LOOK_AHEAD = "look-ahead"
    """It leads to better moves than the other nearly safest squares do."""
    SAFEST = "safest"
    """It has the lowest odds: there was too much to count, or no square can tell anything."""


class Guess(NamedTuple):
    """Holds a square to risk, its chance of a mine, and why it was chosen."""

    square: Squares
    chance: float
    reason: GuessReason
    win_chance: float | None = None
    """The chance of winning with the best play. It is known only if the endgame was searched."""


def best_guess(position: Position, odds: Odds) -> Generator[None, None, Guess]:
    """Choose the square to risk when none is safe. Yield between slices of work."""
    if position.opened and odds.exact and 0 < odds.lowest < 1:
        with suppress(TooHardError):
            if guess := (yield from _considered(Census(position, odds))):
                return guess
    lowest = odds.lowest
    tied = sum(squares for squares, chance in odds.chances if chance == lowest)
    undecided = sum(squares for squares, chance in odds.chances if 0 < chance < 1)
    square = _most_sheltered(position.grid, tied, undecided)
    return Guess(square, lowest, GuessReason.SAFEST if position.opened else GuessReason.CORNER)


def _considered(census: Census) -> Generator[None, None, Guess | None]:
    """Try each method, the most reliable first, and return the first guess that one gives."""

    def guess(square: Squares, reason: GuessReason, win_chance: float | None = None) -> Guess:
        return Guess(square, census.odds.at(square), reason, win_chance)

    if not (yield from paced(census.take(), _STAGE_STEPS)):
        return None
    layouts = census.odds.ways or 0
    chain = yield from paced(forced_chain(census), _STAGE_STEPS)
    # A 50/50 doubles the layouts and blunts the search's pruning, so a big search waits for it.
    searchable = layouts <= (_SMALL_ENDGAME_LAYOUTS if chain else _ENDGAME_LAYOUTS)
    if searchable and census.undecided.bit_count() <= MOST_SQUARES:
        endgame = solve(census.grid, census.undecided, census.clues, census.mines_left)
        if solution := (yield from paced(endgame, _ENDGAME_STEPS)):
            return guess(solution.square, GuessReason.ENDGAME, solution.win_chance)
    if chain:
        return guess(first(chain), GuessReason.FORCED)
    if pocket := (yield from paced(_solve_pocket(census), _STAGE_STEPS)):
        even = isclose(census.chance(pocket.square), 0.5)
        return guess(pocket.square, GuessReason.FORCED if even else GuessReason.LOOK_AHEAD)

    sunk, forced = (yield from paced(threats(census), _STAGE_STEPS)) or Threats({}, 0)
    look_ahead = LookAhead(census)
    for among, reason in ((forced, GuessReason.FORCED), (census.undecided, GuessReason.LOOK_AHEAD)):
        if among:
            yield from paced(look_ahead.search(sunk, among), _STAGE_STEPS)
            if look_ahead.best:
                return guess(look_ahead.best, reason)
    return None


def _solve_pocket(census: Census) -> Work[Solution | None]:
    """Solve, as a small endgame, a walled-in group that holds a known number of mines."""
    for clues, squares, mines, ways in census.groups:
        walled_in = (census.grid.around(squares) & census.undecided) == squares
        small = ways[0] <= _SMALL_ENDGAME_LAYOUTS and squares.bit_count() <= MOST_SQUARES
        if walled_in and small and len(ways) == 1:
            return (yield from solve(census.grid, squares, clues, mines))
        yield census.square_steps
    return None


def _most_sheltered(grid: Grid, squares: Squares, undecided: Squares) -> Squares:
    """Pick the square with the fewest undecided neighbours, but at least one if possible.

    A square with none would tell nothing when it was opened.
    """
    crowds = grid.count_neighbours(undecided)
    for count in range(1, 9):
        if found := squares & ~crowds.differences(Counts().including(squares, count)):
            return first(found)
    return first(squares)
