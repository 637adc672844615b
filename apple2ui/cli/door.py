"""`minefield door` runs the game for a caller to a bulletin board system (BBS).

A door is a program that a BBS hands its caller over to. The BBS describes the caller in a drop
file, and the sysop is the person who runs the BBS.
"""

import re
from argparse import ArgumentTypeError, Namespace
from contextlib import closing, suppress
from pathlib import Path

from apple2ui.cli.arguments import UNLIMITED_PLAYS, door_game
from apple2ui.cli.options import whole_number
from apple2ui.cli.printing import warn
from apple2ui.cli.wiring import data_folder, open_context
from apple2ui.errors import InputError
from apple2ui.hosts.door import host
from apple2ui.hosts.door.dropfile import read_caller
from apple2ui.hosts.door.line import errors_join_output, open_line
from apple2ui.machine.switches import FLASHING, SWITCHES
from apple2ui.play.app import load_app
from apple2ui.play.catalog import CallLimits
from apple2ui.play.context import Context
from apple2ui.settings import Toggle

_LOCAL_MINUTES = 60
_MOST_MINUTES = 7 * 24 * 60


def run(options: Namespace) -> None:
    drop_file = _apply_words(options)
    if options.local:
        from apple2ui.cli.hosting import run_in_terminal

        with closing(_open_door(options, _LOCAL_MINUTES)) as context:
            run_in_terminal(context)
        return
    caller = read_caller(drop_file)
    with open_line(caller.socket) as line:
        if not caller.ansi:
            host.turn_away(line, "ANSI is required to play Mine Field.")
        elif caller.minutes <= 0:
            host.turn_away(line, "Your time is up.")
        else:
            options.player = caller.name
            with closing(_open_door(options, caller.minutes)) as context:
                host.run(context.machine, line)
            _tell_sysop(context, shares_line=caller.socket is None)


def _apply_words(options: Namespace) -> Path:
    """Apply the manual's /Pn and /S to the options, and return the drop file or its folder."""
    paths = []
    for word in options.words:
        if word.upper() == "/S":
            options.no_status = True
        elif re.fullmatch(r"/[Pp][^/]*", word) and not Path(word).exists():
            try:
                options.plays = whole_number(range(1, UNLIMITED_PLAYS + 1))(word[2:])
            except ArgumentTypeError as error:
                raise InputError(f"/P takes the plays a day, as in /P5: {error}") from None
        else:
            paths.append(word)
    if len(paths) > 1:
        raise InputError(f"one drop file, /Pn and /S are allowed, not {' and '.join(paths)}")
    return Path(*paths)


def _open_door(options: Namespace, minutes: int) -> Context:
    """Build the machine and launch the door's game, for a call of at most so many minutes."""
    context = open_context(options, data_folder(options))
    # The sysop's own control panel is not the caller's, and flashing would busy the line.
    context.machine.live = True
    for switch in SWITCHES:
        context.settings.override(switch, switch.default)
    context.settings.override(FLASHING, Toggle.OFF)
    limits = CallLimits(
        seconds=60 * min(minutes, _MOST_MINUTES),
        plays=options.plays or UNLIMITED_PLAYS,
        status_bar=not options.no_status,
    )
    context.stack.launch(load_app(door_game().door)(context, door_game(), limits))
    return context


def _tell_sysop(context: Context, *, shares_line: bool) -> None:
    """Print the notices, unless standard error is the caller's screen, since they name files."""
    with suppress(OSError):
        if not (shares_line and errors_join_output()):
            for notice in context.machine.notices:
                warn(notice)
