"""Generation and odds beside Simon Tatham's Mines and ms-toollib."""

import select
import shutil
import subprocess
import tracemalloc
from functools import partial
from statistics import median, quantiles

import ms_toollib

from apple2ui.engine.dice import Dice
from apple2ui.engine.game import Game, Rules
from apple2ui.engine.grid import Grid, first
from apple2ui.engine.layout import FirstMove, scatter
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.generation.noguess import search
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.review import review
from tests.benchmarks.measure import compare, heading, medians, milliseconds
from tests.desktop import running
from tests.engine.solver import experts

TATHAM = shutil.which("sgt-mines") or "/usr/games/sgt-mines"
CAP_SECONDS = 3
FIELDS = [(30, 16, 99), (38, 20, 190), (38, 20, 241), (38, 20, 304), (38, 20, 380)]


def tatham(parameters, count=51):
    """The median time between the fields it prints. Some take minutes, and count as the cap."""
    times = []
    while len(times) < count:
        command = ["stdbuf", "-oL", TATHAM, "--generate", "999", f"{parameters}#{len(times)}"]
        with running(command, stdout=subprocess.PIPE, bufsize=0) as process:

            def next_field(output=process.stdout):
                return select.select([output], [], [], CAP_SECONDS)[0] and output.read(65536)

            taken = milliseconds(next_field)  # with its start-up, so kept only if capped
            if taken >= CAP_SECONDS * 1000:
                times.append(taken)
            while taken < CAP_SECONDS * 1000 and len(times) < count:
                times.append(taken := milliseconds(next_field))
    return median(times)


def generation():
    heading("Tatham")
    others = []
    for width, height, mines in FIELDS:
        grid, fields = Grid(width, height), []
        name = f"{width}x{height} with {mines}"
        times = [
            milliseconds(
                lambda s=seed, g=grid, m=mines, f=fields: f.append(
                    finish(search(g, m, g.centre, Dice(s)))
                )
            )
            for seed in range(100)
        ]
        compare(name, median(times), tatham(f"{width}x{height}n{mines}"), "ms")
        adjust = partial(
            ms_toollib.laymine_solvable_adjust, height, width, mines, height // 2, width // 2
        )
        others.append((name, fields, median(milliseconds(adjust) for _ in range(21))))
    print("\n| field | failures in 100 | 3BV | buried mines | ms-toollib's time |")
    print("| --- | --- | --- | --- | --- |")
    for name, fields, theirs in others:
        made = list(filter(None, fields))
        bbbv = median(field.bbbv for field in made)
        buried = median((f.mines & ~f.grid.around(f.safe)).bit_count() for f in made)
        print(f"| {name} | {100 - len(made)} | {bbbv:g} | {buried:g} | {theirs:.3g} ms |")


def cost(width, height, mines):
    """Milliseconds and peak kilobytes to generate a field, and to count a half-opened one."""
    grid, rows = Grid(width, height), []
    for seed in range(21):
        layout = scatter(grid, mines, grid.centre, FirstMove.OPEN, Dice(seed))
        top_half = grid.find(["#" * width] * (height // 2), "#")
        position = Position.of(layout, layout.opening(top_half & layout.safe))
        row = []
        for work in (
            lambda s=seed: finish(search(grid, mines, grid.centre, Dice(s))),
            partial(odds_of, position),
        ):
            row.append(milliseconds(work))
            tracemalloc.start()
            work()
            row.append(tracemalloc.get_traced_memory()[1] / 1024)
            tracemalloc.stop()
        rows.append(row)
    return [median(column) for column in zip(*rows, strict=True)]


def won_game(seed):
    """A no-guess Expert field, the reveals that win it one by one, and the position before each."""
    grid = experts.EXPERT
    layout = finish(search(grid, 99, grid.centre, Dice(seed)))
    game = Game(grid, 99, Rules())
    game.lay(layout)
    moves, positions, square = [], [], grid.centre
    while game.play(move := Move(Action.REVEAL, square, len(moves))) and not game.outcome:
        moves.append(move)
        positions.append(game.position)
        square = grid.square(first(odds_of(game.position).safe))
    return layout, [*moves, move], positions


def review_of_wins():
    def ours(layout, moves):
        game = Game(layout.grid, 99, Rules())
        game.lay(layout)
        finish(review(game, moves, safe_start=True))

    def theirs(views):
        for view in views:
            ms_toollib.cal_probability_onboard(view, 99)

    times = [
        (
            milliseconds(partial(ours, layout, moves)),
            milliseconds(partial(theirs, list(map(experts.toollib_view, positions)))),
        )
        for layout, moves, positions in map(won_game, range(21))
    ]
    compare("the review of an Expert win", *map(median, zip(*times, strict=True)), "ms")


def giving_up():
    """On the densest, largest field. Seed 0 is one for which the search finds none."""
    grid = Grid(100, 100)
    hurried, patient = (
        milliseconds(partial(finish, search(grid, 5000, grid.centre, Dice(0), hurried=is_hurried)))
        for is_hurried in (True, False)
    )
    heading("with a seed")
    compare("giving up on 100x100 at level 9", hurried / 1000, patient / 1000, "s")


def run():
    generation()
    print()
    heading("ms-toollib")
    pairs = [
        medians(
            3,
            partial(milliseconds, partial(odds_of, position)),
            partial(
                milliseconds,
                partial(ms_toollib.cal_probability_onboard, experts.toollib_view(position), 99),
            ),
        )
        for position in experts.mid_game(range(150))
    ]
    ours, theirs = (quantiles(times, n=100) for times in zip(*pairs, strict=True))
    compare(f"exact odds, median of {len(pairs)} positions", ours[49], theirs[49], "ms")
    compare("exact odds, p99", ours[98], theirs[98], "ms")
    review_of_wins()
    heading("Expert")
    names = [
        ("no-guess time", "ms"),
        ("no-guess memory", "KB"),
        ("odds time", "ms"),
        ("odds memory", "KB"),
    ]
    for (name, unit), large, small in zip(names, cost(96, 50, 990), cost(30, 16, 99), strict=True):
        compare(f"ten times the area: {name}", large, small, unit)
    giving_up()
