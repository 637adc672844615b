"""The rules of Parlin's game: walk from one corner of a small field to the other."""

from apple2ui.engine.dice import Dice
from apple2ui.engine.game import Game, Rules
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import Layout
from apple2ui.engine.moves import Action

STARTING_WORTH = 500
MOVE_VALUES = {3: 25, 4: 50, 5: 75, 6: 100, 7: 125, 8: 150}

# The size comes from the simulation in tests/benchmarks/crossing.py.
GRID = Grid(6, 4)


def corners(grid: Grid) -> tuple[Square, Square]:
    """START and FINISH."""
    return Square(0, grid.height - 1), Square(grid.width - 1, 0)


START, FINISH = corners(GRID)
RULES = Rules(goal=FINISH)


def plant(mines: int, dice: Dice, grid: Grid = GRID) -> Layout:
    """A field with a safe path. No mine touches START, so the first step is never a gamble."""
    start, finish = map(grid.only, corners(grid))
    while True:
        planted = dice.some_of(grid.squares & ~grid.around(start) & ~finish, mines)
        if grid.flood(start, grid.squares & ~planted) & finish:
            return Layout(grid, planted, opened=start)


def worth(game: Game, *, score_retraced: bool) -> int:
    steps = [move.square for move in game.moves if move.action is Action.STEP]
    paid = len(steps) if score_retraced else len(set(steps) - {START})
    return STARTING_WORTH + paid * MOVE_VALUES[game.mine_count]
