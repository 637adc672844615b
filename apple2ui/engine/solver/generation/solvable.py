"""Finds whether a given field can be finished by deduction alone, and how hard that is."""

from typing import NamedTuple

from apple2ui.engine.field import Grade
from apple2ui.engine.grid import Squares
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.engine.solver.generation.quick_deduction import Knowledge, deduce
from apple2ui.engine.solver.odds import odds_of


class Playthrough(NamedTuple):
    """Says how a perfect player who never guesses fares on a field."""

    finished: bool | None
    """None if the field has nowhere to begin, or is too hard to tell."""
    hard_points: int
    """How often no one or two numbers gave a safe square, but more of them or the total did."""


def play_through(layout: Layout, steps: int) -> Playthrough:
    """Solve a field by deduction, from the layout's start or opened squares."""
    grid, opened = layout.grid, _given(layout)
    if not opened:
        return Playthrough(None, 0)
    known = Knowledge(opened, grid.squares & ~opened)
    hard_points = 0
    while (known := deduce(grid, layout.mines, known)).opened != layout.safe:
        odds = odds_of(Position.of(layout, known.opened), steps)
        if not odds.safe:
            return Playthrough(False if odds.exact else None, hard_points)
        hard_points += 1
        known = known.after_opening(odds.safe)
    return Playthrough(True, hard_points)


def grade_of(layout: Layout, played: Playthrough) -> Grade | None:
    """Grade a field. Return None if it needs a guess, has no start, or is too hard to tell."""
    if not played.finished:
        return None
    if played.hard_points:
        return Grade.HARD
    return Grade.EASY if finishes_by_deduction(layout, pairs=False) else Grade.MEDIUM


def finishes_by_deduction(layout: Layout, *, pairs: bool) -> bool:
    """Tell whether single numbers, and pairs if they are allowed, open every safe square."""
    opened = _given(layout)
    known = Knowledge(opened, layout.grid.squares & ~opened)
    return deduce(layout.grid, layout.mines, known, pairs=pairs).opened == layout.safe


def _given(layout: Layout) -> Squares:
    return layout.opened | (layout.grid.only(layout.start) if layout.start else 0)
