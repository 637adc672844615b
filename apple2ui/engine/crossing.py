"""Holds the rules of Parlin's game: walk from one corner of a small field to the other."""

from apple2ui.engine.dice import Dice
from apple2ui.engine.game import Game, Outcome
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import Layout
from apple2ui.engine.moves import Action, Move

STARTING_WORTH = 500
MOVE_VALUES = {3: 25, 4: 50, 5: 75, 6: 100, 7: 125, 8: 150}

# The size comes from the simulation in tests/benchmarks/crossing.py.
GRID = Grid(6, 4)


def corners(grid: Grid) -> tuple[Square, Square]:
    """Return the squares where a walk starts and finishes: bottom left and top right."""
    return Square(0, grid.height - 1), Square(grid.width - 1, 0)


START, FINISH = corners(GRID)


def plant(mines: int, dice: Dice, grid: Grid = GRID) -> Layout:
    """Lay a field with a safe path. No mine touches START, so the first step is never a gamble."""
    start, finish = map(grid.only, corners(grid))
    while True:
        planted = dice.some_of(grid.squares & ~grid.around(start) & ~finish, mines)
        if grid.flood(start, grid.squares & ~planted) & finish:
            return Layout(grid, planted, opened=start)


class Crossing(Game):
    """Plays a walk, in which the only move is a step to a neighbouring square."""

    walker = START

    @property
    def bbbv(self) -> None:
        return None

    @property
    def worth(self) -> int:
        """Return the points that reaching FINISH would pay for the steps so far."""
        steps = [move.square for move in self.moves]
        paid = len(steps) if self.rules.pays_retraced else len(set(steps) - {START})
        return STARTING_WORTH + paid * MOVE_VALUES[self.mine_count]

    @property
    def points(self) -> int:
        return self.worth if self.outcome is Outcome.WON else 0

    def play(self, move: Move) -> bool:
        steps = len(self.moves)
        changed = super().play(move)
        if len(self.moves) > steps:
            self.walker = move.square
        return changed

    def _allows(self, move: Move) -> bool:
        return move.action is Action.STEP and move.square.distance(self.walker) == 1

    def _is_won(self, layout: Layout) -> bool:
        return bool(self.state.opened & self.grid.only(FINISH))
