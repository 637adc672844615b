"""Makes fields that can be finished without a guess.

A deduction depends only on the squares it settles (see `quick_deduction`), so whatever is still
unknown can be rearranged without spoiling the play so far. The generator therefore plays a random
field, and wherever it sticks it makes the smallest change that lets play go on. The deductions it
made are the proof of the finished field.

To flip a square is to add or remove its mine. A stall is a step after which play has got no
further. A pocket is a patch of unknown squares that mines have walled in, and an island is a part
of a shape that is not joined to the start. `Squares` is an int used as a set of bits, one for each
square (see `engine.grid`).
"""

from collections.abc import Generator
from typing import NamedTuple

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Grade
from apple2ui.engine.grid import Grid, Square, Squares, first
from apple2ui.engine.layout import FirstMove, Layout, scatter
from apple2ui.engine.solver.generation.quick_deduction import Knowledge, deduce

Search = Generator[float, None, Layout | None]
"""Yields the share of the field that is proven, then returns the field, or None on giving up."""

_BASE_STEPS = 20_000
_STEPS_PER_SQUARE = 2
_HURRIED_WORK = 40_000_000  # steps times squares
_STEPS_PER_REPORT = 100
_NUMBERS_SAMPLED = 4
_LEAN = 1.5  # how many more flips a change may cost for going the preferred way
_STALLS_BEFORE_CLEARING = 2
_STALLS_PER_POCKET_SQUARE = 2
_STALLS_BEFORE_RETREAT = 12
_SQUARES_PER_LIVE_NUMBER = 500
_AMPLE_NUMBERS = 10


def search(
    grid: Grid, mine_count: int, start: Square, dice: Dice, *, hurried: bool = False
) -> Search:
    """Look for a no-guess field. Steps bound the search, not time, so a seed repeats.

    When `hurried`, it gives up on a huge field within a few seconds.
    """
    if not 0 < mine_count < grid.area - 1:
        return None
    builder = Builder(grid, mine_count, start, dice)
    steps = _BASE_STEPS + _STEPS_PER_SQUARE * grid.area
    for step in range(1, min(steps, _HURRIED_WORK // grid.area) if hurried else steps):
        if layout := builder.step():
            return layout
        if step % _STEPS_PER_REPORT == 0:
            yield builder.share_proven
    return None


class HeadStart(NamedTuple):
    """Holds a field that is played part of the way, for the builder to carry on from."""

    mines: Squares
    known: Knowledge
    fixed: Squares
    """The squares that those deductions rest on, which must stay as they are."""


def deal(grid: Grid, mine_count: int, start: Square, dice: Dice) -> HeadStart:
    """Lay a random field and play only its start, which is an opening if there is room."""
    opened = grid.only(start)
    roomy = grid.area - grid.around(opened).bit_count() > mine_count
    first_move = FirstMove.OPEN if roomy else FirstMove.SAFE
    mines = scatter(grid, mine_count, start, first_move, dice).mines
    return HeadStart(mines, Knowledge(opened, grid.squares & ~opened), fixed=0)


class Builder:
    """Plays and mends a field until it needs no guess, and is no harder than `ceiling`."""

    def __init__(
        self,
        grid: Grid,
        mine_count: int,
        start: Square,
        dice: Dice,
        ceiling: Grade = Grade.HARD,
        head_start: HeadStart | None = None,
    ) -> None:
        self.grid = grid
        self.mine_count = mine_count
        self.density = mine_count / grid.area
        self.start = start
        self.dice = dice
        self.uses_pairs = ceiling is not Grade.EASY
        self.uses_total = ceiling is Grade.HARD
        self.head_start = head_start
        self.fixed = head_start.fixed if head_start else 0
        # Squares that no number touches are settled last, by the mine total, so they must be all
        # mines or all safe. Making them mines spares the player the counting. But a shape's
        # islands are too big to fill, so they are left safe if the grade allows counting.
        self.islands = grid.squares & ~grid.flood(grid.only(start), grid.squares)
        self.leaves_safe = self.uses_total and bool(self.islands)
        self._begin()

    @property
    def share_proven(self) -> float:
        return 1 - self.known.unknown.bit_count() / self.grid.area

    def _begin(self) -> None:
        grid = self.grid
        begun = self.head_start or deal(grid, self.mine_count, self.start, self.dice)
        self.mines, self.known = begun.mines, begun.known
        self.trail: list[Knowledge] = []
        self.stalls = 0
        self.retreats = 0
        self.fewest_unknown = grid.area

    def step(self) -> Layout | None:
        """Play as far as possible, then mend whatever stopped play. Return the field once done."""
        grid = self.grid
        reached = deduce(grid, self.mines, self.known, pairs=self.uses_pairs)
        opened, unknown = reached
        only_mines_left = not (unknown & ~self.mines)
        if only_mines_left or (self.uses_total and not (unknown & self.mines)):
            layout = Layout(grid, self.mines, self.start)
            if layout.opening(grid.only(self.start)) != layout.safe:
                return layout
            self._begin()
            return None

        reachable = grid.flood(grid.around(opened) & unknown, unknown)
        sealed = unknown & ~reachable
        if misfits := sealed & (self.mines if self.leaves_safe else ~self.mines):
            pocket = grid.flood(first(misfits), sealed)
            mended = self._mend_pocket(pocket, misfits, reached, reachable)
        else:
            self._advance(reached)
            mended = self._force_deduction(reachable)
        self.stalls += 1
        if not mended or self.stalls > _STALLS_BEFORE_RETREAT + self.islands.bit_count():
            self._retreat()
        return None

    def _advance(self, reached: Knowledge) -> None:
        if reached != self.known:
            self.trail.append(self.known)
            self.known = reached
            self.stalls = 0
            if reached.unknown.bit_count() < self.fewest_unknown:
                self.fewest_unknown = reached.unknown.bit_count()
                self.retreats = 0

    def _force_deduction(self, reachable: Squares) -> bool:
        """Make one number's unknown neighbours all mines, or all safe."""
        grid, mines = self.grid, self.mines
        numbers = grid.around(reachable & ~self.fixed) & self.known.opened
        if not numbers:
            return False
        # Leaning towards the field's own density stops mines piling up in the last corner. But
        # where play keeps being walled in, or hangs by a few numbers, mines would shut it off.
        surplus = (reachable & mines).bit_count() / reachable.bit_count() - self.density
        narrow = numbers.bit_count() < min(grid.area // _SQUARES_PER_LIVE_NUMBER, _AMPLE_NUMBERS)
        wants_mines = surplus > 0 and self.stalls < _STALLS_BEFORE_CLEARING and not narrow
        options = []
        for _ in range(_NUMBERS_SAMPLED):
            touched = grid.around(self.dice.one_of(numbers)) & reachable
            for flips, adds_mines in ((touched & mines, False), (touched & ~mines, True)):
                cost = flips.bit_count() + _LEAN * (adds_mines != wants_mines)
                options.append((cost, flips, touched))
        return any(self._swap(flips, reachable & ~touched) for _, flips, touched in sorted(options))

    def _mend_pocket(
        self, pocket: Squares, misfits: Squares, reached: Knowledge, reachable: Squares
    ) -> bool:
        """Mend squares that mines have walled in: give up a small pocket, or breach the wall."""
        small = pocket.bit_count() <= self.stalls // _STALLS_PER_POCKET_SQUARE
        if pocket & self.islands:
            return self._swap(misfits & self.islands, self.known.unknown & ~self.islands)
        if small and self._swap(pocket & misfits, reachable):
            return True
        wall = self.grid.around(pocket) & self.known.unknown & ~reached.unknown
        if not wall:
            return False
        breach = self.dice.one_of(wall)
        return self._swap(breach, reachable | pocket) or self._swap(breach, self.known.unknown)

    def _swap(self, flips: Squares, pool: Squares) -> bool:
        """Flip squares of one kind, and keep the total by flipping others from a pool."""
        if flips & self.fixed:
            return False
        count = flips.bit_count()
        other_kind = self.grid.squares & ~self.mines if flips & self.mines else self.mines
        partners = pool & other_kind & ~self.fixed
        unseen = partners & ~self.grid.around(self.known.opened)
        # Forcing makes clumps, so the squares given in exchange are taken out of clumps.
        alike = self.grid.count_neighbours(other_kind)
        clumped = unseen & (alike.eights | (alike.fours & alike.twos))  # six or more alike
        for choice in (clumped, unseen & alike.fours, unseen, partners):
            if choice.bit_count() >= count:
                self.mines ^= flips | self.dice.some_of(choice, count)
                return True
        return False

    def _retreat(self) -> None:
        """Go back a way, further the more often it happens, and deal the unknown squares again."""
        self.retreats += 1
        self.stalls = 0
        distance = 1 + self.dice.below(1 + self.retreats // 2)
        if distance >= len(self.trail):
            self._begin()
            return
        self.known = self.trail[-distance]
        del self.trail[-distance:]
        free = self.known.unknown & ~self.fixed
        dealt = self.dice.some_of(free, (self.mines & free).bit_count())
        self.mines = (self.mines & ~free) | dealt
