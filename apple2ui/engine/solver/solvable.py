"""Whether a given field can be finished by deduction alone."""

from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.shortcut import Knowledge, deduce


def needs_no_guess(layout: Layout, steps: int) -> bool | None:
    """From the layout's start or opened squares. None if it has neither or is too hard to tell."""
    grid = layout.grid
    opened = layout.opened | (grid.only(layout.start) if layout.start else 0)
    if not opened:
        return None
    while True:
        opened, _ = deduce(grid, layout.mines, Knowledge(opened, grid.squares & ~opened))
        if opened == layout.safe:
            return True
        odds = odds_of(Position.of(layout, opened), steps)
        if not odds.safe:
            return False if odds.exact else None
        opened |= odds.safe
