"""The coach's words. Every line fits the screen, and all come from the visible position."""

from apple2ui.engine.game import Game, Outcome
from apple2ui.engine.grid import Square, first
from apple2ui.engine.measures import Measures
from apple2ui.engine.moves import Action
from apple2ui.engine.solver.hints import Hint, Reason, hint
from apple2ui.engine.solver.odds import odds_of
from apple2ui.play.session import Remark, Session

_MOST_NUMBERS_LISTED = 5
_FIRST_SQUARE = "SAFE: THE FIRST SQUARE IS NEVER A MINE"
_KEYS = "H HINT   P ODDS   U UNDO"


def message(session: Session) -> str:
    """The latest remark, or else a reminder of the coach's keys."""
    if session.remark:
        return session.remark.text
    return _KEYS if session.context.coach and not session.game.outcome else ""


def give_hint(session: Session) -> None:
    game = session.game
    if session.first_move_is_safe:
        unmarked = game.grid.squares & ~game.state.marked or game.grid.squares
        remark = Remark(_FIRST_SQUARE, game.grid.nearest(unmarked, game.grid.centre))
    else:
        found = hint(game.position, session.cursor, game.state.marked)
        numbers = found.support | sum(map(game.grid.only, found.numbers))
        remark = Remark(_explain(found, game), found.square, numbers)
    _tell(session, remark)


def give_odds(session: Session, square: Square) -> None:
    game = session.game
    covered = game.grid.only(square) & game.position.covered
    if not covered:
        session.remark = Remark("ODDS ARE FOR COVERED SQUARES")
    elif session.first_move_is_safe:
        _tell(session, Remark(_FIRST_SQUARE, square))
    else:
        odds = odds_of(game.position)
        _tell(session, Remark(f"ODDS OF A MINE: {_percent(odds.at(covered), odds.exact)}", square))


def take_back(session: Session) -> None:
    moves = len(session.game.moves)
    session.play(Action.UNDO, session.cursor)
    session.remark = Remark("TAKEN BACK" if len(session.game.moves) > moves else "NOTHING TO UNDO")


def comment_on_ending(session: Session) -> None:
    game = session.game
    if not session.context.coach or game.bbbv is None:
        return
    if game.outcome is Outcome.WON:
        session.remark = Remark(_measures(game, session.clock.seconds))
    elif game.outcome is Outcome.LOST:
        session.remark = _post_mortem(game)


def _tell(session: Session, remark: Remark) -> None:
    session.cursor = remark.square or session.cursor
    session.play(Action.HINT, session.cursor)
    session.remark = remark


def _explain(found: Hint, game: Game) -> str:
    if found.reason is Reason.GUESS:
        finding = "NOTHING IS SAFE. BEST:" if found.exact else "NO SAFE ONE FOUND. BEST:"
        return f"{finding} {_percent(found.chance, found.exact)} MINE"
    shown = [game.position.numbers.at(game.grid.only(square)) for square in found.numbers]
    match found.reason, shown:
        case Reason.MINE_TOTAL, _:
            why = f"BY THE MINE TOTAL OF {game.mine_count}"
        case Reason.ONE_NUMBER, [0]:
            why = "IT TOUCHES AN EMPTY SQUARE"
        case Reason.ONE_NUMBER, [number]:
            why = f"THE {number} HAS ITS {'MINE' if number == 1 else 'MINES'} ALREADY"
        case Reason.TWO_NUMBERS, [1, other]:
            why = f"THE 1'S MINE FILLS THE {other} TOO"
        case Reason.TWO_NUMBERS, [number, other]:
            why = f"THE {number}'S MINES FILL THE {other} TOO"
        case _ if len(shown) <= _MOST_NUMBERS_LISTED:
            why = f"NO MINE HERE FITS {','.join(map(str, shown))}"
        case _:
            why = f"NO MINE FITS THESE {len(shown)} CLUES"
    marked = game.grid.only(found.square) & game.state.marked
    return f"{'WRONG MARK' if marked else 'SAFE'}: {why}"


def _post_mortem(game: Game) -> Remark:
    grid, fatal = game.grid, game.state.exploded
    odds = odds_of(game.position)
    if odds.safe:
        safe = grid.nearest(odds.safe, grid.square(fatal))
        return Remark(f"{safe} WAS SAFE".upper(), safe)
    taken = _percent(odds.at(first(fatal)), odds.exact)
    best = _percent(odds.lowest, odds.exact)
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


def _percent(chance: float, exact: bool) -> str:
    """Rounding never turns a doubt into a certainty."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return f"{min(max(chance, 0.001), 0.999):.1%}" if exact else f"APPROX {chance:.0%}"
