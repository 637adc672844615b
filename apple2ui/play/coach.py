"""The coach, which takes what the player has been shown and returns a remark.

The solver is imported only when it is asked for, as it would slow every launch.
"""

from apple2ui.engine.field import Field
from apple2ui.engine.game import Game, Outcome, State
from apple2ui.engine.grid import TOP_LEFT, Square, Squares
from apple2ui.engine.layout import FirstMove, Layout
from apple2ui.engine.moves import Move
from apple2ui.engine.played import Measures
from apple2ui.engine.position import Position
from apple2ui.play.scene import SHADES, Remark, Sign, Thinking, chance_here
from apple2ui.text import counted

FIRST_SQUARE_IS_SAFE = Remark("The first square is never a mine.")


def first_square(field: Field, marked: Squares) -> Remark:
    """Where to begin on a field whose first reveal is safe."""
    # With no promise of an opening, a corner is the likeliest place for one.
    opens = field.guarantee or field.first_move is FirstMove.OPEN
    grid = field.grid
    unmarked = grid.squares & ~marked or grid.squares
    square = grid.nearest(unmarked, grid.centre if opens else TOP_LEFT)
    return FIRST_SQUARE_IS_SAFE._replace(square=square)


def hint(position: Position, near: Square, marked: Squares) -> Thinking:
    """A safe square, with its proof to follow; or else the best guess."""
    from apple2ui.play.explaining import advise

    return advise(position, near, marked)


def explain(
    layout: Layout, move: Move, before: State, after: State, *, name: str, safe_start: bool
) -> Thinking:
    """What there is to say of the square that a move chose. `name` is what to call the move."""
    from apple2ui.engine.solver.review import judge_move
    from apple2ui.play.explaining import explain_move

    judged = yield from judge_move(layout, move, before, after, safe_start=safe_start)
    position = Position.in_play(layout, before.opened)
    return (yield from explain_move(position, judged, after.exploded, name))


def odds_at(position: Position, square: Square) -> Thinking:
    from apple2ui.engine.solver.odds import finding_odds

    odds = yield from finding_odds(position)
    only = position.grid.only(square)
    return Remark(chance_here(odds, only), square, risks=[(only, odds.at(only))])


def shading(position: Position) -> Thinking:
    """The odds of every covered square."""
    from apple2ui.engine.solver.odds import finding_odds

    odds = yield from finding_odds(position)
    signs = {Sign.SAFE: odds.safe, Sign.MINE: odds.mined, **dict.fromkeys(SHADES, 0)}
    for squares, chance in odds.chances:
        if 0 < chance < 1:
            signs[next(sign for sign, top in SHADES.items() if chance < top)] |= squares
    return Remark("", signs=list(signs.items()), odds=odds)


def on_ending(game: Game, seconds: float, *, safe_start: bool) -> Thinking:
    """The figures of a win, or what went wrong in a loss."""
    assert game.layout
    if game.outcome is Outcome.WON:
        measures = Measures.of(game, seconds)
        rate = "" if measures.rate is None else f", {min(measures.rate, 999):.3g} 3BV/s"
        return Remark(
            f"That needed {counted(measures.solved, 'click')} (3BV)"
            f" and took {measures.clicks}: efficiency {measures.efficiency:.0%}{rate}."
        )
    (last,), before = game.moves.since(len(game.moves) - 1), game.state._replace(exploded=0)
    return (
        yield from explain(game.layout, last, before, game.state, name="You", safe_start=safe_start)
    )
