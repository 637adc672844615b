import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine.dice import Dice
from apple2ui.engine.formats.reading import read_text
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.frontier import ImpossiblePositionError
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof.rounds import easiest_safe_square
from tests.engine import naive
from tests.engine.solver import experts


def partly_opened(layout, seed):
    return Position.of(layout, Dice(seed).some_of(layout.safe, layout.safe.bit_count() // 2))


@given(naive.layouts(side=4, symbols="...** "), st.integers(0, 99))
def test_odds_equal_brute_force(layout, seed):
    grid, position = layout.grid, partly_opened(layout, seed)
    numbers = {s: position.numbers.at(grid.only(s)) for s in grid.members(position.opened)}
    odds = odds_of(position)
    expected = naive.odds(numbers, naive.members(grid, position.covered), position.mine_count)
    for square, chance in expected.items():
        assert odds.at(grid.only(square)) == pytest.approx(chance, abs=1e-9)
    assert naive.members(grid, odds.safe) == {s for s, chance in expected.items() if not chance}


def test_odds_equal_ms_toollib_on_expert_positions(ms_toollib):
    positions = experts.mid_game(range(12))
    assert len(positions) > 50
    for position in positions:
        odds = odds_of(position)
        theirs = ms_toollib.cal_probability_onboard(experts.toollib_view(position), 99)[0]
        for square in position.grid.members(position.covered):
            ours = odds.at(position.grid.only(square))
            assert abs(ours - theirs[square.row][square.column]) < 1e-9


@given(naive.layouts(side=8, symbols="....* "), st.integers(0, 99))
def test_a_hint_finds_a_safe_square_whenever_there_is_one(layout, seed):
    position = partly_opened(layout, seed)
    odds = odds_of(position)
    square = finish(easiest_safe_square(position, odds, Square(0, 0), marked=layout.safe))
    assert bool(square) == bool(odds.safe)
    assert not square or layout.grid.only(square) & odds.safe & layout.safe


def test_a_position_too_hard_to_count_is_estimated_and_says_so():
    grid = Grid(40, 22)
    lattice = sum(grid.only(Square(x, y)) for x in range(0, 40, 2) for y in range(0, 22, 2))
    layout = Layout(grid, Dice(1).some_of(grid.squares & ~lattice, 280))
    position = Position.of(layout, lattice)
    odds = odds_of(position)
    assert not odds.exact
    assert not odds.safe & layout.mines
    assert sum(s.bit_count() * chance for s, chance in odds.chances) == pytest.approx(280, rel=0.1)
    square = finish(easiest_safe_square(position, odds, Square(0, 0)))
    assert not square or grid.only(square) & layout.safe


@pytest.mark.parametrize(
    ("text", "mines", "fault"),
    [
        ("::\n:4", 3, "row 2, column 2"),
        ("1:0\n:::", 0, "total of 0"),
        ("1:\n::", 2, "total of 2"),
        ("0:\n3:", 2, "row 2, column 1"),
        ("1:2\n:::\n0:0", 2, "row 1, column 3"),
    ],
)
def test_an_impossible_position_names_the_square_or_the_total(text, mines, fault):
    with pytest.raises(ImpossiblePositionError, match=fault):
        odds_of(read_text(text, mines).position)


def test_an_open_square_has_no_chance_of_a_mine():
    position = read_text("1:\n::", 1).position
    assert odds_of(position).at(position.opened) == 0
