"""Finds the deductions that are open to a player, quickly, by knowing where the mines are.

A number settles its unknown neighbours exactly when they are all safe or all mines. Two nearby
numbers settle something exactly when the unknown squares that only one touches are all mines, and
those that only the other touches are all safe. Neither test needs counting, so each runs over the
whole field at once. This peeks at the mines: hints must never use it.

To settle a square is to prove it safe or a mine. `Squares` is an int used as a set of bits, one for
each square (see `engine.grid`).
"""

from typing import NamedTuple

from apple2ui.engine.grid import Grid, Squares

_STEPS = (-2, -1, 0, 1, 2)
_OFFSETS = [(across, down) for across in _STEPS for down in _STEPS if across or down]


class Knowledge(NamedTuple):
    """Says how far a player has got. Squares neither opened nor unknown are mines found."""

    opened: Squares
    unknown: Squares

    def after_opening(self, safe: Squares) -> "Knowledge":
        return Knowledge(self.opened | safe, self.unknown & ~safe)


def deduce(grid: Grid, mines: Squares, known: Knowledge, *, pairs: bool = True) -> Knowledge:
    """Play on until neither one number nor, if they are allowed, a pair settles anything."""
    opened, unknown = known
    around = grid.around
    while unknown:
        hidden_mines = unknown & mines
        hidden_safe = unknown ^ hidden_mines
        undecided = around(hidden_mines) & around(hidden_safe) & opened
        settled = around(opened ^ undecided) & unknown
        if pairs and not settled:
            settled = _settled_by_pairs(grid, undecided, hidden_mines, hidden_safe)
        if not settled:
            break
        opened |= settled & hidden_safe
        unknown ^= settled
    return Knowledge(opened, unknown)


def _settled_by_pairs(grid: Grid, numbers: Squares, mines: Squares, safe: Squares) -> Squares:
    """Find the squares that any two nearby numbers settle together."""

    def clear_of(squares: Squares) -> tuple[dict[int, Squares], dict[int, Squares]]:
        """For each step to a partner, find the numbers that share all of these they touch."""
        return (
            {step: numbers & ~grid.left_behind(squares, -step, 0) for step in _STEPS},
            {step: numbers & ~grid.left_behind(squares, 0, -step) for step in _STEPS},
        )

    no_safe_across, no_safe_down = clear_of(safe)
    no_mine_across, no_mine_down = clear_of(mines)
    settled = 0
    for across, down in _OFFSETS:
        larger = no_safe_across[across] & no_safe_down[down]
        smaller = no_mine_across[-across] & no_mine_down[-down]
        if partners := grid.shift(larger, across, down) & smaller:
            settled |= grid.left_behind(partners, -across, -down)
            settled |= grid.left_behind(grid.shift(partners, -across, -down), across, down)
    return settled & (mines | safe)
