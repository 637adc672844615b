"""Weighs the nearly safest squares by the chance of surviving this move and the next.

The method is David Hill's, from JSMinesweeper. The weights are near his, and were compared in pairs
of Expert games on seeds from 1,000,000 up.

A square is dead if it can show only one number, so that opening it tells nothing, and otherwise it
is living. The words undecided, frontier and interior are explained in `census`. `Squares` is an int
used as a set of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Iterator
from heapq import merge
from operator import itemgetter
from typing import NamedTuple

from apple2ui.engine.grid import Squares, each, first
from apple2ui.engine.slices import Work
from apple2ui.engine.solver.counting import TooHardError
from apple2ui.engine.solver.guess.census import Census

_NEARLY_SAFEST = 0.8
_SECOND_BEST_WEIGHT = 0.2  # a second good move is worth having, as the first may lead nowhere
_PROGRESS_BONUS = 0.001  # for a safe square following: only enough to break ties
_SUNK_WEIGHT = 0.8  # how much of a risk that a 50/50 would cost anyway is forgiven
_INTERIOR_CANDIDATES = 32
_UNLIKELY = 0.002  # numbers that together are rarer than this are not worth counting
_LOW_NUMBER_BIAS = 0.3  # the likeliest number is taken to be this far below the average one
_ROUNDING = 1e-9


class _Prospect(NamedTuple):
    """Says how good a move is."""

    score: float
    sequel: Squares
    """Squares that are the best next move whatever this one shows."""


class LookAhead:
    """Searches for a guess, and may be stopped at any time: `best` is the best square so far."""

    def __init__(self, census: Census) -> None:
        self.best: Squares = 0
        self._census = census
        self._clued = {clue.unknown for clue in census.clues}
        self._ranked = sorted(
            ((box, chance) for box, chance in census.odds.chances if box & census.undecided),
            key=itemgetter(1),
        )

    def search(self, sunk: dict[Squares, float], among: Squares) -> Work[None]:
        """Find the guess with the best next move, and leave it in `best`.

        `sunk` is the part of each square's risk that a 50/50 would cost anyway.
        """
        census = self._census
        worth = {}
        for square in (yield from self._candidates(among)):
            worth[square] = 1 - census.chance(square) + _SUNK_WEIGHT * sunk.get(square, 0)
            yield census.square_steps
        leader = _Prospect(0.0, 0)
        floor = 0.0
        for square in sorted(worth, key=worth.__getitem__, reverse=True):
            if worth[square] < floor:
                break
            try:
                prospect = yield from self._weigh(square, worth[square], leader.score)
            except TooHardError:
                # For want of a count, take the next move to be as risky as this one.
                prospect = _Prospect(worth[square] * (1 - census.chance(square)), 0)
            yield census.square_steps
            if prospect and prospect.score > leader.score + _ROUNDING:
                leader, self.best = prospect, square
                floor = max(floor, _NEARLY_SAFEST * (1 - census.chance(square)))
        # If a safer square will be tried next whatever happens, it may as well go first.
        for square in each(leader.sequel & among & census.frontier):
            if census.chance(square) < census.chance(self.best) - _ROUNDING:
                self.best = square

    def _candidates(self, among: Squares) -> Work[list[Squares]]:
        """List the frontier, and the interior squares that touch the fewest others like them."""
        census = self._census
        grid = census.grid
        crowds = grid.count_neighbours(census.undecided)
        sheltered = ~(crowds.fours | crowds.eights)
        interior = census.interior & among
        kinds: dict[tuple[int, Squares], Squares] = {}
        promising = interior & (sheltered | grid.around(census.frontier))
        for square in each(promising or first(interior)):
            reach = grid.around(square)
            kinds.setdefault(
                ((reach & census.interior).bit_count(), reach & census.frontier), square
            )
            yield census.square_steps
        fewest_new = sorted(kinds, key=lambda kind: (kind[0], kind[1].bit_count()))
        return [
            *each(census.frontier & among),
            *map(kinds.__getitem__, fewest_new[:_INTERIOR_CANDIDATES]),
        ]

    def _weigh(self, square: Squares, worth: float, to_beat: float) -> Work[_Prospect | None]:
        """Score a square. Return None if it is dead, or as soon as it cannot beat `to_beat`."""
        census = self._census
        if self._is_dead(square, census.undecided):
            return None
        neighbours = (census.grid.around(square) & census.undecided) ^ square
        expected = sum(map(census.chance, each(neighbours)))
        safety = 1 - census.chance(square)
        unseen = 1.0
        survival = progress = 0.0
        sequel = census.undecided
        # The likeliest numbers come first, so that a poor square is soon given up.
        for mines in sorted(
            range(neighbours.bit_count() + 1), key=lambda n: abs(n - expected + _LOW_NUMBER_BIAS)
        ):
            if worth * (survival + unseen) * (1 + _PROGRESS_BONUS * (progress + unseen)) <= to_beat:
                return None
            likelihood, chances = yield from census.outcome(square, mines)
            if not likelihood:
                continue
            share = likelihood / safety
            if share > 1 - _ROUNDING:
                return None
            next_safety, next_squares, is_safe = self._next_move(square, chances)
            yield 10 * census.square_steps
            survival += share * next_safety
            progress += share * is_safe
            sequel &= next_squares
            unseen -= share
            if unseen < _UNLIKELY:
                break
        score = worth * survival / (1 - unseen) * (1 + _PROGRESS_BONUS * progress)
        return _Prospect(score, sequel)

    def _next_move(
        self, opened: Squares, changed: list[tuple[Squares, float]]
    ) -> tuple[float, Squares, bool]:
        """Return the next move's safety, the best squares for it, and whether they are safe."""
        living = self._living(opened, changed)
        best = next(living, None)
        if best is None:
            return self._blind_safety(changed), 0, False
        square, risk = best
        _, second_risk = next(living, best)
        safety = 1 - risk - _SECOND_BEST_WEIGHT * (second_risk - risk)
        if not risk:
            return safety, sum(box for box, chance in changed if not chance), True
        return safety, square if risk < second_risk - _ROUNDING else 0, False

    def _living(
        self, opened: Squares, changed: list[tuple[Squares, float]]
    ) -> Iterator[tuple[Squares, float]]:
        """Yield the squares that could tell something after the move, the safest first."""
        recounted = opened + sum(box for box, _ in changed)
        settled = opened + sum(box for box, chance in changed if chance in (0, 1))
        undecided = self._census.undecided & ~settled
        unchanged = ((box & ~recounted, chance) for box, chance in self._ranked)
        for box, chance in merge(sorted(changed, key=itemgetter(1)), unchanged, key=itemgetter(1)):
            for square in each(box if chance < 1 else 0):
                if not self._is_dead(square, undecided):
                    yield square, chance

    def _blind_safety(self, changed: list[tuple[Squares, float]]) -> float:
        """Return the next move's safety when only dead squares are left: a win, or sheer luck."""
        return 1 - min((chance for _, chance in changed if 0 < chance < 1), default=0.0)

    def _is_dead(self, square: Squares, undecided: Squares) -> bool:
        """Tell whether a square plainly can show only one number.

        That is so if it has no undecided neighbours, or a clue already counts the same squares.
        """
        neighbours = self._census.grid.around(square) & undecided & ~square
        return not neighbours or neighbours in self._clued or (neighbours | square) in self._clued
