"""Judges each move of a game by what its player could see at the time.

`Squares` is an int used as a set of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Generator, Iterable
from enum import StrEnum
from math import prod
from typing import NamedTuple

from apple2ui.engine.game import Game, State
from apple2ui.engine.grid import Squares, each
from apple2ui.engine.layout import Layout
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.position import Position
from apple2ui.engine.solver.counting import Budget, TooHardError
from apple2ui.engine.solver.frontier import ImpossiblePositionError, settle_single_numbers
from apple2ui.engine.solver.guess import best_guess
from apple2ui.engine.solver.odds import PLAY_BUDGET, Odds, exact_odds, finding_odds

_TIE = 1e-9
_MOVES_A_SLICE = 10


class Verdict(StrEnum):
    """Says what kind of move was made. The values are printed as JSON."""

    FIRST = "first"
    PROVEN = "proven"
    GUESS = "guess"  # nothing was safe
    NEEDLESS = "needless"  # a guess while something was safe
    WASTED = "wasted"  # it changed nothing


class Judgement(NamedTuple):
    """Holds one move, and what the review found about it."""

    move: Move
    before: State
    verdict: Verdict | None
    """None for a mark that was put down or taken up."""
    chance: float
    """The chance of a mine under the square, or under any that a chord opened."""
    best: bool | None = None
    """For a guess: whether it was the coach's, or no riskier."""
    wrong_marks: Squares = 0
    """The wrong marks that the move trusted: they made a number seem to have all its mines."""
    fatal: bool = False
    helped: bool = False
    undone: bool = False
    think: float = 0.0
    """The seconds since the move before."""
    place: int = 0
    """The index among all the game's moves, counting hints, undos and missed clicks too."""

    @property
    def is_mistake(self) -> bool:
        return self.verdict is Verdict.NEEDLESS or self.best is False or bool(self.wrong_marks)

    @property
    def is_needless_guess(self) -> bool:
        """Tell whether the player took a risk while a square was safe, and no flag misled them."""
        return self.verdict is Verdict.NEEDLESS and not self.wrong_marks


def misleading_number(
    position: Position, square: Squares, marked: Squares, wrong: Squares
) -> Squares:
    """Find a number beside the square that has just enough flags, some `wrong`; or return 0."""
    around = position.grid.around
    for number in each(around(square) & position.opened):
        flags = around(number) & marked
        if flags & wrong and flags.bit_count() == position.numbers.at(number):
            return number
    return 0


def luck(judgements: Iterable[Judgement]) -> float:
    """Return the chance of surviving every risk that was taken."""
    return prod(
        1 - judged.chance for judged in judgements if judged.verdict not in (None, Verdict.WASTED)
    )


def review(
    game: Game, moves: list[Move], *, safe_start: bool
) -> Generator[None, None, list[Judgement]]:
    """Judge each move, by playing it on `game`, which must be laid but not begun."""
    judge, judgements = _Judge(game.layout), list[Judgement]()
    standing: list[int] = []  # the moves that an undo can take back
    helped, last_seconds = False, 0.0
    for number, move in enumerate(moves, 1):
        if number % _MOVES_A_SLICE == 0:
            yield
        position, before = game.position, game.state
        changed = game.play(move)
        if move.action is Action.HINT:
            helped = True
        elif move.action is Action.UNDO:
            judge.forget()
            if changed:
                undone = standing.pop()
                judgements[undone] = judgements[undone]._replace(undone=True)
        elif move.action is not Action.MISS:
            judged = yield from judge.judge(
                move, position, before, game.state, safe_start=safe_start
            )
            standing += [len(judgements)] if changed else []
            think = move.seconds - last_seconds
            judgements.append(judged._replace(helped=helped, think=think, place=number - 1))
            helped, last_seconds = False, move.seconds
    return judgements


def judge_move(
    layout: Layout, move: Move, before: State, after: State, *, safe_start: bool
) -> Generator[None, None, Judgement]:
    """Judge one move by itself, outside the review of a whole game."""
    position = Position.in_play(layout, before.opened)
    return _Judge(layout).judge(move, position, before, after, safe_start=safe_start)


class _Judge:
    """Judges moves, and remembers what is proven, since counting the odds afresh is slow."""

    def __init__(self, layout: Layout | None) -> None:
        self._layout = layout
        self._safe = self._mined = 0
        self._counted: tuple[Squares, Odds] | None = None

    def forget(self) -> None:
        self._safe = self._mined = 0

    def judge(
        self, move: Move, position: Position, before: State, after: State, *, safe_start: bool
    ) -> Generator[None, None, Judgement]:
        grid, fatal = position.grid, bool(after.exploded)
        square = grid.only(move.square)
        if move.action in (Action.MARK, Action.QUERY) or after == before:
            verdict = Verdict.WASTED if after == before else None
            chance = yield from self._chance(position, square & position.covered)
            return Judgement(move, before, verdict, chance)
        ignores_start = position.start & ~square
        if not before.opened and not ignores_start:
            chance = 0.0 if safe_start else position.mine_count / grid.area
            return Judgement(move, before, Verdict.FIRST, chance, fatal=fatal)

        risked, wrong_marks = square, 0
        if move.action is Action.CHORD and self._layout:
            risked = grid.around(square) & position.covered & ~before.marked
            wrong_marks = grid.around(square) & before.marked & self._layout.safe
        chance = yield from self._chance(position, risked)
        judged = Judgement(
            move, before, Verdict.PROVEN, chance, wrong_marks=wrong_marks, fatal=fatal
        )
        if not chance:
            return judged
        odds = yield from self._odds(position)
        best = not odds.safe and chance <= odds.lowest + _TIE
        if not (best or odds.safe) and chance < 1:
            best = chance <= (yield from best_guess(position, odds)).chance + _TIE
        # To flag one square of a forced guess and open the other is only a way of guessing.
        if move.action is Action.REVEAL and self._layout and not best:
            wrong = before.marked & self._layout.safe
            number = misleading_number(position, square, before.marked, wrong)
            judged = judged._replace(wrong_marks=grid.around(number) & wrong)
        if odds.safe:
            return judged._replace(verdict=Verdict.NEEDLESS)
        return judged._replace(verdict=Verdict.GUESS, best=best)

    def _chance(self, position: Position, squares: Squares) -> Generator[None, None, float]:
        """Find the chance that at least one of the squares is a mine."""
        if (squares & ~self._safe) and not (squares & self._mined):
            safe, mined = settle_single_numbers(position)
            self._safe, self._mined = self._safe | safe, self._mined | mined
        if squares & self._mined:
            return 1.0
        if not squares & ~self._safe:
            return 0.0
        odds = yield from self._odds(position)
        doubtful = squares & ~odds.safe
        if doubtful.bit_count() > 1 and odds.ways:
            try:
                ways = exact_odds(position, Budget(PLAY_BUDGET), assumed_safe=doubtful).ways
                return (odds.ways - (ways or 0)) / odds.ways
            except ImpossiblePositionError:
                return 1.0
            except TooHardError:
                pass
        return max(map(odds.at, each(doubtful)), default=0.0)

    def _odds(self, position: Position) -> Generator[None, None, Odds]:
        """Find the position's odds, or reuse the last ones, and remember what they prove."""
        if not self._counted or self._counted[0] != position.opened:
            odds = yield from finding_odds(position)
            yield
            self._counted = (position.opened, odds)
            self._safe, self._mined = self._safe | odds.safe, self._mined | odds.mined
        return self._counted[1]
