"""Lays a field's mines around its first reveal."""

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field, Grade, Guarantee
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import Layout
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.generation import noguess


def lay(field: Field, start: Square, dice: Dice) -> noguess.Search:
    """Lay a field's mines. With a guarantee this takes many slices, and may return None."""
    if not field.guarantee:
        return field.scattered(start, dice)
    if field.guarantee is Guarantee.NO_GUESS:
        # A seed must give the field that it always gave, however late the search finds it.
        hurried = field.seed is None
        return (
            yield from noguess.search(field.grid, field.mine_count, start, dice, hurried=hurried)
        )
    from apple2ui.engine.solver.generation import graded  # it brings in the whole solver

    grade = Grade(field.guarantee)
    return (yield from graded.search(field.grid, field.mine_count, start, dice, grade))


def lay_surely(field: Field, dice: Dice) -> Layout:
    """Lay a small field that starts at its centre, searching again until one is found."""
    while not (layout := finish(lay(field, field.grid.centre, dice))):
        pass
    return layout
