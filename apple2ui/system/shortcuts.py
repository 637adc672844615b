"""The host's keys that work in every program."""

from functools import partial

from apple2ui.machine.keys import Signal
from apple2ui.play.context import Context
from apple2ui.system.panel import toggle_panel


def add_shortcuts(context: Context) -> None:
    """The door leaves these out, so that a caller reaches only the game."""
    context.stack.shortcuts[Signal.PANEL] = partial(toggle_panel, context)
