"""Opens what is pasted into the window, or dropped on it."""

from functools import partial
from pathlib import Path

from apple2ui.engine.formats.boards import read_replay
from apple2ui.errors import InputError
from apple2ui.files import LARGEST_BOARD_FILE, load
from apple2ui.play.app import GameApp
from apple2ui.play.context import Context
from apple2ui.system.importing import first_field, imported, on_screen, program_for
from apple2ui.system.launching import app_for
from apple2ui.system.review.screen import Review


def open_brought(context: Context, brought: Path | str) -> None:
    """A replay is reviewed, and a field is played. Anything else leaves the screen as it was."""
    try:
        if isinstance(brought, Path):
            load(brought, partial(_open, context), LARGEST_BOARD_FILE)
        elif not brought.strip():
            raise InputError("there is no text to paste")
        elif len(brought) > LARGEST_BOARD_FILE:
            raise InputError("the pasted text is too long")
        else:
            _open(context, brought.encode(errors="replace"))
    except InputError as error:
        context.machine.notices.append(f"Cannot open that: {error}")


def _open(context: Context, data: bytes) -> None:
    try:
        played = read_replay(data)
    except InputError as error:
        _play(context, data)  # which complains for itself, if there is not even a board
        context.machine.notices.append(f"Only its board can be played: {error}")
        return
    if played:
        context.stack.push(Review(context, on_screen(context, imported(played))))
    else:
        _play(context, data)


def _play(context: Context, data: bytes) -> None:
    field = first_field(context, data)
    app = context.stack.app
    in_front = app.declaration.record_group if isinstance(app, GameApp) else ""
    app_for(context, program_for(context, field.grid, in_front, "classic")).play(field)
