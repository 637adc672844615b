"""The coach looks at what the player has been shown, and answers with a `Remark`.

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
_HIGHEST_RATE = 999  # three significant figures of any more would be written with an exponent


def first_square(field: Field, marked: Squares) -> Remark:
    """Suggest where to begin on a field whose first reveal is safe."""
    # With no promise of an opening, a corner is the likeliest place for one.
    opens = field.guarantee or field.first_move is FirstMove.OPEN
    grid = field.grid
    unmarked = grid.squares & ~marked or grid.squares
    square = grid.nearest(unmarked, grid.centre if opens else TOP_LEFT)
    return FIRST_SQUARE_IS_SAFE._replace(square=square)


def hint(position: Position, near: Square, marked: Squares) -> Thinking:
    """Point out a safe square, with its proof to follow, or else the best guess."""
    from apple2ui.play.explaining import advise

    return advise(position, near, marked)


def explain(
    layout: Layout, move: Move, before: State, after: State, *, name: str, safe_start: bool
) -> Thinking:
    """Judge a move and say what it amounted to. `name` is the subject, such as "You"."""
    from apple2ui.engine.solver.review import judge_move
    from apple2ui.play.explaining import explain_move

    judged = yield from judge_move(layout, move, before, after, safe_start=safe_start)
    position = Position.in_play(layout, before.opened)
    return (yield from explain_move(position, judged, after.exploded, name))


def odds_at(position: Position, square: Square) -> Thinking:
    """Say how likely one square is to hide a mine."""
    from apple2ui.engine.solver.odds import finding_odds

    odds = yield from finding_odds(position)
    only = position.grid.only(square)
    return Remark(chance_here(odds, only), square, risks=[(only, odds.at(only))])


def shading(position: Position) -> Thinking:
    """Work out the odds of every covered square, as a remark with signs but no words."""
    from apple2ui.engine.solver.odds import finding_odds

    odds = yield from finding_odds(position)
    signs = {Sign.SAFE: odds.safe, Sign.MINE: odds.mined, **dict.fromkeys(SHADES, 0)}
    for squares, chance in odds.chances:
        if 0 < chance < 1:
            signs[next(sign for sign, top in SHADES.items() if chance < top)] |= squares
    return Remark("", signs=list(signs.items()), odds=odds)


def on_ending(game: Game, seconds: float, *, safe_start: bool) -> Thinking:
    """Give the figures of a win, or say what went wrong in a loss."""
    assert game.layout
    if game.outcome is Outcome.WON:
        measures = Measures.of(game, seconds)
        rate = "" if measures.rate is None else f", {min(measures.rate, _HIGHEST_RATE):.3g} 3BV/s"
        return Remark(
            f"That needed {counted(measures.solved, 'click')} (3BV)"
            f" and took {measures.clicks}: efficiency {measures.efficiency:.0%}{rate}."
        )
    (last,) = game.moves.since(len(game.moves) - 1)
    before = game.state._replace(exploded=0)
    return (
        yield from explain(game.layout, last, before, game.state, name="You", safe_start=safe_start)
    )
