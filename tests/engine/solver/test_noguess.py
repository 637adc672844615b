from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field, Guarantee
from apple2ui.engine.formats.notation import write_layout
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import LEVELS, mines_for_level
from apple2ui.engine.slices import finish
from apple2ui.engine.solver import generation
from apple2ui.engine.solver.generation import noguess
from apple2ui.engine.solver.generation.noguess import search
from apple2ui.games.shapes.shape import built_in
from tests.engine import naive


def assert_fair(grid, mine_count, start, seed):
    layout = finish(search(grid, mine_count, start, Dice(seed)))
    squares, mines = (naive.members(grid, s) for s in (grid.squares, layout.mines))

    def probe(square):
        assert square not in mines
        return len(naive.neighbours(square, mines))

    assert len(mines) == mine_count
    assert naive.solves(squares, mine_count, start, probe)
    assert naive.flood(start, squares, mines) != squares - mines, "the first move won outright"


@given(st.integers(5, 14), st.integers(5, 12), st.sampled_from(LEVELS), st.data())
def test_an_independent_solver_finishes_the_field_from_any_start(width, height, level, data):
    start = Square(data.draw(st.integers(0, width - 1)), data.draw(st.integers(0, height - 1)))
    mines = mines_for_level(width * height, level)
    assert_fair(Grid(width, height), mines, start, data.draw(st.integers(0, 2**32)))


@pytest.mark.parametrize("level", [1, 7, 9])
@pytest.mark.parametrize(("width", "height"), [(5, 5), (40, 5), (5, 22), (40, 22)])
def test_the_sliders_extremes_work_from_a_corner(width, height, level):
    assert_fair(Grid(width, height), mines_for_level(width * height, level), Square(0, 0), level)


@pytest.mark.parametrize("shape", built_in(), ids=lambda shape: shape.name)
def test_every_shaped_board_works_from_its_tip_at_its_preset_and_its_limit(shape):
    for mines in (shape.mine_count, shape.allowed_mines[-1]):
        assert_fair(shape.grid, mines, shape.grid.square(shape.grid.squares), 1)


def test_a_shape_with_an_island_is_finished_by_the_mine_total():
    assert_fair(Grid.drawn(["########  ####"] * 7, "#"), 12, Square(1, 1), 1)


def test_a_request_that_cannot_be_met_gives_no_field():
    assert finish(search(Grid(2, 2), 1, Square(0, 0), Dice(1))) is None


def test_a_dense_field_is_not_a_slab():
    grid = Grid(38, 20)
    fields = [finish(search(grid, 304, grid.centre, Dice(seed))) for seed in range(9)]
    assert median(field.bbbv for field in fields) >= 300
    assert median((f.mines & ~grid.around(f.safe)).bit_count() for f in fields) <= 10


def test_a_seed_gives_the_same_no_guess_field_for_ever():
    layout = finish(search(Grid(10, 6), 24, Square(0, 0), Dice(2001)))
    assert write_layout(layout).split() == [
        "S..***.***",
        "...*.*.*..",
        "***..****.",
        ".*...*..*.",
        ".**....*..",
        "....**....",
    ]


def test_a_long_search_reports_a_share_of_its_work():
    shares = list(noguess.search(Grid(30, 16), 220, Square(3, 3), Dice(0)))
    assert shares
    assert all(0 <= share <= 1 for share in shares)


@pytest.mark.parametrize(("seed", "is_found"), [(None, False), (1, True)])
def test_only_a_search_with_no_seed_to_honour_is_cut_short(monkeypatch, seed, is_found):
    monkeypatch.setattr(noguess, "_HURRIED_WORK", 1000)
    field = Field.at_level(20, 15, 9)._replace(guarantee=Guarantee.NO_GUESS, seed=seed)
    assert bool(finish(generation.lay(field, field.grid.centre, Dice(1)))) == is_found
