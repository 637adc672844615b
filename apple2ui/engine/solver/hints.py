"""Finds a provably safe square, and the simplest reason for it, from what the player can see."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from apple2ui.engine.grid import Square, Squares, each
from apple2ui.engine.position import Position
from apple2ui.engine.solver.counting import Arrangements, Budget, TooHardError
from apple2ui.engine.solver.frontier import Clue, survey
from apple2ui.engine.solver.guess import safest_square
from apple2ui.engine.solver.odds import PLAY_BUDGET, odds_of


class Reason(Enum):
    """The kind of argument behind a hint."""

    ONE_NUMBER = auto()
    TWO_NUMBERS = auto()
    MANY_NUMBERS = auto()
    MINE_TOTAL = auto()
    GUESS = auto()


class Hint(NamedTuple):
    """A square to reveal, and why."""

    square: Square
    reason: Reason
    numbers: tuple[Square, ...] = ()
    """The numbers that the reason speaks of."""
    support: Squares = 0
    """Further numbers, which prove the mines that the reason relies on."""
    chance: float = 0.0
    exact: bool = True


class _Proof(NamedTuple):
    """Squares that one or two numbers show to be safe."""

    safe: Squares
    reason: Reason
    numbers: tuple[Squares, ...]
    support: Squares


def hint(position: Position, near: Square, marked: Squares = 0) -> Hint:
    """Marks are not trusted: they only make a safe square under one the first to be told."""
    grid = position.grid
    odds = odds_of(position)
    wanted = odds.safe & marked or odds.safe
    # Estimated odds know only the plainest safe squares, so any proof will do.
    targets = wanted or (0 if odds.exact else grid.squares)
    for proofs in _simple_proofs(position) if targets else ():
        if hints := [
            Hint(square, proof.reason, tuple(map(grid.square, proof.numbers)), proof.support)
            for proof in proofs
            for square in grid.members(proof.safe & targets)
        ]:
            return min(hints, key=lambda found: near.distance(found.square))
    if wanted:
        return _counted_hint(position, grid.nearest(wanted, near))
    guess = safest_square(position, odds)
    return Hint(grid.square(guess), Reason.GUESS, chance=odds.at(guess), exact=odds.exact)


def _simple_proofs(position: Position) -> Iterator[list[_Proof]]:
    """Rounds of proofs from one or two numbers, the easiest first, each building on the last."""
    grid = position.grid
    safe = mined = 0
    # The squares each step settled, and the numbers that settled them.
    steps: list[tuple[Squares, Squares]] = []
    for _ in range(position.covered.bit_count()):
        clues = _clues(position, safe, mined)
        found = list(_by_one_number(clues)) or list(_by_two_numbers(position, clues))
        if not found:
            return
        proofs = []
        for cleared, _, numbers in found:
            relied_on = grid.around(sum(numbers))
            support = 0
            for settled, by in steps:
                if settled & relied_on:
                    relied_on &= ~settled
                    support |= by
            reason = Reason.ONE_NUMBER if len(numbers) == 1 else Reason.TWO_NUMBERS
            proofs.append(_Proof(cleared, reason, numbers, support))
        yield proofs
        for cleared, mines, numbers in found:
            safe |= cleared
            mined |= mines
            steps.append((cleared | mines, sum(numbers)))


_Finding = tuple[Squares, Squares, tuple[Squares, ...]]  # safe squares, mines, the numbers used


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


def _by_one_number(clues: dict[Squares, Clue]) -> Iterator[_Finding]:
    for number, unknown, mines in clues.values():
        if mines == 0:
            yield unknown, 0, (number,)
        elif mines == unknown.bit_count():
            yield 0, unknown, (number,)


def _by_two_numbers(position: Position, clues: dict[Squares, Clue]) -> Iterator[_Finding]:
    """Where one number must put so many mines among the shared squares that the other is met."""
    for larger in clues.values():
        for number in each(position.grid.around(larger.unknown) & position.opened):
            smaller = clues[number]
            only_larger = larger.unknown & ~smaller.unknown
            only_smaller = smaller.unknown & ~larger.unknown
            tight = larger.mines - only_larger.bit_count() == smaller.mines
            if tight and only_larger | only_smaller:
                yield only_smaller, only_larger, (larger.number, number)


def _counted_hint(position: Position, square: Square) -> Hint:
    """The nearest numbers that prove the square safe together, or else the mine total."""
    grid = position.grid
    target = grid.only(square)
    group = next(
        (g for g in survey(position).groups if any(clue.unknown & target for clue in g)), []
    )
    budget = Budget(PLAY_BUDGET)
    reach = target
    with suppress(TooHardError):
        nearby: list[Clue] = []
        while len(nearby) < len(group):
            nearby = [clue for clue in group if clue.unknown & reach]
            boxes = Arrangements(nearby, budget).mines_by_box()
            if any(box & target and not any(mines) for box, mines in boxes):
                break
            for clue in nearby:
                reach |= clue.unknown
        else:
            return Hint(square, Reason.MINE_TOTAL)
    return Hint(square, Reason.MANY_NUMBERS, tuple(grid.square(clue.number) for clue in nearby))
