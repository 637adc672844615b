"""Graded fields beside Simon Tatham's Mines, which has no grades."""

from statistics import median

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Grade
from apple2ui.engine.grid import Grid
from apple2ui.engine.layout import mines_for_level
from apple2ui.engine.solver.generation.graded import search
from apple2ui.engine.solver.generation.solvable import play_through
from apple2ui.engine.solver.odds import PLAY_BUDGET
from tests.benchmarks.measure import compare, heading, milliseconds, report
from tests.benchmarks.solver import tatham

MOST_BURIED = 12


def made(grid, mine_count, grade, count):
    """The fields that were found, and the median time of a search."""
    fields = []

    def lay(seed):
        fields.append((yield from search(grid, mine_count, grid.centre, Dice(seed), grade)))

    times = [milliseconds(lambda s=seed: list(lay(s))) for seed in range(count)]
    return list(filter(None, fields)), median(times)


def run():
    heading("Tatham")
    for grade in Grade:
        fields, taken = made(Grid(30, 16), 99, grade, 101)
        compare(f"Expert, {grade} ({len(fields)} of 101 found)", taken, tatham("30x16n99"), "ms")
        if grade is Grade.HARD:
            points = median(play_through(field, PLAY_BUDGET).hard_points for field in fields)
            report("Expert, hard: hard points", f"{points:g}")
    grid = Grid(20, 15)
    for grade in Grade:
        fields, taken = made(grid, mines_for_level(grid.area, 9), grade, 31)
        buried = median((f.mines & ~grid.around(f.safe)).bit_count() for f in fields)
        report(
            f"20x15 level 9, {grade} ({len(fields)} of 31 found): buried mines",
            f"{buried:g}, in {taken:.0f} ms",
        )
