"""The coach, which takes what the player has been shown and returns a remark."""

from collections.abc import Generator

from apple2ui.engine.field import Field
from apple2ui.engine.game import Game, Outcome
from apple2ui.engine.grid import TOP_LEFT, Square, Squares, first
from apple2ui.engine.layout import FirstMove
from apple2ui.engine.moves import Action
from apple2ui.engine.played import Measures
from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import odds_of
from apple2ui.play.scene import Remark, Sign
from apple2ui.text import percent

FIRST_SQUARE_IS_SAFE = Remark("SAFE: THE FIRST SQUARE IS NEVER A MINE")
_SHADES_KEY = "- TO 15%  = TO 30%  % TO 60%  @ MORE"
_SHADES = {Sign.UNLIKELY: 0.15, Sign.POSSIBLE: 0.3, Sign.EVEN: 0.6, Sign.LIKELY: 1}


def first_square(field: Field, marked: Squares) -> Remark:
    """Where to begin on a field whose first reveal is safe."""
    # With no promise of an opening, a corner is the likeliest place for one.
    opens = field.guarantee or field.first_move is FirstMove.OPEN
    grid = field.grid
    unmarked = grid.squares & ~marked or grid.squares
    square = grid.nearest(unmarked, grid.centre if opens else TOP_LEFT)
    return FIRST_SQUARE_IS_SAFE._replace(square=square)


def hint(position: Position, near: Square, marked: Squares) -> Generator[None, None, Remark]:
    """A safe square, with its proof to follow; or else the best guess."""
    from apple2ui.play.explaining import advise  # the provers would slow every launch

    return advise(position, near, marked)


def odds_at(position: Position, square: Square) -> Remark:
    odds = odds_of(position)
    chance = percent(odds.at(position.grid.only(square)), odds.exact)
    return Remark(f"ODDS OF A MINE: {chance}", square)


def shading(position: Position) -> Remark:
    """The odds of every covered square, as signs."""
    odds = odds_of(position)
    signs = [(Sign.SAFE, odds.safe), (Sign.MINE, odds.mined)]
    for squares, chance in odds.chances:
        if 0 < chance < 1:
            signs.append((next(sign for sign, top in _SHADES.items() if chance < top), squares))
    more = "+ SAFE   * MINE" + ("" if odds.exact else "   APPROX")
    return Remark(_SHADES_KEY, signs=signs, more=more, is_shading=True)


def on_ending(game: Game, seconds: float) -> Remark | None:
    """The figures of a win, or what went wrong in a loss."""
    if game.bbbv is None or game.outcome is Outcome.ABANDONED:
        return None
    return Remark(_measures(game, seconds)) if game.outcome is Outcome.WON else _post_mortem(game)


def _post_mortem(game: Game) -> Remark:
    grid, fatal = game.grid, game.state.exploded
    *_, last = game.moves
    trusted = grid.around(grid.only(last.square)) & game.state.marked
    if last.action is Action.CHORD and game.layout and (wrong := trusted & game.layout.safe):
        return Remark(f"CHORD: WRONG MARK AT {grid.square(wrong)}".upper(), grid.square(wrong))
    odds = odds_of(game.position)
    if odds.safe:
        safe = grid.nearest(odds.safe, grid.square(fatal))
        return Remark(f"{safe} WAS SAFE".upper(), safe)
    taken = percent(odds.at(first(fatal)), odds.exact)
    best = percent(odds.lowest, odds.exact)
    if not odds.exact:
        return Remark(f"A GUESS: {taken} MINE")
    if taken != best:
        return Remark(f"{taken} MINE; BEST GUESS WAS {best}")
    return Remark(f"A FORCED GUESS: {taken} MINE")


def _measures(game: Game, seconds: float) -> str:
    measures = Measures.of(game, seconds)
    bbbv, solved = measures.bbbv, measures.solved
    share = bbbv if solved == bbbv else f"{solved}/{bbbv}"
    rate = "-" if measures.rate is None else f"{min(measures.rate, 999):.3g}"
    return f"3BV {share}  3BV/S {rate}  EFF {measures.efficiency:.0%}"
