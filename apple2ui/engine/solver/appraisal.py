"""Finds what one game shows of its player: why it was lost, and how each hard moment went."""

from collections.abc import Generator, Sequence
from enum import StrEnum
from typing import NamedTuple

from apple2ui.engine.game import Game
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.engine.position import Position
from apple2ui.engine.solver.drills import Skill, hardest_skill
from apple2ui.engine.solver.frontier import settle_single_numbers
from apple2ui.engine.solver.odds import finding_odds
from apple2ui.engine.solver.proof import prove
from apple2ui.engine.solver.proof.rounds import easiest_safe_square
from apple2ui.engine.solver.review import Judgement, Verdict

_CLEARLY_RISKIER = 0.05


class Cause(StrEnum):
    """Says why a game was lost. The values are printed as JSON."""

    NEEDLESS = "needless"
    WRONG_FLAG = "wrong_flag"
    WRONG_CHORD = "wrong_chord"
    POOR_GUESS = "poor_guess"
    UNLUCKY = "unlucky"


class Hurdle(NamedTuple):
    """Records a moment when a safe square took more than one number to find, or was missed."""

    skill: Skill
    place: int
    """The index, among the game's moves, of the move that the player then made."""
    seconds: float
    """The time since the last move that opened anything."""
    is_missed: bool


class Appraisal(NamedTuple):
    """Keeps all that the advice needs of a game, so that its moves are judged only once."""

    loss: Cause | None
    hurdles: list[Hurdle]
    guesses: int
    bad_guesses: list[int]
    """The indices of the guesses that were clearly riskier than they had to be."""
    clicks: int
    wasted_clicks: int
    wasted_seconds: float
    plain_moves: int
    """How many times the player opened what one number showed to be safe."""
    lone_guesses: int
    """How many of the bad guesses were beside the only number in view, when it was a 2 or more."""


def appraise(game: Game, judgements: Sequence[Judgement]) -> Generator[None, None, Appraisal]:
    """Sum up a finished game, given the review of its moves."""
    assert game.layout
    hurdles, bad_guesses, last_opening = [], [], 0.0
    plain_moves = lone_guesses = 0
    for judged in judgements:
        if judged.verdict in (None, Verdict.WASTED):
            continue
        position = Position.in_play(game.layout, judged.before.opened)
        seconds, last_opening = judged.move.seconds - last_opening, judged.move.seconds
        # These moves show nothing of any skill, even the mistake of ignoring the safe start.
        if judged.helped or judged.wrong_marks or position.start or not position.opened:
            continue
        if judged.best is False:
            if judged.chance > (yield from finding_odds(position)).lowest + _CLEARLY_RISKIER:
                bad_guesses.append(judged.place)
                lone_guesses += _is_beside_a_lone_number(position, judged.move.square)
        elif _is_plain(position, judged):
            plain_moves += 1
        elif skill := (yield from _skill_called_for(position, judged)):
            hurdles.append(Hurdle(skill, judged.place, seconds, bool(judged.chance)))
    wasted = [judged.think for judged in judgements if judged.verdict is Verdict.WASTED]
    guesses = sum(judged.verdict is Verdict.GUESS for judged in judgements)
    loss = next((_cause_of(judged) for judged in judgements if judged.fatal), None)
    return Appraisal(
        loss,
        hurdles,
        guesses,
        bad_guesses,
        game.clicks,
        wasted_clicks=len(wasted),
        wasted_seconds=sum(wasted),
        plain_moves=plain_moves,
        lone_guesses=lone_guesses,
    )


def _is_beside_a_lone_number(position: Position, square: Square) -> bool:
    number, grid = position.opened, position.grid
    is_lone = number.bit_count() == 1 and position.numbers.at(number) > 1
    return is_lone and bool(grid.around(number) & grid.only(square))


def _is_plain(position: Position, judged: Judgement) -> bool:
    """Tell whether a move was safe, at a time when single numbers showed a safe square."""
    return judged.verdict is Verdict.PROVEN and bool(settle_single_numbers(position)[0])


def _skill_called_for(position: Position, judged: Judgement) -> Generator[None, None, Skill | None]:
    """Name the skill that proves the opened square safe, or else the easiest safe square."""
    if judged.verdict is Verdict.GUESS:
        return None
    plainly_safe, plain_mines = settle_single_numbers(position)
    if plainly_safe:
        return Skill.ONE_NUMBER
    yield
    square = judged.move.square
    if judged.chance or judged.move.action is Action.CHORD:
        odds = yield from finding_odds(position)
        if not (safe := (yield from easiest_safe_square(position, odds, square))):
            return None
        square = safe
    return hardest_skill((yield from prove(position, square, plain_mines)))


def _cause_of(fatal: Judgement) -> Cause:
    if fatal.wrong_marks:
        return Cause.WRONG_CHORD if fatal.move.action is Action.CHORD else Cause.WRONG_FLAG
    if fatal.verdict is Verdict.NEEDLESS:
        return Cause.NEEDLESS
    return Cause.POOR_GUESS if fatal.best is False else Cause.UNLUCKY
