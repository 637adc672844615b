"""Words what the teacher says about an answer, in the course and in the drills.

A parameter called `opening` is the first words of the remark, and not a patch of empty squares.
`Squares` is an int used as a set of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Collection, Generator
from math import isclose

from apple2ui.engine.grid import Square, Squares, each
from apple2ui.engine.position import Position
from apple2ui.engine.solver.advice import GUESSING
from apple2ui.engine.solver.odds import Odds, odds_of
from apple2ui.engine.solver.proof import prove
from apple2ui.games.learn.topics import NEAR_ENOUGH, is_taught
from apple2ui.play.explaining import justify, risk, what_was_better
from apple2ui.play.scene import Remark, Scene, Sign, Thinking
from apple2ui.text import counted, percent

Taught = Collection[str] | None
"""The topics that an explanation may use; with None, anything."""


def right_to_open(position: Position) -> Squares:
    """Find the right answers: the safe squares, or with none, the safest and nearly safest."""
    odds = odds_of(position)
    safest = (squares for squares, chance in odds.chances if chance <= odds.lowest + NEAR_ENOUGH)
    return odds.safe or sum(safest)


def why_right(scene: Scene, square: Square, taught: Taught) -> Thinking:
    """Explain a right answer, for a square that is certainly safe or certainly a mine."""
    position = scene.position
    if (yield from _can_be_shown(scene, square, taught)):
        return (
            yield from justify(position, odds_of(position), square, scene.state.marked, "Right!")
        )
    is_safe = position.grid.only(square) & odds_of(position).safe
    return Remark(f"Right! That square is {'safe' if is_safe else 'a mine'}.", square)


def why_not_open(scene: Scene, square: Square, taught: Taught) -> Thinking:
    """Explain why opening a square is a wrong answer."""
    position, marked = scene.position, scene.state.marked
    odds, only = odds_of(position), position.grid.only(square)
    if only & odds.mined and (yield from _can_be_shown(scene, square, taught)):
        opening = "No: that square has to be a mine."
        return (yield from justify(position, odds, square, marked, opening))
    if not odds.safe:
        return safest_guess(position, square, "No. ", instead_of=only)
    remark = Remark("No: that square could be a mine.", square)
    if taught is None or GUESSING in taught:
        text = f"No: that square had {risk(odds.at(only), odds)}."
        remark = Remark(text, square, risks=[(only, odds.at(only))])
    return (yield from what_was_better(position, odds, remark, marked))


def why_not_flag(scene: Scene, square: Square, taught: Taught) -> Thinking:
    """Explain why flagging a square is a wrong answer."""
    position, marked = scene.position, scene.state.marked
    odds = odds_of(position)
    if position.grid.only(square) & odds.safe and (yield from _can_be_shown(scene, square, taught)):
        return (yield from justify(position, odds, square, marked, "No: that square is safe."))
    return Remark("No: that square need not be a mine. Flag only what is certain.", square)


def why_that_flag(scene: Scene, square: Square, opening: str) -> Thinking:
    """Explain a flag that is certainly right, or certainly wrong. A wrong one is crossed out."""
    position = scene.position
    odds = odds_of(position)
    remark = yield from justify(position, odds, square, scene.state.marked, opening)
    crossed = (Sign.WRONG_MARK, position.grid.only(square) & odds.safe)
    return remark._replace(signs=[*remark.signs, crossed])


def safest_guess(
    position: Position, near: Square, opening: str = "", instead_of: Squares = 0
) -> Remark:
    """Point out the square with the least risk. The coach may risk a little more to win more."""
    odds = odds_of(position)
    safest = sum(squares for squares, chance in odds.chances if chance == odds.lowest)
    return why_safest(position, position.grid.nearest(safest, near), opening, instead_of)


def why_safest(position: Position, square: Square, opening: str, instead_of: Squares = 0) -> Remark:
    """Compare a good guess with `instead_of`, or else with the worst. The steps explain each."""
    odds, only = odds_of(position), position.grid.only(square)
    worse = instead_of or max(each(position.covered & ~odds.mined), key=odds.at)
    rank = "the safest" if odds.at(only) == odds.lowest else "nearly the safest"
    text = f"{opening}The ? is {rank}, at {percent(odds.at(only))}."
    compared = {Sign.BEST_GUESS: only}
    if odds.at(worse) > odds.at(only):
        text += f" The shaded square's risk is {percent(odds.at(worse))}."
        compared = {Sign.BEST_GUESS: only, Sign.SHARED: worse}
    steps = [_why_that_risk(position, odds, it, sign) for sign, it in reversed(compared.items())]
    risks = [(it, odds.at(it)) for it in compared.values()]
    return Remark(text, square, [*compared.items()], steps, risks=risks)


def _why_that_risk(position: Position, odds: Odds, square: Squares, sign: Sign) -> Remark:
    """Explain a square's risk as some mines shared among some squares, where that is exact."""
    around, chance = position.grid.around, odds.at(square)
    doubtful = position.covered & ~odds.mined & ~odds.safe
    name = "the ?" if sign is Sign.BEST_GUESS else "the shaded square"
    remark = Remark("", position.grid.square(square), [(sign, square)], risks=[(square, chance)])
    numbers = around(square) & position.opened
    if not numbers and square & doubtful:
        far = (doubtful & ~around(position.opened)).bit_count()
        mines = chance * far
        is_whole = isclose(mines, round(mines))
        share = counted(round(mines), "mine") if is_whole else f"on average {mines:.1f} mines"
        left = f"{share} for {counted(far, 'such square')}"
        text = f"No number touches {name}. The numbers leave {left}: {percent(chance)} each."
        return remark._replace(text=text)
    for number in each(numbers):
        sharers = around(number) & position.covered  # all of them, so that the player can count
        if all(isclose(odds.at(it), chance) for it in each(sharers)):
            count, digit = sharers.bit_count(), position.numbers.at(number)
            share = f"{counted(round(chance * count), 'mine')} in {count} squares"
            text = f"By {name}, the lit {digit} needs {share}: {percent(chance)} each."
            return remark._replace(text=text, signs=[(Sign.NUMBER, number), (sign, square)])
    text = f"Of all the ways to fit the numbers, {percent(chance)} put a mine under {name}."
    return remark._replace(text=text)


def _can_be_shown(scene: Scene, square: Square, taught: Taught) -> Generator[None, None, bool]:
    """Tell whether the square's proof uses only what has been taught."""
    if taught is None:
        return True
    position, mined = scene.position, odds_of(scene.position).mined
    is_mine = bool(position.grid.only(square) & mined)
    steps = yield from prove(position, square, scene.state.marked & mined, is_mine=is_mine)
    return is_taught(position, steps, taught)
