"""What the teacher says of an answer, in the course and in the drills."""

from collections.abc import Collection, Generator

from apple2ui.engine.grid import Square, Squares
from apple2ui.engine.position import Position
from apple2ui.engine.solver.advice import GUESSING
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof import prove
from apple2ui.games.learn.topics import NEAR_ENOUGH, is_taught, worst_share
from apple2ui.play.explaining import justify, risk, what_was_better
from apple2ui.play.scene import Remark, Scene, Sign, Thinking
from apple2ui.text import counted, percent

Taught = Collection[str] | None
"""The topics that an explanation may use; with None, anything."""


def right_to_open(position: Position) -> Squares:
    """The safe squares, or if there are none the safest, and those that are nearly as safe."""
    odds = odds_of(position)
    safest = (squares for squares, chance in odds.chances if chance <= odds.lowest + NEAR_ENOUGH)
    return odds.safe or sum(safest)


def why_right(scene: Scene, square: Square, taught: Taught) -> Thinking:
    """For a square that is certainly safe, or certainly a mine."""
    position = scene.position
    if (yield from _can_be_shown(scene, square, taught)):
        return (
            yield from justify(position, odds_of(position), square, scene.state.marked, "Right!")
        )
    is_safe = position.grid.only(square) & odds_of(position).safe
    return Remark(f"Right! That square is {'safe' if is_safe else 'a mine'}.", square)


def why_not_open(scene: Scene, square: Square, taught: Taught) -> Thinking:
    position, marked = scene.position, scene.state.marked
    odds, only = odds_of(position), position.grid.only(square)
    if only & odds.mined and (yield from _can_be_shown(scene, square, taught)):
        opening = "No: that square has to be a mine."
        return (yield from justify(position, odds, square, marked, opening))
    if not odds.safe:
        return safest_guess(position, square, "No: there is a safer square. ")
    text = "No: that square could be a mine"
    if taught is None or GUESSING in taught:
        text = f"No: that square had {risk(odds.at(only), odds)}"
    return (yield from what_was_better(position, odds, square, marked, text))


def why_not_flag(scene: Scene, square: Square, taught: Taught) -> Thinking:
    position, marked = scene.position, scene.state.marked
    odds = odds_of(position)
    if position.grid.only(square) & odds.safe and (yield from _can_be_shown(scene, square, taught)):
        return (yield from justify(position, odds, square, marked, "No: that square is safe."))
    return Remark("No: that square need not be a mine. Flag only what is certain.", square)


def safest_guess(position: Position, near: Square, opening: str = "") -> Remark:
    """The course teaches the least risk, though the coach will give up a little to win more."""
    return why_safest(position, position.grid.nearest(right_to_open(position), near), opening)


def why_safest(position: Position, square: Square, opening: str) -> Remark:
    """By the count that a player can make, if that comes near the true figure."""
    only = position.grid.only(square)
    share, chance = worst_share(position, only), odds_of(position).at(only)
    signs = [(Sign.NUMBER, share.number), (Sign.BEST_GUESS, only)]
    if abs(share.risk - chance) > 3 * NEAR_ENOUGH:
        return Remark(f"{opening}The ? is the safest, at {percent(chance)}.", square, signs[1:])
    lie = f"{counted(share.mines, 'mine')} in {counted(share.squares, 'square')}"
    who = f"The lit {position.numbers.at(share.number)} has" if share.number else "The field has"
    text = f"{opening}{who} {lie} left, so the risk at the ? is about {share.risk:.0%}."
    return Remark(text, square, signs)


def _can_be_shown(scene: Scene, square: Square, taught: Taught) -> Generator[None, None, bool]:
    if taught is None:
        return True
    position, mined = scene.position, odds_of(scene.position).mined
    is_mine = bool(position.grid.only(square) & mined)
    steps = yield from prove(position, square, scene.state.marked & mined, is_mine=is_mine)
    return is_taught(position, steps, taught)
