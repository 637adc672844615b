"""Makes small positions in which the easiest safe square takes one kind of reasoning."""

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
    """Lists the kinds of reasoning, easiest first. The values are stored in the records."""

    ONE_NUMBER = "one number"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    MANY_NUMBERS = "many numbers"
    COUNTING = "counting"


_BY_REASON = {
    Reason.ONE_NUMBER: Skill.ONE_NUMBER,
    Reason.ONE_TWO_ONE: Skill.ONE_TWO_ONE,
    Reason.MANY_NUMBERS: Skill.MANY_NUMBERS,
    Reason.MINE_TOTAL: Skill.COUNTING,
}


Wanted = Callable[[Position, list[Step]], bool]
"""Whether a position would do, given the proof of its easiest safe square, if it has one."""


def needing(skill: Skill) -> Wanted:
    """Make a test for positions whose short proof has this skill as its hardest."""

    def needs_it(_: Position, steps: list[Step]) -> bool:
        are_named = all(step.pattern or step.reason in _BY_REASON for step in steps)
        return 0 < len(steps) <= _MOST_STEPS and are_named and hardest_skill(steps) is skill

    return needs_it


def make_drill(wanted: Wanted, dice: Dice) -> Generator[None, None, Layout]:
    """Play random fields until one reaches a wanted position, and return it opened that far."""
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


def hardest_skill(steps: list[Step]) -> Skill:
    """Name the hardest skill in a proof. An unnamed pair counts as the pattern that it is like."""

    def skill_in(step: Step) -> Skill:
        if step.reason is Reason.TWO_NUMBERS:
            return Skill.ONE_TWO if step.mines else Skill.ONE_ONE
        return _BY_REASON[step.reason]

    return max(map(skill_in, steps), key=list(Skill).index)
