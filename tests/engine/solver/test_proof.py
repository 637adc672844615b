from collections import Counter
from itertools import combinations

import pytest

from apple2ui.engine.dice import Dice
from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import FirstMove, scatter
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof import Reason, Step, prove
from apple2ui.engine.solver.proof.rounds import easiest_safe_square
from tests.engine import naive
from tests.engine.solver import checker


def hinted_positions(grid, mine_count, seeds):
    """Those of a player who is lucky when stuck, with a safe square of each: easy or any."""
    for seed in seeds:
        dice = Dice(seed)
        layout = scatter(grid, mine_count, grid.centre, FirstMove.OPEN, dice)
        opened = layout.opening(grid.only(grid.centre))
        while opened != layout.safe:
            position = Position.of(layout, opened)
            odds = odds_of(position)
            if odds.safe:
                marked = dice.some_of(odds.mined, odds.mined.bit_count() * (seed % 3) // 2)
                yield position, finish(easiest_safe_square(position, odds, grid.centre)), marked
                yield position, grid.square(dice.one_of(odds.safe)), marked
            opened |= layout.opening(odds.safe or dice.one_of(layout.safe & ~opened))


def drawn(rows):
    layout = layout_from(rows.split("/"))
    return Position.of(layout, layout.opened)


@pytest.mark.parametrize(
    ("grid", "mine_count", "games", "least"),
    [(Grid(9, 9), 18, 80, 1000), (Grid(30, 16), 99, 3, 100)],
)
def test_each_step_follows_from_what_it_shows_and_the_steps_before(grid, mine_count, games, least):
    reasons = Counter()
    for position, square, marked in hinted_positions(grid, mine_count, range(games)):
        steps = finish(prove(position, square, marked))
        checker.check(position, steps, marked, square)
        reasons[steps[-1].reason] += 1
    assert reasons.total() >= least
    assert set(reasons) >= set(Reason) - {Reason.MINE_TOTAL} or grid.width > 9


def test_so_does_each_step_in_the_proof_of_a_mine():
    reasons = Counter()
    for position, _, marked in hinted_positions(Grid(9, 9), 18, range(10)):
        for square in position.grid.members(odds_of(position).mined):
            steps = finish(prove(position, square, marked, is_mine=True))
            checker.check(position, steps, marked, square, is_mine=True)
            reasons[steps[-1].reason] += 1
    assert set(reasons) == set(Reason)


def test_the_checker_refuses_a_step_that_shows_too_little():
    position, square = drawn("*..*..*/OOOOOOO"), Square(2, 0)
    (step,) = finish(prove(position, square, 0))
    with pytest.raises(AssertionError):
        checker.check(position, [step._replace(numbers=step.numbers[:1])], 0, square)


def test_no_proof_of_single_numbers_has_fewer():
    def settles(position, numbers, square):
        grid, mines, safe = position.grid, set(), set()
        covered = naive.members(grid, position.covered)
        for number in numbers * len(numbers):
            unknown = naive.neighbours(number, covered - mines - safe)
            need = position.numbers.at(grid.only(number)) - len(naive.neighbours(number, mines))
            safe |= unknown if need == 0 else set()
            mines |= unknown if need == len(unknown) else set()
        return square in safe

    for position, square, _ in hinted_positions(Grid(6, 5), 6, range(60)):
        steps, grid = finish(prove(position, square, 0)), position.grid
        if all(step.reason is Reason.ONE_NUMBER for step in steps) and len(steps) <= 4:
            numbers = list(grid.members(grid.around(position.covered) & position.opened))
            assert not any(
                settles(position, c, square) for c in combinations(numbers, len(steps) - 1)
            )


@pytest.mark.parametrize(
    ("rows", "square", "told"),
    [
        ("OOO/O*./O..", (2, 1), ["ONE_NUMBER", "ONE_NUMBER"]),
        ("*..*..*/OOOOOOO", (2, 0), ["1-1"]),
        ("..**/ OO ", (0, 0), ["1-2"]),
        ("..*.*../.OOOOO.", (3, 0), ["1-2-1"]),
        (".*OOO/**OOO/OOOOO", (0, 0), ["MINE_TOTAL"]),
    ],
)
def test_patterns_have_their_names(rows, square, told):
    steps = finish(prove(drawn(rows), Square(*square), 0))
    assert [step.pattern or step.reason.name for step in steps] == told


def test_a_mine_that_is_given_needs_no_step():
    position = drawn("OOO/O*./O..")
    (step,) = finish(prove(position, Square(2, 1), position.grid.only(Square(1, 1))))
    assert list(position.grid.members(step.known_mines)) == [(1, 1)]


@pytest.mark.parametrize(("needed", "name"), [((1, 1), "1-1"), ((2, 1), "1-2"), ((3, 1), "")])
def test_two_numbers_side_by_side_are_named_by_what_they_still_need(needed, name):
    step = Step(Reason.TWO_NUMBERS, (Square(0, 0), Square(1, 0)), needed, 0, 0, 0, 0)
    assert step.pattern == name
