"""This module turns a finished game into forms that other programs read, to print, copy or save."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from apple2ui import __version__
from apple2ui.engine.field import Terms
from apple2ui.engine.formats.challenge import Challenge, as_link, write_challenge
from apple2ui.engine.formats.clicks import events_for
from apple2ui.engine.formats.evf import write_evf
from apple2ui.engine.formats.mbf import write_mbf
from apple2ui.engine.formats.notation import write_layout
from apple2ui.engine.formats.rawvf import write_rawvf
from apple2ui.engine.formats.replay import Label, Mode, Replay
from apple2ui.engine.formats.tatham import write_id
from apple2ui.engine.game import Goal, Outcome
from apple2ui.engine.judge import Worth
from apple2ui.engine.layout import Layout
from apple2ui.engine.moves import Action
from apple2ui.engine.race import Rival
from apple2ui.errors import InputError, MinefieldError
from apple2ui.files import free_name, save
from apple2ui.play.context import Context
from apple2ui.records.saved import SavedGame

WRITERS: dict[str, Callable[[SavedGame], bytes]] = {
    ".txt": lambda saved: f"{write_layout(_board(saved))}\n".encode(),
    ".mbf": lambda saved: write_mbf(_board(saved)),
    ".evf": lambda saved: write_evf(_replay(saved), _label(saved)),
    ".rawvf": lambda saved: write_rawvf(_replay(saved), _label(saved)),
}
"""Each extension has a writer, which raises `InputError` for a game that it cannot hold."""


def can_export(saved: SavedGame) -> bool:
    try:
        _board(saved)
    except InputError:
        return False
    return True


def code_of(saved: SavedGame) -> str:
    """Return the game's field as a line of text, in the form of Simon Tatham's game IDs."""
    return write_id(_board(saved))


def _board(saved: SavedGame) -> Layout:
    """Return a game's field with nothing open, and with the game's start if that was safe."""
    layout = saved.layout
    if saved.field.rules.goal is Goal.CROSS:
        raise InputError("a walk cannot be exported: the formats are for clearing a field")
    if not layout or layout.grid.area < layout.grid.width * layout.grid.height:
        raise InputError("a shape cannot be exported: the formats hold only rectangles")
    reveals = (move.square for move in saved.moves if move.action is Action.REVEAL)
    start = layout.start or next(reveals, None)
    is_safe = start and layout.grid.only(start) & layout.safe
    return replace(layout, start=start if is_safe else None, opened=0)


def _replay(saved: SavedGame) -> Replay:
    """Turn a game into a replay, or raise `InputError` if no replay format can hold it."""
    layout, game = _board(saved), saved.at_end()
    won = game.outcome is Outcome.WON
    faults = {
        "an undo": any(move.action is Action.UNDO for move in saved.moves),
        "a start with squares open": bool(saved.at_start().state.opened),
        "a win by marking the mines": won and game.state.opened != layout.safe,
    }
    for fault, applies in faults.items():
        if applies:
            raise InputError(f"no replay format can hold {fault}; .txt and .mbf hold its field")
    events = list(events_for(saved.at_start(), saved.moves))
    return Replay(layout, events, round(saved.seconds * 1000), Outcome.WON if won else None)


def _label(saved: SavedGame) -> Label:
    started = datetime.fromisoformat(saved.started).timestamp()
    return Label(f"Minefield {__version__}", saved.public_name, started, _mode(saved))


def _mode(saved: SavedGame) -> Mode:
    """Name the greatest advantage that the player had, since a file has room for only one."""
    if saved.worth is Worth.HELPED:
        return Mode.HELPED
    if saved.worth in (Worth.CHOSEN, Worth.SEEN):
        return Mode.KNOWN_FIELD
    plainer = {Terms.ORDINARY: Mode.STANDARD, Terms.OPENING_START: Mode.OPENING_START}
    return plainer.get(saved.field.terms, Mode.NO_GUESS)


def copy_game(context: Context, saved: SavedGame) -> None:
    """Copy or share a game's code. A fair win goes as a challenge for a friend to race."""
    machine, line = context.machine, code_of(saved)
    notice = "Copied its code. A friend who pastes it into Minefield plays this field"
    if saved.is_a_challenge:
        rival = Rival(saved.public_name, saved.seconds, saved.was_paused)
        line = write_challenge(Challenge(_board(saved), rival, saved.field.day))
        notice = "Copied. Send it to a friend, who can paste it into Minefield and race you"
        if context.page_address:
            line = as_link(context.page_address, line)
            notice = "Copied a link. Send it to a friend, who can race you"
    if machine.share_link:
        machine.share_link(line)
        return
    if machine.copy_text:
        machine.copy_text(line)
    machine.notices.append(notice if machine.copy_text else f"Send this to a friend: {line}")


def save_game(context: Context, saved: SavedGame) -> None:
    """Save a game as a replay if it can be one, and otherwise as a board."""
    try:
        try:
            extension, data, remark = ".evf", WRITERS[".evf"](saved), ""
        except InputError as error:
            extension, data, remark = ".txt", WRITERS[".txt"](saved), f": {error}"
        save(path := free_name(context.saving_folder(), extension), data)
        context.machine.notices.append(f"Saved {path}{remark}")
    except (MinefieldError, OSError) as error:
        context.machine.notices.append(f"Not saved: {error}")
