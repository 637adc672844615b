"""No-guess fields of a chosen grade.

The no-guess builder makes a field that is no harder than the grade. Mines are then moved one at a
time, and a move is kept if the field is no worse for it, until the field is as hard as the grade
and few of its mines are buried. Such moves seldom make several hard points, so a hard field is
first given a head start: deals are tried until play meets such a point, and all that the player
has seen by then is fixed.
"""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

from apple2ui.engine.dice import Dice
from apple2ui.engine.grid import Grid, Square, Squares
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.engine.solver.grades import Grade
from apple2ui.engine.solver.noguess import Builder, HeadStart, Search, deal, shuffled
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.shortcut import deduce
from apple2ui.engine.solver.solvable import play_through, shortcut_finishes

_T = TypeVar("_T")
_Work = Generator[float, None, _T]

_ATTEMPTS = 8
_HEAD_STARTS = 6
_DEALS_PER_POINT = 150
_STEPS_AFTER_HEAD_START = 100
_SQUARES_BETWEEN_POINTS = 8
_SQUARES_PER_POINT = 160
_MOST_POINTS = 3
_STEPS_PER_SQUARE = 20
_MOVES = 400
_SQUARES_PER_BURIED_MINE = 30
_ODDS_STEPS = 3_000


def search(grid: Grid, mine_count: int, start: Square, dice: Dice, grade: Grade) -> Search:
    """The search is bounded by steps, not time, so a seed always gives the same result."""
    if not 0 < mine_count < grid.area - 1:
        return None
    maker = _Maker(grid, mine_count, start, dice, grade)
    for _ in range(_ATTEMPTS):
        layout = yield from maker.build()
        if layout and (layout := (yield from maker.improve(layout))):
            return layout
    return None


class _Merit(NamedTuple):
    """How near a field is to what is wanted. The earlier members matter more."""

    makes_grade: bool
    points: int


class _Maker:
    """The stages of making a graded field."""

    def __init__(
        self, grid: Grid, mine_count: int, start: Square, dice: Dice, grade: Grade
    ) -> None:
        self.grid = grid
        self.mine_count = mine_count
        self.start = start
        self.dice = dice
        self.grade = grade
        self.points = min(max(grid.area // _SQUARES_PER_POINT, 1), _MOST_POINTS)

    def build(self) -> _Work[Layout | None]:
        for _ in range(_HEAD_STARTS if self.grade is Grade.HARD else 0):
            head_starts = yield from self._head_starts()
            if not head_starts:
                break
            if layout := (yield from self._finish(head_starts[-1], _STEPS_AFTER_HEAD_START)):
                return layout
        return (yield from self._finish(None, _STEPS_PER_SQUARE * self.grid.area))

    def _finish(self, head_start: HeadStart | None, steps: int) -> _Work[Layout | None]:
        builder = Builder(self.grid, self.mine_count, self.start, self.dice, self.grade, head_start)
        for _ in range(steps):
            if layout := builder.step():
                return layout
            yield 0
        return None

    def _head_starts(self) -> _Work[list[HeadStart]]:
        grid = self.grid
        mines, known, _ = deal(grid, self.mine_count, self.start, self.dice)
        fixed = grid.around(known.opened)
        found = []
        for point in range(self.points):
            room = known.unknown.bit_count()
            for _ in range(_DEALS_PER_POINT):
                yield 0
                mines = shuffled(mines, grid.squares & ~fixed, self.dice)
                stuck = deduce(grid, mines, known)
                played = room - stuck.unknown.bit_count()
                if not _SQUARES_BETWEEN_POINTS <= played <= room // 2:
                    continue
                position = Position.of(Layout(grid, mines), stuck.opened)
                if safe := odds_of(position, _ODDS_STEPS).safe:
                    known, fixed = stuck.opening(safe), grid.around(stuck.opened) | safe
                    found.append(HeadStart(mines, known, fixed))
                    break
            else:
                break
        return found

    def improve(self, layout: Layout) -> _Work[Layout | None]:
        grid, dice = self.grid, self.dice
        merit = self._merit(layout)
        assert merit
        movable = grid.squares & ~grid.around(grid.only(self.start))
        tolerated = grid.area // _SQUARES_PER_BURIED_MINE
        for _ in range(_MOVES):
            buried = _buried(grid, layout.mines)
            excess = buried.bit_count() > tolerated
            if merit.makes_grade and not excess:
                break
            sources = layout.mines & movable
            if excess and merit.makes_grade:
                sources &= grid.around(buried) & ~buried
            targets = layout.safe & movable
            if not sources or not targets:
                break
            mines = layout.mines ^ dice.one_of(sources) ^ dice.one_of(targets)
            if _buried(grid, mines).bit_count() > max(buried.bit_count(), tolerated):
                continue
            moved = Layout(grid, mines, self.start)
            if (judged := self._merit(moved)) and judged >= merit:
                layout, merit = moved, judged
            yield 0
        return layout if merit.makes_grade else None

    def _merit(self, layout: Layout) -> _Merit | None:
        if self.grade is Grade.HARD:
            finished, points = play_through(layout, _ODDS_STEPS)
            return _Merit(bool(points), min(len(points), self.points)) if finished else None
        if not shortcut_finishes(layout, pairs=self.grade is Grade.MEDIUM):
            return None
        if self.grade is Grade.MEDIUM:
            return _Merit(not shortcut_finishes(layout, pairs=False), 0)
        return _Merit(layout.opening(self.grid.only(self.start)) != layout.safe, 0)


def _buried(grid: Grid, mines: Squares) -> Squares:
    """Mines with no safe neighbour."""
    return mines & ~grid.around(grid.squares & ~mines)
