"""What the teacher says of an answer that is wrong, in the course and in the drills."""

from apple2ui.engine.grid import Square, Squares
from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import odds_of
from apple2ui.play.explaining import justify, risk, what_was_better
from apple2ui.play.scene import Remark, Sign, Thinking
from apple2ui.text import percent

_NEAR_ENOUGH = 0.03


def right_to_open(position: Position) -> Squares:
    """The safe squares, or if there are none the safest, and those that are nearly as safe."""
    odds = odds_of(position)
    safest = (squares for squares, chance in odds.chances if chance <= odds.lowest + _NEAR_ENOUGH)
    return odds.safe or sum(safest)


def why_not_open(position: Position, square: Square, marked: Squares) -> Thinking:
    odds, only = odds_of(position), position.grid.only(square)
    if only & odds.mined:
        return (
            yield from justify(position, odds, square, marked, "No: that square has to be a mine.")
        )
    text = f"No: that square had {risk(odds.at(only), odds)}"
    if odds.safe:
        return (yield from what_was_better(position, odds, square, marked, text))
    return safest_guess(position, square, f"{text}. ")


def safest_guess(position: Position, near: Square, opening: str = "") -> Remark:
    """The course teaches the least risk, though the coach will give up a little to win more."""
    odds = odds_of(position)
    safest = sum(squares for squares, chance in odds.chances if chance == odds.lowest)
    square = position.grid.nearest(safest, near)
    text = f"{opening}The lit square is the safest, at {percent(odds.lowest, odds.exact)}."
    return Remark(text, square, [(Sign.BEST_GUESS, position.grid.only(square))])


def why_not_flag(position: Position, square: Square, marked: Squares) -> Thinking:
    odds, only = odds_of(position), position.grid.only(square)
    if only & odds.safe:
        return (yield from justify(position, odds, square, marked, "No: that square is safe."))
    text = f"No: that square has only {risk(odds.at(only), odds)}. Flag only what is certain."
    return Remark(text, square)
