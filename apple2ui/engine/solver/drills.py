"""Small positions in which the easiest safe square takes one kind of reasoning."""

from collections.abc import Callable, Generator
from dataclasses import replace
from enum import StrEnum

from apple2ui.engine.dice import Dice
from apple2ui.engine.grid import Grid
from apple2ui.engine.layout import FirstMove, Layout, scatter
from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof import Reason, Step, prove
from apple2ui.engine.solver.proof.rounds import easiest_safe_square

_GRID, _MINES = Grid(8, 6), 10
_MOST_STEPS = 4


class Skill(StrEnum):
    """From the easiest. The values are stored in the records."""

    ONE_NUMBER = "one number"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    MANY_NUMBERS = "many numbers"
    COUNTING = "counting"


_BY_REASON = {
    Reason.ONE_NUMBER: Skill.ONE_NUMBER,
    Reason.MANY_NUMBERS: Skill.MANY_NUMBERS,
    Reason.MINE_TOTAL: Skill.COUNTING,
}


Wanted = Callable[[Position, list[Step]], bool]
"""Whether a position would do, given the proof of its easiest safe square, if it has one."""


def needing(skill: Skill) -> Wanted:
    return lambda _, steps: 0 < len(steps) <= _MOST_STEPS and _hardest(steps) is skill


def make_drill(wanted: Wanted, dice: Dice) -> Generator[None, None, Layout]:
    """Play random fields until one comes to such a position, which is left open."""
    while True:
        start = _GRID.square(dice.one_of(_GRID.squares))
        layout = scatter(_GRID, _MINES, start, FirstMove.OPEN, dice)
        opened = layout.opening(_GRID.only(start))
        while True:
            position = Position.of(layout, opened)
            odds = odds_of(position)
            square = yield from easiest_safe_square(position, odds, _GRID.centre)
            steps = (yield from prove(position, square, 0)) if square else []
            if wanted(position, steps):
                return replace(layout, opened=opened, start=None)
            if not square:
                break
            opened |= layout.opening(_GRID.only(square))
        yield


def _hardest(steps: list[Step]) -> Skill | None:
    """The greatest skill that a proof needs; None if a step is a pair that has no name."""
    skills = []
    for step in steps:
        if not step.pattern and step.reason not in _BY_REASON:
            return None
        skills.append(Skill(step.pattern) if step.pattern else _BY_REASON[step.reason])
    return max(skills, key=list(Skill).index)
