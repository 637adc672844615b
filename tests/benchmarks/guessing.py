"""How many Expert games the best guess wins, and how long it takes beside ms-toollib's odds."""

import time
from functools import partial
from math import sqrt
from statistics import quantiles

import ms_toollib

from apple2ui.engine.dice import Dice
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import FirstMove, scatter
from apple2ui.engine.position import Position
from apple2ui.engine.solver.generation.quick_deduction import Knowledge, deduce
from apple2ui.engine.solver.guess import best_guess
from apple2ui.engine.solver.odds import odds_of
from tests.benchmarks.measure import compare, heading, medians, milliseconds, report
from tests.engine.solver import experts

GAMES = 20_000


def corner_layout(seed):
    return scatter(experts.EXPERT, 99, Square(0, 0), FirstMove.SAFE, Dice(seed))


STARTS = [
    ("an opening at (3,3)", experts.expert_layout),
    ("a safe corner", corner_layout),
]


def timed_guess(position, odds, timings):
    """The guess. The milliseconds of its slices are added to the timings, as one list."""
    running, slices = best_guess(position, odds), []
    timings.append(slices)
    while True:
        start = time.perf_counter()
        try:
            next(running)
        except StopIteration as stop:
            return stop.value
        finally:
            slices.append((time.perf_counter() - start) * 1000)


def wins(layout, timings):
    """Play to the end: every proven square, or else the best guess."""
    grid = layout.grid
    known, chosen = Knowledge(0, grid.squares), grid.only(layout.start)
    while not chosen & layout.mines:
        known = Knowledge(known.opened | chosen, known.unknown & ~chosen)
        known = deduce(grid, layout.mines, known)
        if known.opened == layout.safe:
            return True
        position = Position.of(layout, known.opened)
        odds = odds_of(position)
        chosen = odds.safe or timed_guess(position, odds, timings).square
    return False


def toollib_p99():
    """On the positions that the solver's benchmark times."""
    views = map(experts.toollib_view, experts.mid_game(range(150)))
    counts = (partial(ms_toollib.cal_probability_onboard, view, 99) for view in views)
    return quantiles([medians(3, partial(milliseconds, count))[0] for count in counts], n=100)[98]


def run(games=GAMES):
    heading("ms-toollib")
    timings = []
    for start, lay in STARTS:
        won = sum(wins(lay(seed), timings) for seed in range(games))
        rate = won / games
        error = sqrt(rate * (1 - rate) / games)
        report(
            f"Expert games won from {start}, of {games:,}",
            f"{rate:.2%} (standard error {error:.2%})",
        )
    guesses = quantiles(map(sum, timings), n=100)
    report(f"a guess, median of {len(timings):,}", f"{guesses[49]:.3g} ms")
    compare("a guess, p99, beside the p99 for odds", guesses[98], toollib_p99(), "ms")
    longest = quantiles(map(max, timings), n=1000)[-1]
    report("a guess's longest slice, p99.9", f"{longest:.3g} ms")
