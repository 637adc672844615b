"""This module opens whatever is pasted into the window or dropped on it."""

from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from pathlib import Path

from apple2ui.engine.field import Field
from apple2ui.engine.formats.challenge import Challenge, damaged, is_link_to_today
from apple2ui.engine.formats.clicks import play_replay, playing_replay
from apple2ui.engine.formats.reading import Boards, Contents, Document, layouts_in, read, read_text
from apple2ui.engine.formats.replay import Replay
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.played import PlayedGame
from apple2ui.errors import InputError
from apple2ui.files import KILOBYTE, LARGEST_BOARD_FILE, LARGEST_TEXT_FILE, load
from apple2ui.machine.program import Brought
from apple2ui.play.app import GameApp, open_game
from apple2ui.play.context import Context
from apple2ui.records.importing import holds_records
from apple2ui.system.carrying import offer_to_join
from apple2ui.system.history.study import Study
from apple2ui.system.position.draft import draft_of
from apple2ui.system.position.editor import Editor
from apple2ui.system.programs import app_for, invite_winner, program_with_room
from apple2ui.system.spoilers import show_mines
from apple2ui.ui.busy import Busy

_LARGE_FILE = 100 * KILOBYTE
"""After reading a file larger than this, the work yields so that the screen can be drawn."""

_Show = Callable[[], object]
_Reading = Generator[None, None, _Show]
"""A reading does the slow part of opening something, and returns the action that shows it."""


def open_brought(context: Context, brought: Brought) -> None:
    """Open a paste or a drop in the screen that suits it, or say in a notice why not."""
    if isinstance(brought, tuple) or (isinstance(brought, Path) and holds_records(brought)):
        offer_to_join(context, brought if isinstance(brought, tuple) else [brought])
        return
    if isinstance(brought, str) and is_link_to_today(brought):
        app_for(context, context.home).play_day(context.today)
        return
    reading = _read(context, brought)
    try:
        next(reading)
    except StopIteration as stop:
        stop.value()
    else:
        context.stack.push(Busy(context.stack, "Opening", reading, lambda show: show()))


def first_field(context: Context, contents: Contents) -> Field:
    """Return the first field in the contents, with its `day` if it is a daily field.

    If the contents name a winner, this also records them as the rival to race on that field.
    """
    played = _played(contents) if isinstance(contents, Replay) else None
    layouts = iter([played.layout]) if played and played.layout else layouts_in(contents)
    layout = next(layouts)
    claimed = contents.day if isinstance(contents, Challenge) else None
    field = context.recognised(layout, claimed)
    if claimed and not field.day:
        raise damaged()
    if played:
        invite_winner(context, played)
    elif isinstance(contents, Challenge):
        context.invite(contents.rival, layout)
    with suppress(InputError):  # a fault in a later field is no reason to refuse this one
        if next(layouts, None):
            context.machine.notices.append("This is the first of several fields")
    return field


def _played(replay: Replay) -> PlayedGame | None:
    with suppress(InputError):
        return play_replay(replay)
    return None


def _read(context: Context, brought: Path | str) -> _Reading:
    source = ""

    def refuse(error: InputError) -> None:
        context.machine.notices.append(f"Cannot open that: {source}{error}")

    def show_or_refuse() -> None:
        try:
            show()
        except InputError as error:
            refuse(error)

    try:
        if isinstance(brought, Path):
            contents = load(brought, partial(read, suffix=brought.suffix), LARGEST_BOARD_FILE)
            source, name = f"{brought}: ", brought.stem
            if brought.stat().st_size > _LARGE_FILE:
                yield
        else:
            contents, name = _pasted(brought), "Pasted"
        show = yield from _prepare(context, contents, name)
    except InputError as error:
        return partial(refuse, error)
    return show_or_refuse


def _pasted(text: str) -> Contents:
    if not text.strip():
        raise InputError("there is no text to paste")
    if len(text) > LARGEST_BOARD_FILE:
        raise InputError("the pasted text is too long")
    return read_text(text)


def _prepare(context: Context, contents: Contents, name: str) -> _Reading:
    match contents:
        case Boards() | Challenge():
            return partial(_play, context, contents)
        case Replay():
            return (yield from _prepare_review(context, contents))
        case SeenPosition():
            return partial(context.stack.push, Editor(context, (yield from draft_of(contents))))
        case Document():
            return partial(_open_document, context, contents, name)


def _play(context: Context, contents: Boards | Challenge) -> None:
    """Play the first field: a challenge in the home program, any other in the game in front.

    If that program has no room for the field, the roomiest one plays it.
    """
    field, app = first_field(context, contents), context.stack.app
    in_front = (app.declaration.part_of or app.name) if isinstance(app, GameApp) else ""
    preferred = context.home if isinstance(contents, Challenge) or not in_front else in_front
    app_for(context, program_with_room(context, field.grid, preferred)).play_given(field)


def _prepare_review(context: Context, replay: Replay) -> _Reading:
    try:
        played = yield from playing_replay(replay)
    except InputError as error:
        return partial(_play_only_its_board, context, replay, error)
    return partial(show_mines, context, played, partial(Study, context, played, reviews=True))


def _play_only_its_board(context: Context, replay: Replay, fault: InputError) -> None:
    _play(context, Boards(iter([replay.layout])))
    context.machine.notices.append(f"Only its board can be played: {fault}")


def _open_document(context: Context, document: Document, name: str) -> None:
    """Open a document in the game that reads its kind, replacing that game if it is running."""
    if len(document.text) > LARGEST_TEXT_FILE:
        raise InputError(f"too large; the limit is {LARGEST_TEXT_FILE // KILOBYTE} KB")
    game = next(game for game in context.catalog.values() if game.reads == document.kind)
    app = open_game(context, game.name)
    app.open_file(document.text, name)
    namesakes = [running for running in context.stack.apps if running.name == game.name]
    if namesakes:
        context.stack.replace(namesakes[0], app)
    else:
        context.stack.push(app)
    app.show_file()
