"""The commands that work on a field, in every game that has a cursor."""

from collections.abc import Callable
from functools import partial

from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.machine.keys import Key, PadButton
from apple2ui.play import coach
from apple2ui.play.session import Session
from apple2ui.ui.commands import STEPS, Command, Commands

REVEAL = Command(Key.SPACE, button=PadButton.FIRST)
MARK = Command(Key.RETURN, button=PadButton.SECOND)
QUERY = Command("/", "?")
HINT = Command("H")
_HINT_WITHOUT_COACH = Command("H")  # apart from HINT, which screens list among their keys
WHY = Command("W")
ODDS = Command("P")
SHADE = Command("V")
UNDO = Command("U")
BRING_BACK = Command("B")
BRING_BACK_LINE = "B BRINGS BACK THE GAME YOU LEFT"
START_OR_BRING_BACK_LINE = "START AT THE +   B BRINGS BACK YOUR GAME"
PAUSE = Command(Key.ESC, button=PadButton.START)
COACH_NAMES = {
    HINT: "HINT",
    WHY: "WHY",
    ODDS: "ODDS",
    SHADE: "VIEW THE ODDS",
    UNDO: "UNDO",
    BRING_BACK: "BRING BACK THE OLD GAME",
}
MESSAGE_BUTTONS = {
    "H HINT": HINT,
    "W WHY": WHY,
    "P ODDS": ODDS,
    "V VIEW": SHADE,
    "U UNDO": UNDO,
    BRING_BACK_LINE: BRING_BACK,
    "B BRINGS BACK YOUR GAME": BRING_BACK,
}
"""The words of a game's message that can be clicked."""


def field_commands(session: Session, *, chords: bool = False, queries: bool = False) -> Commands:
    """With `chords`, revealing a number opens its neighbours. With `queries`, `?` works."""
    game, cursor = session.game, session.cursor
    commands: Commands = {}
    if not game.outcome and not session.laying:
        for direction, step in STEPS.items():
            commands[direction] = partial(move_cursor, session, cursor.moved(*step))
        on_number = chords and game.grid.only(cursor) & game.state.opened
        commands[REVEAL] = partial(
            act, session, Action.CHORD if on_number else Action.REVEAL, cursor
        )
        commands[MARK] = partial(act, session, Action.MARK, cursor)
        if queries:
            commands[QUERY] = partial(act, session, Action.QUERY, cursor)
    if session.context.coach and commands:
        commands |= coach_commands(session)
    if (session.context.coach and commands) or session.can_undo_loss:
        commands[UNDO] = partial(coach.take_back, session)
    commands = {c: partial(_at_cursor, session, action) for c, action in commands.items()}
    if commands and not session.context.coach:
        commands[_HINT_WITHOUT_COACH] = partial(coach.say_how_to_start, session)
    return commands


def coach_commands(session: Session) -> Commands:
    return {
        HINT: partial(coach.give_hint, session),
        WHY: partial(coach.say_why, session),
        ODDS: partial(coach.give_odds, session, session.cursor),
        SHADE: partial(coach.shade, session),
    }


def act(session: Session, action: Action, square: Square) -> None:
    if not session.game.outcome and not session.laying:
        session.cursor = square
        session.play(action, square)


def point_at(session: Session, square: Square | None) -> None:
    """The hidden cursor follows the mouse, so that the coach's keys act where it points."""
    if square and not session.game.outcome:
        session.using_mouse = True
        move_cursor(session, square)


def move_cursor(session: Session, square: Square) -> None:
    grid = session.game.grid
    if 0 <= square.column < grid.width and 0 <= square.row < grid.height:
        session.cursor = square
        # Odds belong to one square, but a hint is worth keeping in view.
        if session.remark and session.remark.square and not session.remark.signs:
            session.remark = None


def _at_cursor(session: Session, action: Callable[[], object]) -> None:
    session.using_mouse = False
    action()
