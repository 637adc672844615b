from collections import defaultdict
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apple2ui.engine.dice import Dice
from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.grid import Grid, Square, each
from apple2ui.engine.layout import FirstMove, Layout, scatter
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish, paced
from apple2ui.engine.solver.frontier import ImpossiblePositionError
from apple2ui.engine.solver.generation.quick_deduction import Knowledge, deduce
from apple2ui.engine.solver.guess import GuessReason, best_guess
from apple2ui.engine.solver.guess.census import Census
from apple2ui.engine.solver.guess.fifty_fifty import _PATTERNS, forced_chain, threats
from apple2ui.engine.solver.odds import odds_of
from tests.engine import naive
from tests.engine.solver import experts


def stuck(layout, opened):
    """The position once every proven square is open."""
    while True:
        known = Knowledge(opened, layout.grid.squares & ~opened)
        position = Position.of(layout, deduce(layout.grid, layout.mines, known).opened)
        if not (safe := odds_of(position).safe):
            return position
        opened = position.opened | safe


def drawn(*rows):
    layout = layout_from(list(rows))
    return stuck(layout, layout.opened)


def guess_at(position):
    return finish(best_guess(position, odds_of(position)))


def census_of(position):
    census = Census(position, odds_of(position))
    finish(census.take())
    return census


def win_chances(position):
    """For each covered square, the chance of winning by opening it and then playing perfectly."""
    grid = position.grid
    covered = naive.members(grid, position.covered)
    numbers = {s: position.numbers.at(grid.only(s)) for s in grid.members(position.opened)}
    layouts = [
        mines
        for mines in map(frozenset, combinations(covered, position.mine_count))
        if all(len(naive.neighbours(s, mines)) == number for s, number in numbers.items())
    ]
    shown = {(s, mines): len(naive.neighbours(s, mines)) for s in covered for mines in layouts}

    def after(square, layouts):
        parts = defaultdict(set)
        for mines in layouts:
            if square not in mines:
                parts[shown[square, mines]].add(mines)
        return list(map(frozenset, parts.values()))

    @cache
    def wins(layouts):
        moves = (after(square, layouts) for square in covered)
        tries = [sum(map(wins, parts)) for parts in moves if parts not in ([], [layouts])]
        return max(tries, default=1)

    return {s: sum(map(wins, after(s, layouts))) / len(layouts) for s in covered}


@st.composite
def endgames(draw):
    """Small fields, with a hole or two, played until a guess is needed."""
    width, height = draw(st.sampled_from([(3, 3), (4, 3), (5, 2), (6, 2), (4, 4)]))
    dice = Dice(draw(st.integers(0, 10**6)))
    grid = Grid(width, height)
    grid.squares ^= dice.some_of(grid.squares, draw(st.integers(0, 2)))
    while True:
        layout = Layout(grid, dice.some_of(grid.squares, 2 + dice.below(3)))
        position = stuck(layout, dice.some_of(layout.safe, 1 + dice.below(3)))
        if 1 < odds_of(position).ways <= 60:
            return position


@settings(max_examples=100)
@given(endgames())
def test_the_endgame_search_equals_brute_force(position):
    guess, expected = guess_at(position), win_chances(position)
    assert guess.reason is GuessReason.ENDGAME
    assert guess.win_chance == pytest.approx(max(expected.values()))
    assert guess.win_chance == pytest.approx(expected[position.grid.square(guess.square)])


@given(endgames())
def test_taking_a_forced_guess_at_once_loses_nothing(position):
    census = census_of(position)
    if forced := finish(forced_chain(census)) | finish(threats(census)).forced:
        expected = win_chances(position)
        for square in position.grid.members(forced):
            assert expected[square] == pytest.approx(max(expected.values()))


@pytest.mark.parametrize("seed", range(4))
def test_a_supposed_number_gives_the_odds_of_counting_afresh(seed):
    layout = experts.expert_layout(seed)
    position = stuck(layout, layout.grid.only(layout.start))
    census = census_of(position)
    for square in each(Dice(seed).some_of(census.frontier, min(4, census.frontier.bit_count()))):
        neighbours = position.grid.around(square) ^ square
        for mines in range((neighbours & census.undecided).bit_count() + 1):
            outcome = finish(census.outcome(square, mines))
            number = mines + (neighbours & census.mined).bit_count()
            try:
                numbers = position.numbers.including(square, number)
                after = odds_of(position._replace(opened=position.opened | square, numbers=numbers))
            except ImpossiblePositionError:
                assert not outcome.likelihood
                continue
            assert outcome.likelihood == pytest.approx(after.ways / census.odds.ways)
            for box, chance in outcome.chances:
                assert chance == pytest.approx(after.at(box))


WILDERNESS = ("*..*..*..*..*..*..*.", "....................", "..*....*....*....*..")


@pytest.mark.parametrize(
    ("rows", "squares"),
    [
        (("*.*OOO", "OO*OOO"), {(0, 0), (1, 0)}),
        (("*OO*OO", "O*.OOO", "O.*OOO", "*OO*OO"), {(1, 1), (2, 1), (1, 2), (2, 2)}),
    ],
    ids=["pair", "box"],
)
def test_a_fifty_fifty_is_taken_before_safer_squares(rows, squares):
    position = drawn(*rows, "OOOOOO", "", *WILDERNESS)
    guess = guess_at(position)
    assert odds_of(position).lowest < guess.chance == 0.5
    assert position.grid.square(guess.square) in squares
    assert (guess.reason, guess.win_chance) == (GuessReason.FORCED, None)


def test_a_dead_square_is_passed_over_though_it_is_the_safest():
    """The lone square at the left touches nothing, so it could only show 0."""
    position = drawn(
        *(edge + row for edge, row in zip((". ", "  ", "  "), WILDERNESS, strict=True)), "", "O"
    )
    guess = guess_at(position)
    assert odds_of(position).at(1) == odds_of(position).lowest
    assert guess.square != 1


def test_the_first_guess_is_a_corner():
    guess = guess_at(Position.of(experts.expert_layout(0), 0))
    assert guess == (experts.EXPERT.only(Square(0, 0)), 99 / 480, GuessReason.CORNER, None)


@given(naive.layouts(side=9, symbols="...* "), st.integers(0, 99), st.sampled_from([0, 10**5]))
def test_a_guess_is_covered_and_no_certain_mine_on_any_shape(layout, seed, steps):
    position = stuck(layout, Dice(seed).some_of(layout.safe, layout.safe.bit_count() // 6))
    odds = odds_of(position, steps)
    guess = finish(best_guess(position, odds))
    assert guess == finish(best_guess(position, odds))
    if position.opened != layout.safe:
        assert guess.square.bit_count() == 1
        assert guess.square & position.covered
        assert guess.chance == odds.at(guess.square) < 1


def test_the_largest_field_is_weighed_in_slices():
    grid = Grid(100, 100)
    layout = scatter(grid, 2500, grid.centre, FirstMove.OPEN, Dice(0))
    position = stuck(layout, grid.only(grid.centre))
    assert sum(1 for _ in best_guess(position, odds_of(position))) > 5
    assert guess_at(position).reason is not GuessReason.SAFEST


def test_endless_work_is_stopped():
    assert finish(paced((1 for _ in iter(int, 1)), 1000)) is None


@pytest.mark.parametrize("pattern", _PATTERNS)
def test_a_patterns_witnesses_are_the_squares_that_tell_its_halves_apart(pattern):
    one, other = set(pattern.one), set(pattern.other)
    around = {(x, y) for x in range(-3, 5) for y in range(-3, 5)} - one - other
    telling = {
        s for s in around if len(naive.neighbours(s, one)) != len(naive.neighbours(s, other))
    }
    assert set(pattern.witnesses) == telling


def test_a_chain_of_pairs_is_forced_as_a_whole():
    ring = drawn("*OO*OO", "O*.OOO", "O.*OOO", "*OO*OO", "OOOOOO")
    chain = finish(forced_chain(census_of(ring)))
    assert set(ring.grid.members(chain)) == {(1, 1), (2, 1), (1, 2), (2, 2)}
