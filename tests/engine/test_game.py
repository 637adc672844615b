from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field
from apple2ui.engine.formats.notation import layout_from, write_layout
from apple2ui.engine.game import Game, Outcome, Rules
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import FirstMove, mines_for_level, scatter
from apple2ui.engine.moves import Action, Move
from tests.engine import naive

moves = st.builds(
    Move, st.sampled_from(Action), st.builds(Square, st.integers(0, 7), st.integers(0, 7))
)


def played(layout, some_moves):
    game = Game(layout.grid, layout.mines.bit_count(), Rules())
    game.lay(layout)
    for move in some_moves:
        game.play(move)
    return game


@given(naive.layouts(symbols=".** "))
def test_a_number_counts_the_adjacent_mines(layout):
    grid = layout.grid
    mines, picture = naive.members(grid, layout.mines), grid.picture([], layout.numbers)
    for square in grid.members(grid.squares):
        assert int(picture[square.row][square.column]) == len(naive.neighbours(square, mines))


@given(naive.layouts(side=9, symbols="..........* "))
def test_a_flood_matches_a_plain_search(layout):
    grid = layout.grid
    expected = naive.flood(
        layout.start, *(naive.members(grid, s) for s in (grid.squares, layout.mines))
    )
    assert naive.members(grid, layout.opening(grid.only(layout.start))) == expected


@given(naive.layouts(side=9, symbols=".......* "))
def test_3bv_is_the_fewest_reveals_that_clear_the_field(layout):
    game = played(layout, [])
    for square in [*layout.grid.members(layout.empty), *layout.grid.members(layout.safe)]:
        if game.can_reveal(square):
            game.play(Move(Action.REVEAL, square))
    assert (game.outcome, game.clicks) == (Outcome.WON, layout.bbbv)


@given(naive.layouts(), st.lists(moves, max_size=40))
def test_any_moves_keep_the_state_sound_and_replay_to_the_same(layout, some_moves):
    game = played(layout, some_moves)
    opened, marked, queried, exploded = game.state
    assert not opened & (layout.mines | marked | queried)
    assert not marked & queried
    assert (game.outcome is Outcome.LOST) == bool(exploded)
    assert (game.outcome is Outcome.WON) == (game.squares_left == game.mine_count)
    assert played(layout, game.moves).state == game.state


@given(naive.layouts(), st.lists(moves, max_size=20), moves)
def test_undo_restores_the_state_before_any_move_but_a_winning_one(layout, some_moves, last):
    game = played(layout, some_moves)
    before = game.state
    if last.action is not Action.UNDO and game.play(last) and game.outcome is not Outcome.WON:
        game.play(Move(Action.UNDO, last.square))
        assert (game.state, game.outcome, game.helped) == (before, None, True)


def test_a_win_cannot_be_undone():
    game = played(layout_from([".*"]), [Move(Action.REVEAL, Square(0, 0))])
    game.play(Move(Action.UNDO, Square(0, 0)))
    assert (game.outcome, game.helped) == (Outcome.WON, False)


def test_an_abandoned_game_cannot_be_undone():
    game = played(layout_from([".*."]), [Move(Action.REVEAL, Square(0, 0))])
    game.abandon()
    game.play(Move(Action.UNDO, Square(0, 0)))
    assert game.outcome is Outcome.ABANDONED


def test_undo_goes_1000_moves_deep():
    game = played(layout_from([".*"]), [Move(Action.MARK, Square(0, 0))] * 1001)
    assert sum(game.play(Move(Action.UNDO, Square(0, 0))) for _ in range(1001)) == 1000


@given(st.integers(0, 2**64), st.integers(0, 24), st.integers(0, 4), st.sampled_from(FirstMove))
def test_a_field_has_its_mines_and_as_much_protection_as_fits(seed, mines, column, first_move):
    grid, start = Grid(5, 5), Square(column, 2)
    layout = scatter(grid, mines, start, first_move, Dice(seed))
    assert (layout.mines & grid.squares).bit_count() == mines
    assert first_move is FirstMove.RISKY or grid.only(start) & layout.safe
    assert first_move is not FirstMove.OPEN or mines > 16 or grid.only(start) & layout.empty


@pytest.mark.parametrize("squares", [Grid(4, 3).squares, Grid(1, 12).squares << 300])
def test_every_square_is_equally_likely(squares):
    dice, seen = Dice(1), Counter()
    for _ in range(3000):
        seen.update(Grid(1, 200).members(dice.some_of(squares, 4)))
    assert len(seen) == 12
    assert all(900 < count < 1100 for count in seen.values())


def test_a_seed_gives_the_same_field_for_ever():
    layout = scatter(Grid(8, 3), 5, Square(0, 0), FirstMove.SAFE, Dice(2001))
    assert write_layout(layout).split() == ["S*......", "*....**.", "......*."]


def test_a_field_that_is_being_cleared_takes_no_step():
    assert not played(layout_from([".*."]), [Move(Action.STEP, Square(0, 0))]).moves


@given(naive.layouts(side=9, symbols="....OOO* "))
def test_3bv_leaves_out_what_is_open_at_the_start(layout):
    game = played(layout, [])
    for square in [*layout.grid.members(layout.empty), *layout.grid.members(layout.safe)]:
        if game.can_reveal(square):
            before = game.bbbv_solved
            game.play(Move(Action.REVEAL, square))
            assert game.bbbv_solved > before
    assert game.clicks <= game.bbbv_solved == game.bbbv


def test_each_level_divides_the_area_by_the_manuals_factor():
    factors = (12.5, 10, 8, 6.5, 5, 4, 3.15, 2.5, 2)
    area = 2 * 2 * 2 * 5 * 5 * 13 * 63  # which every factor divides
    assert [mines_for_level(area, level) for level in range(1, 10)] == [
        round(area / factor) for factor in factors
    ]


def test_the_count_of_clicks_begins_afresh_whenever_the_field_is_as_it_was_dealt():
    game = Field.sized(5, 5, 3).new_game()
    counts = [game.play(Move(Action.MARK, Square(0, 0))) and game.clicks for _ in range(3)]
    assert counts == [1, 0, 1]
