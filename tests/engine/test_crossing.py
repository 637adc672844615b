import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine import crossing
from apple2ui.engine.crossing import FINISH, START, Crossing
from apple2ui.engine.dice import Dice
from apple2ui.engine.game import Goal, Outcome, Rules
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action, Move

squares = st.builds(Square, st.integers(0, 6), st.integers(0, 4))


def walk(seed=1):
    game = Crossing(crossing.GRID, 3, Rules(Goal.CROSS))
    game.lay(crossing.plant(3, Dice(seed)))
    return game


@pytest.mark.parametrize("square", [FINISH, START, START.moved(2, 0), START.moved(-1, 0)])
def test_a_step_goes_only_to_a_neighbour(square):
    game = walk()
    game.play(Move(Action.STEP, square))
    assert (len(game.moves), game.walker, game.outcome) == (0, START, None)


@pytest.mark.parametrize("action", sorted(set(Action) - {Action.STEP}))
def test_a_step_is_the_only_move(action):
    game = walk()
    game.play(Move(Action.STEP, START.moved(1, 0)))
    game.play(Move(action, START.moved(1, -1)))
    assert len(game.moves) == 1


@given(st.integers(0, 99), st.lists(squares, max_size=300))
def test_only_an_unbroken_walk_to_finish_earns_points(seed, steps):
    game = walk(seed)
    for square in steps:
        game.play(Move(Action.STEP, square))
    trodden = game.state.opened
    assert game.grid.flood(game.grid.only(START), trodden) == trodden
    assert (game.outcome is Outcome.WON) == (game.walker == FINISH) == (game.points > 0)
