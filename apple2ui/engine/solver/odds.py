"""Finds the chance of a mine under every covered square: exactly, or roughly if that is too slow.

The words clue, group and interior are explained in `frontier`, and box in `counting`. `Squares` is
an int used as a set of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Generator
from contextlib import suppress
from itertools import chain
from math import comb
from operator import mul
from typing import NamedTuple

from apple2ui.engine.grid import Squares, each
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.counting import Arrangements, Budget, TooHardError
from apple2ui.engine.solver.frontier import Frontier, ImpossiblePositionError, survey

# Few enough steps that the window never seems to freeze.
PLAY_BUDGET = 200_000

_STEPS_A_SLICE = 20_000
_ROUNDS = 25
_DOUBT = 0.01  # an estimate is never shown as a certainty


class WrongTotalError(ImpossiblePositionError):
    """Signals that the numbers make sense, but not with this total of mines."""

    def __init__(self, total: int, fewest: int, most: int) -> None:
        super().__init__(
            f"impossible position: a total of {total} mines does not fit; "
            f"the numbers need at least {fewest} and allow at most {most}"
        )
        self.fewest, self.most = fewest, most


class Odds(NamedTuple):
    """Holds sets of covered squares, each with the chance of a mine under any one of them."""

    chances: list[tuple[Squares, float]]
    safe: Squares
    """These squares are proven safe, even when the other chances are not exact."""
    ways: int | None
    """How many layouts fit, or None if they were too many to count and the odds are estimates."""

    @property
    def exact(self) -> bool:
        return self.ways is not None

    @property
    def lowest(self) -> float:
        """Return the chance under the safest covered square, or nought if none is covered."""
        return min((chance for squares, chance in self.chances if squares), default=0.0)

    @property
    def mined(self) -> Squares:
        """Return the squares that are certain to be mines."""
        return sum(squares for squares, chance in self.chances if chance == 1)

    def at(self, square: Squares) -> float:
        return next((chance for squares, chance in self.chances if squares & square), 0.0)


def odds_of(position: Position, steps: int = PLAY_BUDGET) -> Odds:
    """Count the exact odds if that takes no more than `steps`; otherwise estimate them."""
    return finish(finding_odds(position, steps))


def finding_odds(position: Position, steps: int = PLAY_BUDGET) -> Generator[None, None, Odds]:
    """Do the work of `odds_of` in slices. An ordinary position takes only one."""
    budget = Budget(steps)
    with suppress(TooHardError):
        frontier, groups = _count(position, budget)
        if steps - budget.steps > _STEPS_A_SLICE:
            yield
        return _weigh(position, frontier, groups, budget)
    yield
    return (yield from _estimate(position))


def exact_odds(position: Position, budget: Budget, assumed_safe: Squares = 0) -> Odds:
    """Count the exact odds, or raise `TooHardError` if the budget runs out."""
    return _weigh(position, *_count(position, budget, assumed_safe), budget)


def _count(
    position: Position, budget: Budget, assumed_safe: Squares = 0
) -> tuple[Frontier, list[Arrangements]]:
    frontier = survey(position, assumed_safe)
    groups = []
    for clues in frontier.groups:
        groups.append(Arrangements(clues, budget))
        if not groups[-1].ways:
            raise ImpossiblePositionError.at(position.grid, clues[0].number)
    return frontier, groups


def _weigh(
    position: Position, frontier: Frontier, groups: list[Arrangements], budget: Budget
) -> Odds:
    """Join the groups: each arrangement counts once for every way to fill all the rest."""
    fewest = frontier.mined.bit_count() + sum(group.fewest for group in groups)
    spare = position.mine_count - fewest
    interior = frontier.interior.bit_count()

    # joined[n][k]: the ways for the first n groups to hold k mines more than their fewest.
    joined = [[1]]
    for group in groups:
        budget.spend(len(joined[-1]) * len(group.ways))
        joined.append(_product(joined[-1], group.ways))
    weights = _interior_ways(interior, spare, len(joined[-1]))
    shares = list(map(mul, joined[-1], weights))
    ways = sum(shares)
    if not ways:
        most = fewest + len(joined[-1]) - 1 + interior
        raise WrongTotalError(position.mine_count, fewest, most)

    totals = [(frontier.interior, sum(share * (spare - k) for k, share in enumerate(shares)))]
    # Going back through the groups, weights[k] is the ways to fill the interior and every later
    # group, when this group and the earlier ones hold k mines more than their fewest. So
    # elsewhere[k] is the ways to fill all but this group, when it alone holds k more.
    for group, before in zip(reversed(groups), reversed(joined[:-1]), strict=True):
        elsewhere = [sum(map(mul, before, weights[k:])) for k in range(len(group.ways))]
        totals += [(box, sum(map(mul, mines, elsewhere))) for box, mines in group.mines_by_box()]
        weights = [sum(map(mul, group.ways, weights[k:])) for k in range(len(before))]

    safe = frontier.safe | sum(box for box, mines in totals if not mines)
    chances = [(box, mines / (ways * box.bit_count())) for box, mines in totals if box and mines]
    return Odds([*chances, (frontier.mined, 1.0), (safe, 0.0)], safe, ways)


def _interior_ways(squares: int, mines: int, count: int) -> list[int]:
    """List the ways to hide `mines` in the squares, then one fewer, and so on.

    Each entry is worked out from the one before, because `comb` is slow.
    """
    ways = [0] * count
    for left in range(min(mines, squares), max(mines - count, -1), -1):
        k = mines - left
        above = ways[k - 1] if k else 0
        ways[k] = above * (left + 1) // (squares - left) if above else comb(squares, left)
    return ways


def _product(first: list[int], second: list[int]) -> list[int]:
    """Multiply two polynomials, each given as a list of its coefficients."""
    product = [0] * (len(first) + len(second) - 1)
    for i, a in enumerate(second):
        for j, b in enumerate(first, i):
            product[j] += a * b
    return product


def _estimate(position: Position) -> Generator[None, None, Odds]:
    """Estimate the odds by nudging each clue's squares towards the mines that it needs."""
    frontier = survey(position)
    yield
    mines = position.mine_count - frontier.mined.bit_count()
    places: dict[Squares, int] = {}
    needs = [
        ([places.setdefault(square, len(places)) for square in each(clue.unknown)], clue.mines)
        for clue in chain.from_iterable(frontier.groups)
    ]
    interior = frontier.interior.bit_count()
    chances = [_doubted(mines / max(len(places) + interior, 1))] * len(places)
    for _ in range(_ROUNDS):
        yield
        for members, need in needs:
            nudge = (need - sum(chances[member] for member in members)) / len(members)
            for member in members:
                chances[member] = _doubted(chances[member] + nudge)
    estimates = [
        *zip(places, chances, strict=True),
        (frontier.interior, _doubted((mines - sum(chances)) / max(interior, 1))),
        (frontier.mined, 1.0),
        (frontier.safe, 0.0),
    ]
    return Odds(estimates, frontier.safe, None)


def _doubted(chance: float) -> float:
    return min(max(chance, _DOUBT), 1 - _DOUBT)
