"""Makes no-guess fields of a chosen grade.

The no-guess builder drafts a field that is no harder than the grade. Mines are then moved one at a
time, and a move is kept if the field is no worse for it, until the field makes its grade and few
of its mines are buried. Such moves seldom give more than one hard point, so a hard draft gets a
head start: wherever play sticks, a deduction from three numbers is planted, and all that the
player has seen by then is fixed. Every field is judged by playing it from its start.

A hard point is a moment when it takes more than two numbers, or the mine total, to find a safe
square. A mine is buried if it has no safe neighbour. To flip a square is to add or remove its mine.
`Squares` is an int used as a set of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Generator, Iterator
from itertools import combinations

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Grade
from apple2ui.engine.grid import Grid, Square, Squares, each
from apple2ui.engine.layout import Layout
from apple2ui.engine.solver.generation.noguess import Builder, HeadStart, Search, deal
from apple2ui.engine.solver.generation.quick_deduction import Knowledge, deduce
from apple2ui.engine.solver.generation.solvable import finishes_by_deduction, play_through

_ATTEMPTS = 8
_PATIENCE = 400  # steps that the builder may take without getting any further
_MOVES = 1_200
_UNBURYING_EFFORT = 180_000  # moves times mines, as more mines take longer to judge
_SQUARES_PER_BURIED_MINE = 30
_ODDS_STEPS = 3_000

_MINES_PER_HARD_POINT = 30
_MOST_HARD_POINTS = 3
_HEAD_START_TURNS = 40
_HEAD_START_PATIENCE = 12
_DEALS = 60
_IDLE_DEALS = 10
_SQUARES_BETWEEN_POINTS = 5
_REACH = 4  # how far beyond what has been seen the next hard point may lie
_CROWDING = 1.35  # extra mines within that reach make play stick sooner
_CROWDED = 0.3
_TRIPLES_TRIED = 6

# Work is counted in steps of the builder.
_WORK_PER_SLICE = 40
_WORK_PER_DEAL = 2
_WORK_PER_PLANTING = 6
_MINES_JUDGED_PER_STEP = {Grade.EASY: 60, Grade.MEDIUM: 30, Grade.HARD: 10}

_UNFIT = -1


def search(grid: Grid, mine_count: int, start: Square, dice: Dice, grade: Grade) -> Search:
    """Look for a field of that grade. Steps bound the search, not time, so a seed repeats."""
    if not 0 < mine_count < grid.area - 1:
        return None
    maker = _Maker(grid, mine_count, start, dice, grade)
    for _ in range(_ATTEMPTS):
        draft = yield from maker.draft()
        if draft and (layout := (yield from maker.improve(draft))):
            return layout
    return None


class _Maker:
    """Makes a graded field in stages, each of which pauses when a slice of work is done."""

    def __init__(
        self, grid: Grid, mine_count: int, start: Square, dice: Dice, grade: Grade
    ) -> None:
        self.grid = grid
        self.mine_count = mine_count
        self.start = start
        self.dice = dice
        self.grade = grade
        self.points_wanted = min(max(mine_count // _MINES_PER_HARD_POINT, 1), _MOST_HARD_POINTS)
        self.work = 0
        self.share = 0.0

    def draft(self) -> Search:
        """Make a field that needs no guess, and is no harder than the grade."""
        if self.grade is Grade.HARD and (layout := (yield from self._draft_with_hard_points())):
            return layout
        return (yield from self._build(None, _PATIENCE))

    def improve(self, layout: Layout) -> Search:
        """Move the draft's mines until it makes the grade. Return None if it never does."""
        grid, dice = self.grid, self.dice
        merit = yield from self._judge(layout)
        if merit == _UNFIT:
            return None
        movable = grid.squares & ~grid.around(grid.only(self.start))
        tolerated = grid.area // _SQUARES_PER_BURIED_MINE
        for move in range(_MOVES):
            self.share = (1 + move / _MOVES) / 2
            buried = _buried(grid, layout.mines)
            sources, targets = layout.mines & movable, layout.safe & movable
            if merit:
                if buried.bit_count() <= tolerated or move * self.mine_count > _UNBURYING_EFFORT:
                    break
                sources &= grid.around(buried) & ~buried
            if not sources or not targets:
                break
            mines = layout.mines ^ dice.one_of(sources) ^ dice.one_of(targets)
            if _buried(grid, mines).bit_count() <= max(buried.bit_count(), tolerated):
                moved = Layout(grid, mines, self.start)
                if (judged := (yield from self._judge(moved))) >= merit:
                    layout, merit = moved, judged
        return layout if merit else None

    def _judge(self, layout: Layout) -> Generator[float, None, int]:
        """Score a field: `_UNFIT` if too hard, nought if too easy, and more if it is right."""
        yield from self._spend(1 + self.mine_count // _MINES_JUDGED_PER_STEP[self.grade])
        if self.grade is Grade.HARD:
            finished, hard_points = play_through(layout, _ODDS_STEPS)
            return min(hard_points, self.points_wanted) if finished else _UNFIT
        if not finishes_by_deduction(layout, pairs=self.grade is Grade.MEDIUM):
            return _UNFIT
        if self.grade is Grade.MEDIUM:
            return int(not finishes_by_deduction(layout, pairs=False))
        return int(layout.opening(self.grid.only(self.start)) != layout.safe)

    def _build(self, head_start: HeadStart | None, patience: int) -> Search:
        """Run the no-guess builder, giving up after `patience` steps with no progress."""
        builder = Builder(self.grid, self.mine_count, self.start, self.dice, self.grade, head_start)
        furthest, waited = 0.0, 0
        while waited < patience:
            if layout := builder.step():
                return layout
            waited += 1
            if builder.share_proven > furthest:
                furthest, waited = builder.share_proven, 0
            self.share = furthest / 2
            yield from self._spend(1)
        return None

    def _draft_with_hard_points(self) -> Search:
        """Add one hard point after another, and take back any that leads nowhere."""
        mines, known, _ = deal(self.grid, self.mine_count, self.start, self.dice)
        trail = [HeadStart(mines, known, fixed=self.grid.around(known.opened))]
        for _ in range(_HEAD_START_TURNS):
            if len(trail) > self.points_wanted:
                if layout := (yield from self._build(trail.pop(), _HEAD_START_PATIENCE)):
                    return layout
            elif further := (yield from self._add_hard_point(trail[-1])):
                trail.append(further)
            elif len(trail) > 1:
                trail.pop()
            else:
                break
        return None

    def _add_hard_point(self, begun: HeadStart) -> Generator[float, None, HeadStart | None]:
        """Deal the nearby mines until play goes a little way and sticks; plant a point there."""
        grid = self.grid
        mines, known, fixed = begun
        near = fixed
        for _ in range(_REACH):
            near = grid.around(near)
        free, far = near & ~fixed, grid.squares & ~near
        density = self.mine_count / grid.area
        crowded = max(density, min(density * _CROWDING, _CROWDED))
        spare = (mines & ~fixed).bit_count()
        count = min(round(free.bit_count() * crowded), spare)
        idle = 0
        for _ in range(_DEALS):
            yield from self._spend(_WORK_PER_DEAL)
            dealt = (mines & fixed) | self.dice.some_of(free, count)
            opened, unknown = deduce(grid, dealt, Knowledge(known.opened, known.unknown & near))
            if (opened & ~known.opened).bit_count() < _SQUARES_BETWEEN_POINTS:
                idle += 1
                if idle > _IDLE_DEALS:
                    break
                continue
            idle = 0
            if not grid.around(opened) & far:
                yield from self._spend(_WORK_PER_PLANTING)
                if planted := self._plant(dealt, Knowledge(opened, unknown | far), fixed):
                    return planted
        return None

    def _plant(self, mines: Squares, stuck: Knowledge, fixed: Squares) -> HeadStart | None:
        """Flip the fewest squares so that three numbers prove a square safe, but two do not."""
        grid = self.grid
        seen = grid.around(stuck.opened)
        unseen = grid.squares & ~seen
        options = []
        for mined, safe in _triples(grid, stuck):
            flips = (mined & ~mines) | (safe & mines)
            if safe and not flips & fixed:
                options.append((flips.bit_count(), flips, safe))
        for _, flips, safe in sorted(options)[:_TRIPLES_TRIED]:
            planted = (mines ^ flips) & seen
            left = self.mine_count - planted.bit_count()
            if 0 <= left <= unseen.bit_count() and deduce(grid, planted, stuck) == stuck:
                planted |= self.dice.some_of(unseen, left)
                return HeadStart(planted, stuck.after_opening(safe), fixed=seen)
        return None

    def _spend(self, work: int) -> Generator[float, None, None]:
        """Count some work, and pause to report progress if the slice is full."""
        self.work += work
        if self.work > _WORK_PER_SLICE:
            self.work = work
            yield self.share


def _triples(grid: Grid, known: Knowledge) -> Iterator[tuple[Squares, Squares]]:
    """Yield each pair of sets, (mines, safe), that three numbers could prove if it were true.

    Subtract two numbers from a third that overlaps both. A mine on some squares then raises the
    result, and on others lowers it. When the result is as high or as low as it can be, it settles
    all those squares.
    """
    around = grid.around
    numbers = around(known.unknown) & known.opened
    touched = {number: around(number) & known.unknown for number in each(numbers)}
    for middle in touched.values():
        sides = {touched[side] for side in each(around(middle) & numbers)} - {middle}
        for one, other in combinations(sides, 2):
            raising = middle & ~one & ~other
            lowering = ((one | other) & ~middle) | (one & other)
            yield raising, lowering
            yield lowering, raising


def _buried(grid: Grid, mines: Squares) -> Squares:
    """Find the mines that have no safe neighbour."""
    return mines & ~grid.around(grid.squares & ~mines)
