"""Which square to try when none is safe."""

from collections.abc import Generator
from enum import StrEnum
from typing import NamedTuple

from apple2ui.engine.grid import Squares, each
from apple2ui.engine.position import Position
from apple2ui.engine.solver.counting import Budget, TooHardError
from apple2ui.engine.solver.frontier import ImpossiblePositionError
from apple2ui.engine.solver.odds import PLAY_BUDGET, Odds, exact_odds

_CANDIDATES = 12
_TIE = 1e-12
_PROGRESS_BONUS = 0.2


class GuessReason(StrEnum):
    """How a guess was chosen."""

    CORNER = "corner"
    ENDGAME = "endgame"
    FORCED = "forced"
    LOOK_AHEAD = "look-ahead"
    SAFEST = "safest"


class Guess(NamedTuple):
    """A square to risk, its chance of a mine, and why it is the one."""

    square: Squares
    chance: float
    reason: GuessReason
    win_chance: float | None = None
    """With the best play from here on; known only where the endgame was searched."""


def best_guess(position: Position, odds: Odds) -> Generator[None, None, Guess]:
    """For a position with no safe square. Yields between slices of work."""
    yield
    square = safest_square(position, odds)
    reason = GuessReason.SAFEST if position.opened else GuessReason.CORNER
    return Guess(square, odds.at(square), reason)


def safest_square(position: Position, odds: Odds) -> Squares:
    """A square with the lowest odds; among equals, the one that promises the best next move."""
    grid = position.grid
    lowest = odds.lowest
    tied = sum(squares for squares, chance in odds.chances if chance <= lowest + _TIE)
    undecided = sum(squares for squares, chance in odds.chances if 0 < chance < 1)
    frontier = grid.around(position.opened) & undecided

    def unknowns_added(square: Squares) -> int:
        """The fewer new squares a number would touch, the likelier it settles something."""
        return (grid.around(square) & undecided & ~frontier & ~square).bit_count()

    candidates = sorted(each(tied), key=unknowns_added)[:_CANDIDATES]
    if len(candidates) == 1 or not odds.exact or not position.opened:
        return candidates[0]
    budget = Budget(PLAY_BUDGET)
    try:
        return max(candidates, key=lambda square: _outlook(position, square, budget))
    except TooHardError:
        return candidates[0]


def _outlook(position: Position, square: Squares, budget: Budget) -> float:
    """The chance of surviving the move after this one, with a bonus for needing no guess."""
    outcomes = []
    for number in range((position.grid.around(square) & position.covered).bit_count()):
        try:
            after = exact_odds(position.supposing(square, number), budget)
        except ImpossiblePositionError:
            continue
        risk = after.lowest
        settled = risk in (0, 1)
        outcomes.append((after.ways or 0, 1 + _PROGRESS_BONUS if settled else 1 - risk))
    total = sum(ways for ways, _ in outcomes)
    return sum(ways / total * worth for ways, worth in outcomes)
