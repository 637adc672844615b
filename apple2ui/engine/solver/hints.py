"""Chooses the safe square that a hint points at, from what the player can see."""

from apple2ui.engine.grid import Square, Squares
from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import Odds
from apple2ui.engine.solver.rounds import rounds


def easiest_safe_square(
    position: Position, odds: Odds, near: Square, marked: Squares = 0
) -> Square | None:
    """The nearest of those that are soonest found. A safe square under a mark comes first."""
    grid = position.grid
    wanted = odds.safe & marked or odds.safe
    # Estimated odds know only the plainest safe squares, so any that is found will do.
    targets = wanted or (0 if odds.exact else grid.squares)
    for findings in rounds(position) if targets else ():
        if squares := [s for finding in findings for s in grid.members(finding.safe & targets)]:
            return min(squares, key=near.distance)
    return grid.nearest(wanted, near) if wanted else None
