"""Opens what is pasted into the window, or dropped on it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from apple2ui.engine.field import Field
from apple2ui.engine.formats.clicks import play_replay, playing_replay
from apple2ui.engine.formats.reading import Boards, Contents, Document, layouts_in, read, read_text
from apple2ui.engine.formats.replay import Replay
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.played import PlayedGame
from apple2ui.errors import InputError
from apple2ui.files import KILOBYTE, LARGEST_BOARD_FILE, LARGEST_TEXT_FILE, load
from apple2ui.play.app import GameApp, open_game
from apple2ui.play.context import Context
from apple2ui.system.history.study import Study
from apple2ui.system.position import show_position
from apple2ui.system.programs import app_for, invite_winner, program_with_room

_SLICES_IN_SILENCE = 10
_LARGE_FILE = 100 * KILOBYTE  # reading one is a slice by itself


def open_brought(context: Context, brought: Path | str) -> None:
    """Open it in the screen that suits it. What cannot be read leaves the screen as it was."""
    context.stack.top.work_on(_opening(context, brought))


def _opening(context: Context, brought: Path | str) -> Iterator[None]:
    notices = context.machine.notices
    work = _open_file(context, brought) if isinstance(brought, Path) else _paste(context, brought)
    try:
        for slices, _ in enumerate(work):
            if slices == _SLICES_IN_SILENCE:
                notices.append("Opening it; ESC stops")
            yield
    except InputError as error:
        notices.append(f"Cannot open that: {error}")


def first_field(context: Context, contents: Contents) -> Field:
    """The field to play. If it comes with a win, its winner is invited to race."""
    played = _played(contents) if isinstance(contents, Replay) else None
    layouts = iter([played.layout]) if played and played.layout else layouts_in(contents)
    field = Field.given(next(layouts))
    if played:
        invite_winner(context, played)
    elif isinstance(contents, Boards) and contents.challenger and field.layout:
        context.invite(contents.challenger, field.layout)
    with suppress(InputError):  # a fault in a later field is no reason to refuse this one
        if next(layouts, None):
            context.machine.notices.append("This is the first of several fields")
    return field


def _played(replay: Replay) -> PlayedGame | None:
    with suppress(InputError):
        return play_replay(replay)
    return None


def _paste(context: Context, text: str) -> Iterator[None]:
    if not text.strip():
        raise InputError("there is no text to paste")
    if len(text) > LARGEST_BOARD_FILE:
        raise InputError("the pasted text is too long")
    yield from _open(context, read_text(text), "Pasted")


def _open_file(context: Context, path: Path) -> Iterator[None]:
    contents = load(path, partial(read, suffix=path.suffix), LARGEST_BOARD_FILE)
    if path.stat().st_size > _LARGE_FILE:
        yield
    try:
        yield from _open(context, contents, path.stem)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _open(context: Context, contents: Contents, name: str) -> Iterator[None]:
    match contents:
        case Boards():
            _play(context, contents)
        case Replay():
            yield from _review(context, contents)
        case SeenPosition():
            yield from show_position(context, contents)
        case Document():
            _open_document(context, contents, name)


def _play(context: Context, boards: Boards) -> None:
    field = first_field(context, boards)
    if (day := boards.challenger and boards.challenger.day) and day <= context.today:
        app_for(context, context.home).play_day(day)  # so that the race is the player's own try
        return
    app = context.stack.app
    in_front = (app.declaration.part_of or app.name) if isinstance(app, GameApp) else ""
    preferred = context.home if boards.challenger or not in_front else in_front
    app_for(context, program_with_room(context, field.grid, preferred)).play(field)


def _review(context: Context, replay: Replay) -> Iterator[None]:
    try:
        played = yield from playing_replay(replay)
    except InputError as error:
        _play(context, Boards(iter([replay.layout])))
        context.machine.notices.append(f"Only its board can be played: {error}")
    else:
        context.stack.push(Study(context, played, reviews=True))


def _open_document(context: Context, document: Document, name: str) -> None:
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
