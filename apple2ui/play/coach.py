"""The coach. All that it says comes from what the player has been shown."""

from collections.abc import Generator

from apple2ui.engine.game import Game, Outcome
from apple2ui.engine.grid import Square, first
from apple2ui.engine.layout import FirstMove
from apple2ui.engine.measures import Measures
from apple2ui.engine.moves import Action
from apple2ui.engine.solver.odds import odds_of
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.chances import SHADES_KEY, percent, shading
from apple2ui.play.remark import Remark
from apple2ui.play.session import Session
from apple2ui.ui.text import BRIGHT

_FIRST_SQUARE = "SAFE: THE FIRST SQUARE IS NEVER A MINE"
START_LINE = "START AT THE +, WHICH IS SAFE"
_KEYS = "H HINT  W WHY  P ODDS  V VIEW  U UNDO"


def message(session: Session) -> str:
    """The latest remark, or else where to start, or else a reminder of the coach's keys."""
    if session.remark:
        return session.remark.text
    if session.marked_start:
        return START_LINE
    return _KEYS if session.context.coach and not session.game.outcome else ""


def draw_more(page: Page, row: int, session: Session) -> None:
    """A remark's second line, over whatever the row held."""
    if session.remark and session.remark.more:
        page.write(0, row, session.remark.more.center(COLUMNS), color=BRIGHT)


def say_how_to_start(session: Session) -> None:
    machine = session.context.machine
    if machine.live:
        machine.notices.append("For hints, turn the coach on   F1 Panel")


def give_hint(session: Session) -> None:
    session.think(_hint(session))


def say_why(session: Session) -> None:
    """Each call takes one more step of the proof. After the last it begins again."""
    session.think(_next_step(session))


def shade(session: Session) -> None:
    if session.remark and session.remark.text == SHADES_KEY:
        session.remark = None
    elif session.first_move_is_safe:
        _tell(session, Remark(_FIRST_SQUARE))
    else:
        _tell(session, shading(session.game.position))


def give_odds(session: Session, square: Square) -> None:
    game = session.game
    covered = game.grid.only(square) & game.position.covered
    if not covered:
        session.remark = Remark("ODDS ARE FOR COVERED SQUARES")
    elif session.first_move_is_safe:
        _tell(session, Remark(_FIRST_SQUARE, square))
    else:
        odds = odds_of(game.position)
        _tell(session, Remark(f"ODDS OF A MINE: {percent(odds.at(covered), odds.exact)}", square))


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


def _hint(session: Session) -> Generator[None, None, None]:
    from apple2ui.play.explaining import advise  # the provers would slow every launch

    game, field = session.game, session.field_in_force
    if session.first_move_is_safe:
        # With no promise of an opening, a corner is the likeliest place for one.
        opens = field.guarantee or field.first_move is FirstMove.OPEN
        unmarked = game.grid.squares & ~game.state.marked or game.grid.squares
        square = game.grid.nearest(unmarked, game.grid.centre if opens else Square(0, 0))
        _tell(session, Remark(_FIRST_SQUARE, square))
    else:
        _tell(session, (yield from advise(game.position, session.cursor, game.state.marked)))


def _next_step(session: Session) -> Generator[None, None, None]:
    if not (session.remark and session.remark.following):
        yield from _hint(session)
    if session.remark and session.remark.following:
        step, *later = session.remark.following
        session.remark = step._replace(following=later)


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
