"""Expert positions as the coach meets them, and the same in ms-toollib's form."""

from apple2ui.engine.dice import Dice
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import FirstMove, scatter
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.guess import best_guess
from apple2ui.engine.solver.odds import odds_of

EXPERT = Grid(30, 16)


def expert_layout(seed):
    return scatter(EXPERT, 99, Square(3, 3), FirstMove.OPEN, Dice(seed))


def positions(layout):
    """Each position of a game that opens all the proven squares, or else the coach's guess."""
    opened = layout.opening(layout.grid.only(layout.start))
    while True:
        position = Position.of(layout, opened)
        yield position
        if opened == layout.safe:
            return
        odds = odds_of(position)
        chosen = odds.safe or finish(best_guess(position, odds)).square
        if chosen & layout.mines:
            return
        opened |= layout.opening(chosen)


def mid_game(seeds):
    found = (position for seed in seeds for position in positions(expert_layout(seed)))
    return [position for position in found if 95 < position.opened.bit_count() < 286]


def toollib_view(position):
    rows = position.grid.picture([(position.covered, ":")], position.numbers)
    return [[10 if face == ":" else int(face) for face in row] for row in rows]
