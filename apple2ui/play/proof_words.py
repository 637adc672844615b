"""This module puts one step of a proof into words, and picks the squares to light for them."""

from typing import NamedTuple

from apple2ui.engine.grid import Squares
from apple2ui.engine.position import Position
from apple2ui.engine.solver.proof import Reason, Step
from apple2ui.play.scene import Sign
from apple2ui.text import counted

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def signs_of(position: Position, step: Step) -> list[tuple[Sign, Squares]]:
    """Return the squares to light, so that the step's sentence can be followed."""
    return [
        (Sign.NUMBER, sum(map(position.grid.only, step.numbers))),
        (Sign.SHARED, _shared(position, step)),
        (Sign.MINE, step.known_mines),
        (Sign.SAFE, step.known_safe),
        (Sign.NEW_MINE, step.mines),
        (Sign.NEW_SAFE, step.safe),
    ]


def _shared(position: Position, step: Step) -> Squares:
    """Return the unknown squares that one of the step's numbers shares with the others."""
    if step.reason is Reason.TWO_NUMBERS:
        one, other = _unknown_by_number(position, step)
        return one & other
    hub = _hub(position, step)
    return hub.shared if hub else 0


def _unknown_by_number(position: Position, step: Step) -> list[Squares]:
    """Return, for each of the step's numbers, the unknown squares that it touches."""
    grid, unknown = position.grid, position.covered & ~step.known_mines & ~step.known_safe
    return [grid.around(grid.only(number)) & unknown for number in step.numbers]


class _Hub(NamedTuple):
    """A hub is the only one of a step's numbers that touches the square being settled.

    `place` is its index among those numbers. `shared` holds the squares that it shares with the
    others. `mines` is the most that the others allow there if the step finds a mine, and otherwise
    the fewest that they force there.
    """

    place: int
    shared: Squares
    mines: int


def _hub(position: Position, step: Step) -> _Hub | None:
    """Find the hub of a step with many numbers, if the step can be explained by one.

    It can if the other numbers each cover a separate part of the hub's squares, and the mines in
    those parts settle the rest.
    """
    touched = _unknown_by_number(position, step)
    beside = [place for place, squares in enumerate(touched) if squares & (step.mines | step.safe)]
    if step.reason is not Reason.MANY_NUMBERS or len(beside) != 1:
        return None
    own, shared, mines = touched[beside[0]], 0, 0
    for place, (squares, needs) in enumerate(zip(touched, step.still_needed, strict=True)):
        if place not in beside:
            if squares & shared:
                return None
            shared |= squares & own
            at_most, at_least = needs, max(needs - (squares & ~own).bit_count(), 0)
            mines += at_most if step.mines else at_least
    rest = (own & ~shared).bit_count() if step.mines else 0
    return _Hub(beside[0], shared, mines) if mines + rest == step.still_needed[beside[0]] else None


def sentence_for(position: Position, step: Step) -> str:
    """Explain one step of a proof to the player."""
    digits = [position.numbers.at(position.grid.only(square)) for square in step.numbers]
    opposite, conclusion = ("safe", "a mine") if step.mines else ("a mine", "safe")
    total = f"The field has {counted(position.mine_count, 'mine')} in all."
    match step.reason:
        case Reason.ONE_NUMBER:
            return _by_one_number(step, digits[0])
        case Reason.TWO_NUMBERS:
            return _by_two_numbers(step, digits, _shared(position, step).bit_count())
        case Reason.ONE_TWO_ONE:
            lit = "are" if digits == [1, 2, 1] else "still need"
            return (
                f"The lit numbers {lit} 1, 2 and 1. Two mines side by side would both touch a 1."
                " So each 1 has one of the 2's mines, and the rest are safe."
            )
        case Reason.MANY_NUMBERS if hub := _hub(position, step):
            mines, number = _some(hub.mines, "mine"), f"{digits[hub.place]} beside this square"
            if step.mines:
                return (
                    f"The other lit numbers allow only {mines} in the shaded squares."
                    f" The {number} needs all the rest, so it is a mine."
                )
            return (
                f"The other lit numbers have {mines} in the shaded squares."
                f" That is all that the {number} still needs, so it is safe."
            )
        case Reason.MANY_NUMBERS:
            return (
                f"If this square were {opposite}, no way of placing mines would fit all"
                f" {len(digits)} lit numbers. So it is {conclusion}."
            )
        case _ if step.known_mines.bit_count() == position.mine_count:
            return f"{total} Every one is found, so no other square is a mine."
        case _ if digits and not is_beside_its_numbers(position, step):
            return _by_counting(position, step)
        case _:
            fit = "fit the lit numbers" if digits else "fit"
            return f"{total} If this square were {opposite}, no way of placing them would {fit}."


def is_beside_its_numbers(position: Position, step: Step) -> bool:
    """Say whether any of the step's numbers touches a square that the step settles."""
    return any(squares & (step.mines | step.safe) for squares in _unknown_by_number(position, step))


def _by_counting(position: Position, step: Step) -> str:
    """Explain a step that rests on how many mines are left to find."""
    left = position.mine_count - step.known_mines.bit_count()
    unfound = f"{counted(left, 'mine')} {'is' if left == 1 else 'are'} still to find"
    lit, s = ("number", "s") if len(step.numbers) == 1 else ("numbers", "")
    if step.mines:
        return f"In all, {unfound}. The lit {lit} allow{s} so few that this must be one."
    them = "it" if left == 1 else "them all"
    return f"In all, {unfound}. The lit {lit} need{s} {them}, so this square is safe."


def _by_one_number(step: Step, digit: int) -> str:
    if count := step.mines.bit_count():
        so = {1: "that is a mine", 2: "both are mines"}.get(count, "all are mines")
        if not step.known_mines | step.known_safe:
            return f"The lit {digit} touches only {_some(count, 'covered square')}, so {so}."
        needs = _some(count, "more mine" if count < digit else "mine")
        return f"The lit {digit} needs {needs} and has only {_some(count, 'square')} left, so {so}."
    if not digit:
        return "No mine touches the lit blank, so every square beside it is safe."
    its = {1: "its mine", 2: "both its mines"}.get(digit, f"all {_COUNTS[digit]} of its mines")
    return f"The lit {digit} has {its} already, so its other {_are(step.safe, 'safe')}."


def _by_two_numbers(step: Step, digits: list[int], shared: int) -> str:
    """Explain a step in which the mines of one number, the filler, satisfy the other."""
    filler, filled = _names(step, digits)
    shaded = "the shaded square" if shared == 1 else f"the {_COUNTS[shared]} shaded squares"
    needs = step.still_needed[1]
    if step.mines:
        allows = _some(needs, "more mine" if needs < digits[1] else "mine")
        rest = f" The {filled}'s other {_are(step.safe, 'safe')}." if step.safe else ""
        mines = _are(step.mines, "a mine" if step.mines.bit_count() == 1 else "mines")
        return (
            f"The {filled} allows only {allows} in {shaded}, so the {filler}'s other {mines}.{rest}"
        )
    last = "last " if needs < digits[0] else ""
    mines = "mine is" if needs == 1 else f"{_COUNTS[needs]} mines are"
    known = digits[1] - needs
    still = " still" if known else ""
    return (
        f"The {filler}'s {last}{mines} in {shaded}."
        f" That is all that the {filled}{still} needs, so its other {_are(step.safe, 'safe')}."
    )


def _names(step: Step, digits: list[int]) -> tuple[str, str]:
    """Name a step's two numbers. Equal digits are told apart as in "left 1" and "right 1"."""
    (x, y), (other_x, other_y) = step.numbers
    if digits[0] != digits[1]:
        return str(digits[0]), str(digits[1])
    places = ("left", "right") if x != other_x else ("upper", "lower")
    own, other = places if (x, y) < (other_x, other_y) else places[::-1]
    return f"{own} {digits[0]}", f"{other} {digits[1]}"


def _some(count: int, noun: str) -> str:
    return f"{_COUNTS[count]} {noun}{'' if count == 1 else 's'}"


def _are(squares: Squares, what: str) -> str:
    return f"square is {what}" if squares.bit_count() == 1 else f"squares are {what}"
