"""How often two kinds of walker cross fields of each size: the ground for the crossing's size."""

from apple2ui.engine import crossing
from apple2ui.engine.dice import Dice
from apple2ui.engine.grid import Grid
from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import odds_of

GAMES = 1000
SIZES = [(5, 4), (6, 4), (6, 5), (7, 6), (9, 7)]


def crosses(layout, careful):
    """The careful walker takes the safest new square; the reckless one heads straight on."""
    grid = layout.grid
    finish = crossing.corners(grid)[1]
    trodden = layout.opened
    while not grid.around(trodden) & grid.only(finish):
        odds = odds_of(Position.of(layout, trodden))
        step = min(
            grid.members(grid.around(trodden) & ~trodden),
            key=lambda s: (careful and odds.at(grid.only(s)), finish.distance(s)),
        )
        if grid.only(step) & layout.mines:
            return False
        trodden |= grid.only(step)
    return True


def success_rates(grid, careful):
    wins = (
        sum(crosses(crossing.plant(mines, Dice(seed), grid), careful) for seed in range(GAMES))
        for mines in crossing.MOVE_VALUES
    )
    return " ".join(f"{won / GAMES:.0%}" for won in wins)


def run():
    print("| field | careful, 3 to 8 mines | reckless, 3 to 8 mines |\n| --- | --- | --- |")
    for width, height in SIZES:
        careful, reckless = (success_rates(Grid(width, height), care) for care in (True, False))
        print(f"| {width}x{height} | {careful} | {reckless} |", flush=True)
