"""Counts the layouts of a position once, so that many a "what if" can be answered quickly.

A square is undecided if it is proven neither safe nor a mine. The frontier is the undecided squares
that touch a number, and the interior is the rest. Each number that is yielded is an estimate of the
work just done (see `slices.Work`). `Squares` is an int used as a set of bits, one for each square
(see `engine.grid`).
"""

from collections.abc import Iterable
from functools import lru_cache
from math import comb
from operator import mul
from typing import NamedTuple

from apple2ui.engine.grid import Squares, each, first
from apple2ui.engine.position import Position
from apple2ui.engine.slices import Work
from apple2ui.engine.solver.counting import Arrangements, Budget, TooHardError
from apple2ui.engine.solver.frontier import Clue
from apple2ui.engine.solver.odds import Odds

_COUNT_BUDGET = 5_000  # one count cannot pause, so it must fit in a slice
_LARGE_INTERIOR = 500  # beyond this, the ways to fill it are numbers long enough to be slow
_SMALL_INTERIOR = 24  # with no more squares than this, the mine total ties all the groups together
_DEEPEST_RECURSION = 32  # `_choose` calls `comb` at each multiple of this


class SquareGroup(NamedTuple):
    """Holds clues that share squares: `ways[k]` of their arrangements have `fewest + k` mines."""

    clues: list[Clue]
    squares: Squares
    fewest: int
    ways: list[int]


class Showing(NamedTuple):
    """Says what would follow if a square showed a certain number."""

    likelihood: float
    """The chance that the square is safe and shows it."""
    chances: list[tuple[Squares, float]]
    """The new odds, for the squares whose odds change by enough to matter."""


class _Count(NamedTuple):
    """Counts the layouts that fit a supposition, split into a part counted afresh and the rest."""

    fresh: Arrangements
    elsewhere: list[int]
    """For each of the fresh part's numbers of mines, the ways to fill the rest."""
    ways: int
    interior: Squares
    interior_mines: int
    """The mines in the interior, summed over all the layouts."""


class Census:
    """Answers questions about a position with exact odds. Run `take` before asking anything.

    Any count raises `TooHardError` if it would not fit in a slice.
    """

    def __init__(self, position: Position, odds: Odds) -> None:
        self.position = position
        self.grid = grid = position.grid
        self.odds = odds
        self.mined: Squares = sum(squares for squares, chance in odds.chances if chance == 1)
        self.undecided = position.covered & ~self.mined & ~odds.safe
        self.mines_left = position.mine_count - self.mined.bit_count()
        self.frontier = grid.around(position.opened) & self.undecided
        self.interior = self.undecided & ~self.frontier
        self.groups: list[SquareGroup] = []
        self.square_steps = 3 + grid.area // 500
        """The cost of a little arithmetic on sets of squares."""
        self._interior_chance = odds.at(first(self.interior))
        self._chances: dict[Squares, float] = {}
        self._ways = odds.ways or 1
        self._joined: dict[Squares, tuple[int, list[int]]] = {}

    def take(self) -> Work[bool]:
        """Group the clues and count each group. Return True, to tell finishing from giving up."""
        around = self.grid.around
        numbers = around(self.frontier) & self.position.opened
        while numbers:
            clues: dict[Squares, Clue] = {}
            squares = 0
            waiting = [first(numbers)]
            numbers ^= waiting[0]
            while waiting:
                # As in `survey`; but more mines are known here, so the groups are smaller.
                number = waiting.pop()
                neighbours = around(number)
                unknown = neighbours & self.undecided
                need = self.position.numbers.at(number) - (neighbours & self.mined).bit_count()
                clues.setdefault(unknown, Clue(number, unknown, need))
                squares |= unknown
                linked = around(unknown) & numbers
                numbers ^= linked
                waiting.extend(each(linked))
                yield 2 * self.square_steps
            counted = yield from self._arrange(list(clues.values()))
            self.groups.append(
                SquareGroup(list(clues.values()), squares, counted.fewest, counted.ways)
            )
        for box, chance in self.odds.chances:
            self._chances.update(dict.fromkeys(each(box & self.frontier), chance))
            yield 2 * self.square_steps
        return True

    @property
    def clues(self) -> list[Clue]:
        return [clue for group in self.groups for clue in group.clues]

    def chance(self, square: Squares) -> float:
        """Return the chance of a mine under an undecided square."""
        return self._chances.get(square, self._interior_chance)

    def likelihood(self, mines: Squares, safe: Squares) -> Work[float]:
        """Find the chance that all of `mines` are mines, and all of `safe` are safe."""
        supposed = [Clue(0, mines, mines.bit_count()), Clue(0, safe, 0)]
        count = yield from self._count(supposed, mines | safe)
        return count.ways / self._ways

    def outcome(self, square: Squares, mines: int) -> Work[Showing]:
        """Find what follows if the square is opened, and `mines` undecided neighbours are mines."""
        reach = self.grid.around(square) & self.undecided
        supposed = [Clue(0, square, 0), Clue(square, reach ^ square, mines)]
        if self.interior.bit_count() <= _SMALL_INTERIOR:
            reach |= sum(group.squares for group in self.groups if len(group.ways) > 1)
        count = yield from self._count(supposed, reach)
        if not count.ways:
            return Showing(0.0, [])
        totals = [
            (box, sum(map(mul, held, count.elsewhere))) for box, held in count.fresh.mines_by_box()
        ]
        totals.append((count.interior, count.interior_mines))
        yield len(totals) * (self.square_steps + len(count.elsewhere))
        return Showing(
            count.ways / self._ways,
            [(box, held / (count.ways * box.bit_count())) for box, held in totals if box & ~square],
        )

    def _count(self, supposed: list[Clue], reach: Squares) -> Work[_Count]:
        """Count the arrangements, going again over only the groups within reach."""
        near = [group for group in self.groups if group.squares & reach]
        fresh = yield from self._arrange([c for group in near for c in group.clues] + supposed)
        far = self.frontier & ~sum(group.squares for group in near)
        if far not in self._joined:
            self._joined[far] = yield from _join(g for g in self.groups if g.squares & far)
        fewest, far_ways = self._joined[far]
        interior = self.interior & ~reach
        size = interior.bit_count()
        spare = self.mines_left - fewest - fresh.fewest
        fills, held = [], []
        for mines in range(spare, spare - len(far_ways) - len(fresh.ways), -1):
            fills.append(_choose(size, mines))
            held.append(fills[-1] * mines)
            if size > _LARGE_INTERIOR:
                yield size // 50
        elsewhere, interior_mines = [], 0
        for extra, ways in enumerate(fresh.ways):
            elsewhere.append(sum(map(mul, far_ways, fills[extra:])))
            interior_mines += ways * sum(map(mul, far_ways, held[extra:]))
            yield len(far_ways) * self.square_steps // 4
        ways = sum(map(mul, fresh.ways, elsewhere))
        return _Count(fresh, elsewhere, ways, interior, interior_mines)

    def _arrange(self, clues: list[Clue]) -> Work[Arrangements]:
        budget = Budget(_COUNT_BUDGET)
        budget.spend(len(clues) ** 2 * self.square_steps // 40)  # for sorting squares into boxes
        try:
            counted = Arrangements(clues, budget)
        except TooHardError:
            yield _COUNT_BUDGET
            raise
        yield 2 * (_COUNT_BUDGET - budget.steps) + len(clues) * self.square_steps + 20
        return counted


def _join(groups: Iterable[SquareGroup]) -> Work[tuple[int, list[int]]]:
    """Combine groups: return their fewest mines, and the ways for each number from there up."""
    fewest, joined = 0, [1]
    for group in groups:
        fewest += group.fewest
        product = [0] * (len(joined) + len(group.ways) - 1)
        for extra, ways in enumerate(group.ways):
            for total, others in enumerate(joined, extra):
                product[total] += ways * others
        joined = product
        yield 1 + len(joined) * len(group.ways) // 4
    return fewest, joined


@lru_cache(maxsize=4096)
def _choose(squares: int, mines: int) -> int:
    """Count the ways to place the mines, mostly from the count for one fewer: `comb` is slow."""
    if not 0 <= mines <= squares:
        return 0
    if mines % _DEEPEST_RECURSION == 0:
        return comb(squares, mines)
    return _choose(squares, mines - 1) * (squares - mines + 1) // mines
