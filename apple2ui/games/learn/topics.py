"""Lists the topics that a chapter's `drills:` line may name, and tests positions for each.

A pattern is hidden, or disguised, if known mines must first be taken off its numbers. `Squares` is
an int used as a set of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Collection
from typing import NamedTuple

from apple2ui.engine.grid import Squares, each
from apple2ui.engine.position import Position
from apple2ui.engine.solver.advice import CHECKING_FLAGS, CHORDING, GUESSING
from apple2ui.engine.solver.drills import Skill, Wanted, needing
from apple2ui.engine.solver.frontier import settle_single_numbers
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof import Reason, Step
from apple2ui.play.proof_words import is_beside_its_numbers

FLAGGING, DISGUISED = "flag", "hidden"
_FEW = 4
_PLAIN_GAP = 0.25
"""How much riskier than the best guess some other must be, for a drill in guessing."""
_NEAR_ITS_LOOK = 0.08
"""How far the best guess's true risk may be from the risk that it seems to have."""


class _Share(NamedTuple):
    """Holds some mines among some squares: a number's, or with no number, all that are left."""

    number: Squares
    mines: int
    squares: int

    @property
    def risk(self) -> float:
        return self.mines / self.squares


def _worst_share(position: Position, square: Squares) -> _Share:
    """Estimate how risky a square looks to a learner. This only chooses drills; it is not shown."""
    around, (_, mined) = position.grid.around, settle_single_numbers(position)
    unknown = position.covered & ~mined
    shares = [
        _Share(
            number,
            position.numbers.at(number) - (around(number) & mined).bit_count(),
            (around(number) & unknown).bit_count(),
        )
        for number in each(around(square) & position.opened)
    ]
    everywhere = _Share(0, position.mine_count - mined.bit_count(), unknown.bit_count())
    return max(shares, key=lambda share: share.risk, default=everywhere)


def is_taught(position: Position, steps: list[Step], topics: Collection[str]) -> bool:
    """Tell whether a proof needs nothing but one number at a time, and those topics."""

    def topic_of(step: Step) -> str:
        if step.reason is Reason.MINE_TOTAL:
            return Skill.COUNTING
        return DISGUISED if step.pattern and _is_hidden(position, step) else step.pattern

    return all(step.reason is Reason.ONE_NUMBER or topic_of(step) in topics for step in steps)


def _is_hidden(position: Position, step: Step) -> bool:
    """Tell whether a step's numbers have known mines, which must be taken off them first."""
    digits = tuple(position.numbers.at(position.grid.only(number)) for number in step.numbers)
    return digits != step.still_needed


def _in_plain_view(pattern: str) -> Wanted:
    """Make a test for positions in which that pattern, undisguised, gives all the safe squares."""

    def shows_it(position: Position, steps: list[Step]) -> bool:
        if [step.pattern for step in steps] != [pattern]:
            return False
        return odds_of(position).safe == steps[0].safe and not _is_hidden(position, steps[0])

    return shows_it


def _has_flags_to_check(position: Position, steps: list[Step]) -> bool:
    """Tell whether single numbers give several mines, among which a wrong flag can hide."""
    plainly_safe, mined = settle_single_numbers(position)
    return bool(plainly_safe) and mined.bit_count() >= _FEW - 1


def _has_plain_count(position: Position, steps: list[Step]) -> bool:
    """Tell whether a few numbers need all the mines that are left."""
    if not needing(Skill.COUNTING)(position, steps):
        return False
    return len(steps[-1].numbers) <= _FEW and not is_beside_its_numbers(position, steps[-1])


def _has_hidden_pattern(position: Position, steps: list[Step]) -> bool:
    """Tell whether the proof uses single numbers until its last step, a hidden pattern."""
    patterns = [step for step in steps if len(step.numbers) != 1]
    is_last = patterns == steps[-1:] and bool(patterns)
    return is_last and bool(steps[-1].pattern) and _is_hidden(position, steps[-1])


def _has_plain_guess(position: Position, steps: list[Step]) -> bool:
    """Tell whether the squares that look safest are safest, and about as safe as they look."""
    odds = odds_of(position)
    doubtful = 0 if steps else position.covered & ~odds.mined
    looks = {square: _worst_share(position, square).risk for square in each(doubtful)}
    if not looks or max(looks.values()) - (least := min(looks.values())) < _PLAIN_GAP:
        return False
    best_looking = {square for square, risk in looks.items() if risk == least}
    safest = {square for square in looks if odds.at(square) <= odds.lowest + NEAR_ENOUGH}
    return best_looking == safest and abs(least - odds.lowest) <= _NEAR_ITS_LOOK


NEAR_ENOUGH = 0.03
"""A guess counts as right if its risk is within this much of the safest square's."""
TOPICS: dict[str, Wanted] = {
    **dict.fromkeys((Skill.ONE_NUMBER, FLAGGING, CHORDING), needing(Skill.ONE_NUMBER)),
    **{skill: _in_plain_view(skill) for skill in (Skill.ONE_ONE, Skill.ONE_TWO, Skill.ONE_TWO_ONE)},
    CHECKING_FLAGS: _has_flags_to_check,
    DISGUISED: _has_hidden_pattern,
    Skill.MANY_NUMBERS: needing(Skill.MANY_NUMBERS),
    Skill.COUNTING: _has_plain_count,
    GUESSING: _has_plain_guess,
}
