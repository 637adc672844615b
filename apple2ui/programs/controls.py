"""The keys that work on a field in every game that has a cursor."""

from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.machine.keys import Key
from apple2ui.programs import coach
from apple2ui.programs.session import Session

# A and Z stand in for the arrows that the II+ lacks.
VERTICAL: dict[str, int] = {Key.UP: -1, "A": -1, Key.DOWN: 1, "Z": 1}
HORIZONTAL: dict[str, int] = {Key.LEFT: -1, Key.RIGHT: 1}

PLAIN_ACTIONS: dict[str, Action] = {Key.SPACE: Action.REVEAL, Key.RETURN: Action.MARK}
COACH_KEYS = "H HINT   P ODDS   U UNDO"


def handle_key(session: Session, key: str, actions: dict[str, Action] = PLAIN_ACTIONS) -> bool:
    """Say whether the key meant anything to the field."""
    game, coached = session.game, session.context.coach
    session.using_mouse = False
    if session.laying:
        return False
    if key == "U" and coached and game.outcome in (None, Outcome.LOST):
        coach.take_back(session)
    elif game.outcome:
        return False
    elif key in VERTICAL or key in HORIZONTAL:
        _move_cursor(session, HORIZONTAL.get(key, 0), VERTICAL.get(key, 0))
    elif key in actions:
        act(session, actions[key], session.cursor)
    elif key == "H" and coached:
        coach.give_hint(session)
    elif key == "P" and coached:
        coach.give_odds(session, session.cursor)
    else:
        return False
    return True


def act(session: Session, action: Action, square: Square) -> None:
    if not session.game.outcome and not session.laying:
        session.cursor = square
        session.play(action, square)
        if session.game.outcome:
            coach.review(session)


def _move_cursor(session: Session, across: int, down: int) -> None:
    grid, moved = session.game.grid, session.cursor.moved(across, down)
    if 0 <= moved.column < grid.width and 0 <= moved.row < grid.height:
        session.cursor = moved
        # Odds belong to one square, but a hint is worth keeping in view.
        if session.remark and session.remark.square and not session.remark.numbers:
            session.remark = None
