"""Puts proofs and guesses into words. Every line fits the screen."""

from collections.abc import Generator

from apple2ui.engine.grid import Square, Squares
from apple2ui.engine.position import Position
from apple2ui.engine.solver.guess import Guess, GuessReason, best_guess
from apple2ui.engine.solver.odds import Odds, odds_of
from apple2ui.engine.solver.proof import Reason, Step, prove
from apple2ui.engine.solver.proof.rounds import easiest_safe_square
from apple2ui.play.scene import Remark, Sign
from apple2ui.text import counted, percent

_GUESSES = {
    GuessReason.CORNER: "A CORNER OPENS MOST OFTEN",
    GuessReason.FORCED: "NOTHING CAN EVER SETTLE IT",
    GuessReason.LOOK_AHEAD: "IT GIVES THE BEST NEXT MOVE",
    GuessReason.SAFEST: "IT IS THE SAFEST SQUARE",
}


def advise(position: Position, near: Square, marked: Squares) -> Generator[None, None, Remark]:
    """A safe square, with its proof to follow; or else the best guess. Marks are not trusted."""
    if position.start:
        return Remark("SAFE: THIS FIELD STARTS HERE", position.grid.square(position.start))
    grid, odds = position.grid, odds_of(position)
    square = easiest_safe_square(position, odds, near, marked)
    if square is None:
        return _guess_remark(position, odds, (yield from best_guess(position, odds)))
    steps = yield from prove(position, square, marked & odds.mined)
    last = steps[-1]
    heading = "WRONG MARK" if grid.only(square) & marked else "SAFE"
    return Remark(
        f"{heading}: {_in_short(position, last)}",
        square,
        _signs(position, last._replace(mines=0, safe=0)),
        following=[
            Remark(
                _argument(position, step),
                square,
                _signs(position, step),
                f"{number}/{len(steps)}  {_conclusion(step)}",
            )
            for number, step in enumerate(steps, 1)
        ],
    )


def _guess_remark(position: Position, odds: Odds, guess: Guess) -> Remark:
    finding = "NOTHING IS SAFE. BEST:" if odds.exact else "NONE FOUND SAFE. BEST:"
    text = f"{finding} {percent(guess.chance, odds.exact)} MINE"
    remark = Remark(text, position.grid.square(guess.square))
    if guess.win_chance is None:
        why = _GUESSES[guess.reason]
    else:
        why = f"IT WINS {percent(guess.win_chance)} OF THE ENDINGS"
    return remark._replace(following=[remark._replace(more=why)])


def _signs(position: Position, step: Step) -> list[tuple[Sign, Squares]]:
    grid = position.grid
    numbers = [grid.only(number) for number in step.numbers]
    shared = 0
    if step.reason is Reason.TWO_NUMBERS and step.mines | step.safe:
        shared = grid.around(numbers[0]) & grid.around(numbers[1]) & position.covered
    return [
        (Sign.NUMBER, sum(numbers)),
        (Sign.SHARED, shared),
        (Sign.MINE, step.known_mines),
        (Sign.SAFE, step.known_safe),
        (Sign.NEW_MINE, step.mines),
        (Sign.NEW_SAFE, step.safe),
    ]


def _digits(position: Position, step: Step) -> list[int]:
    return [position.numbers.at(position.grid.only(square)) for square in step.numbers]


def _names(position: Position, step: Step) -> tuple[str, str]:
    """What to call a step's two numbers. With the same digit, their places tell them apart."""
    first, second = _digits(position, step)
    (x, y), (other_x, other_y) = step.numbers
    if first != second:
        return f"THE {first}", f"THE {second}"
    places = ("LEFT", "RIGHT") if x != other_x else ("UPPER", "LOWER")
    own, other = places if (x, y) < (other_x, other_y) else places[::-1]
    return f"{own} {first}", f"{other} {second}"


def _in_short(position: Position, step: Step) -> str:
    """The reason for a step, in at most 28 characters."""
    match step.reason, _digits(position, step):
        case Reason.ONE_NUMBER, [0]:
            return "IT TOUCHES AN EMPTY SQUARE"
        case Reason.ONE_NUMBER, [digit]:
            return f"THE {digit} HAS ITS {'MINE' if digit == 1 else 'MINES'} ALREADY"
        case Reason.TWO_NUMBERS, _:
            return "{} FILLS {}".format(*_names(position, step))
        case Reason.ONE_TWO_ONE, _:
            return "THIS IS A 1-2-1"
        case Reason.MINE_TOTAL, _:
            return f"BY THE MINE TOTAL OF {position.mine_count}"
        case _:
            return f"NO MINE FITS THESE {len(step.numbers)} CLUES"


def _argument(position: Position, step: Step) -> str:
    match step.reason:
        case Reason.ONE_NUMBER if step.mines:
            (digit,), needed = _digits(position, step), step.mines.bit_count()
            more = " MORE" if needed < digit else ""
            return f"THE {digit} NEEDS {needed}{more}, AND HAS {counted(needed, 'SQUARE')}"
        case Reason.TWO_NUMBERS:
            filler, filled = _names(position, step)
            name = f"{step.pattern}: " if step.pattern else ""
            if step.mines:
                return f"{name}{filled} LETS {filler} HAVE {step.still_needed[1]} IN ="
            return f"{name}{filler} FILLS {filled}, USING ="
        case Reason.ONE_TWO_ONE:
            return "1-2-1: EACH 1 TAKES ONE OF THE 2'S MINES"
        case Reason.MANY_NUMBERS:
            return f"NO MINE ON + FITS THESE {len(step.numbers)} NUMBERS"
        case Reason.MINE_TOTAL:
            return f"WITH A MINE ON +, THE TOTAL IS NOT {position.mine_count}"
        case _:
            return _in_short(position, step)


def _conclusion(step: Step) -> str:
    mines = {0: "", 1: "* IS A MINE"}.get(step.mines.bit_count(), "THE * ARE MINES")
    safe = {0: "", 1: "+ IS SAFE"}.get(step.safe.bit_count(), "THE + ARE SAFE")
    return f"SO {mines or safe}" if not (mines and safe) else "SO EACH * IS A MINE, + SAFE"
