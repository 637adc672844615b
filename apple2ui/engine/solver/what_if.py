"""Answers questions about a position that somebody has made up."""

from collections.abc import Generator
from contextlib import suppress

from apple2ui.engine.grid import Squares, each
from apple2ui.engine.position import Position
from apple2ui.engine.solver.counting import Budget, TooHardError
from apple2ui.engine.solver.frontier import ImpossiblePositionError
from apple2ui.engine.solver.odds import PLAY_BUDGET, WrongTotalError, exact_odds


def number_chances(position: Position, square: Squares) -> Generator[None, None, dict[int, float]]:
    """Find the chance of each number that a covered square could show; none if that is too slow."""
    chances = {}
    try:
        ways = exact_odds(position, Budget(PLAY_BUDGET)).ways or 1
        for number in range((position.grid.around(square) & position.covered).bit_count() + 1):
            yield
            with suppress(ImpossiblePositionError):
                supposed = exact_odds(position.showing(square, number), Budget(PLAY_BUDGET))
                chances[number] = (supposed.ways or 0) / ways
    except TooHardError:
        return {}
    return chances


def clashing_numbers(position: Position) -> Generator[None, None, Squares]:
    """Narrow an impossible position down to a few numbers that contradict one another."""
    clash = list(each(position.opened))
    step = len(clash)
    while step > 1:
        step = (step + 1) // 2
        for start in reversed(range(0, len(clash), step)):
            yield
            if _cannot_be(position, sum(rest := clash[:start] + clash[start + step :])):
                clash = rest
    return sum(clash)


def _cannot_be(position: Position, numbers: Squares) -> bool:
    """Tell whether no mines fit these numbers, whatever the total and the other numbers are."""
    fewer = position._replace(opened=numbers, numbers=position.numbers.within(numbers))
    try:
        exact_odds(fewer, Budget(PLAY_BUDGET), assumed_safe=position.opened & ~numbers)
    except (WrongTotalError, TooHardError):
        return False
    except ImpossiblePositionError:
        return True
    return False
