"""Proves that a square is safe or a mine, in steps that a beginner can follow.

To settle a square is to prove it one or the other. `Squares` is an int used as a set of bits, one
for each square (see `engine.grid`).
"""

from collections.abc import Generator
from enum import Enum, auto
from typing import NamedTuple

from apple2ui.engine.grid import Square, Squares, each
from apple2ui.engine.position import Position
from apple2ui.engine.solver.proof.cases import Claim, least_argument
from apple2ui.engine.solver.proof.chains import Chains
from apple2ui.engine.solver.proof.rounds import Finding, pause_if_large, rounds

_PAIR_NAMES: dict[tuple[int, ...], str] = {(1, 1): "1-1", (2, 1): "1-2"}


class Reason(Enum):
    """Names the kind of argument in a step."""

    ONE_NUMBER = auto()
    TWO_NUMBERS = auto()
    ONE_TWO_ONE = auto()
    MANY_NUMBERS = auto()
    MINE_TOTAL = auto()


class Step(NamedTuple):
    """Holds one step of a proof: some numbers, what is known around them, and what follows."""

    reason: Reason
    numbers: tuple[Square, ...]
    """In a pair, the first number puts enough mines in the shared squares to meet the second."""
    still_needed: tuple[int, ...]
    """Each number, less its known mines."""
    known_mines: Squares
    known_safe: Squares
    mines: Squares
    safe: Squares

    @property
    def pattern(self) -> str:
        """Return the name that players have for this step, or "" if it has none."""
        if self.reason is Reason.ONE_TWO_ONE:
            return "1-2-1"
        if self.reason is not Reason.TWO_NUMBERS:
            return ""
        (x, y), (other_x, other_y) = self.numbers
        side_by_side = abs(x - other_x) + abs(y - other_y) == 1
        return _PAIR_NAMES.get(self.still_needed, "") if side_by_side else ""


def prove(
    position: Position, square: Square, given: Squares, *, is_mine: bool = False
) -> Generator[None, None, list[Step]]:
    """List the steps that settle a certain square. The `given` mines need no proof."""
    target = position.grid.only(square)
    given &= ~target
    mine, safe = (target, 0) if is_mine else (0, target)
    findings: list[Finding] = []
    for found in rounds(position, given):
        findings += found
        yield from pause_if_large(position)
    yield from pause_if_large(position)
    chains, writer = Chains(position, given, findings), _Writer(position, given)
    if target & (chains.safe | chains.mined):
        wanted, last = target, None
    else:
        last = yield from least_argument(
            position, Claim(mine, safe), chains.mined, chains.safe, given
        )
        wanted = position.grid.around(last.numbers) & (last.mines | last.safe)
    for link in chains.shortest(wanted):
        if not wanted & ~writer.known:
            break
        reason = Reason.ONE_NUMBER if len(link.numbers) == 1 else Reason.TWO_NUMBERS
        writer.add(reason, link.numbers, link.settles & chains.mined, link.settles & chains.safe)
    if last:
        reason = Reason.MINE_TOTAL if last.uses_total else Reason.MANY_NUMBERS
        writer.add(reason, tuple(each(last.numbers)), mine, safe)
    return writer.steps


class _Writer:
    """Turns deductions into steps, keeping track of what is known by each."""

    def __init__(self, position: Position, given: Squares) -> None:
        self._position = position
        self._mines, self._safe = given, 0
        self.steps: list[Step] = []

    @property
    def known(self) -> Squares:
        return self._mines | self._safe

    def add(
        self, reason: Reason, numbers: tuple[Squares, ...], mines: Squares, safe: Squares
    ) -> None:
        """Add a step, unless it shows nothing new. A 1-2 becomes a 1-2-1 where it can."""
        if not (mines | safe) & ~self.known:
            return
        if reason is Reason.TWO_NUMBERS and (other_one := self._other_one(*numbers)):
            two, one = numbers
            reason, numbers = Reason.ONE_TWO_ONE, (one, two, other_one)
            mines = self._unknown(two) & ~(self._unknown(one) & self._unknown(other_one))
            safe = self._unknown(sum(numbers)) & ~mines
        grid = self._position.grid
        in_view = grid.squares if reason is Reason.MINE_TOTAL else grid.around(sum(numbers))
        self.steps.append(
            Step(
                reason,
                tuple(map(grid.square, numbers)),
                tuple(map(self._still_needed, numbers)),
                self._mines & in_view,
                self._safe & in_view,
                mines & ~self.known,
                safe & ~self.known,
            )
        )
        self._mines |= mines
        self._safe |= safe

    def _other_one(self, two: Squares, one: Squares) -> Squares:
        """Find the number that makes a 1-2 into a 1-2-1, or return 0."""
        grid = self._position.grid
        (x, y), (one_x, one_y) = grid.square(two), grid.square(one)
        other = grid.only(Square(2 * x - one_x, 2 * y - one_y)) & self._position.opened
        if not other or abs(x - one_x) + abs(y - one_y) != 1:
            return 0
        touched = self._unknown(two)
        left, right = touched & self._unknown(one), touched & self._unknown(other)
        sizes = [squares.bit_count() for squares in (touched, left, right, left & right)]
        needs = list(map(self._still_needed, (one, two, other)))
        return other if (sizes, needs) == ([3, 2, 2, 1], [1, 2, 1]) else 0

    def _unknown(self, numbers: Squares) -> Squares:
        return self._position.grid.around(numbers) & self._position.covered & ~self.known

    def _still_needed(self, number: Squares) -> int:
        known = self._position.grid.around(number) & self._mines
        return self._position.numbers.at(number) - known.bit_count()
