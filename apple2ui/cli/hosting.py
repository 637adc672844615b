"""This module runs a program in the host that the options ask for: window, terminal or script."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from apple2ui.cli.outputs import PNG, require_writable
from apple2ui.cli.printing import warn
from apple2ui.cli.progress_bar import progress
from apple2ui.cli.wiring import data_folder, open_context
from apple2ui.errors import InputError, MinefieldError, NoWindowError
from apple2ui.files import LARGEST_BOARD_FILE, load
from apple2ui.machine.computer import Machine
from apple2ui.machine.switches import FULLSCREEN, WINDOW_SIZE
from apple2ui.play.context import Context
from apple2ui.system.shortcuts import add_shortcuts
from apple2ui.text import require_text
from apple2ui.ui.screen import App

Host = Callable[[Context], None]


def host_app(options: Namespace, make_app: Callable[[Context], App]) -> None:
    """Build the machine, launch the program that `make_app` makes, and run it until it ends."""
    host, live = _chosen_host(options), options.keys is None
    # A script reads and stores nothing unless it names a folder.
    folder = data_folder(options) if live or options.data_dir else None
    with closing(open_context(options, folder)) as context:
        context.machine.live = live
        add_shortcuts(context)
        context.stack.launch(make_app(context))
        host(context)
    warn_of_notices(context.machine)


def warn_of_notices(machine: Machine) -> None:
    """Print, once each, the machine's notices that no host has shown."""
    for notice in dict.fromkeys(machine.notices):
        warn(notice)


def run_in_terminal(context: Context) -> None:
    if not _has_terminal():
        raise MinefieldError("this needs a terminal; run it in one, or play a script with --keys")
    from apple2ui.hosts.terminal import host

    host.run(context.machine)


def _chosen_host(options: Namespace) -> Host:
    """Return the host that the options ask for, and refuse options that conflict."""
    scripted = options.keys is not None
    asks_for_window = options.fullscreen is not None  # by --windowed or --fullscreen
    if sum((scripted, options.terminal, asks_for_window)) > 1:
        raise InputError("choose only one of --windowed, --fullscreen, --terminal and --keys")
    if options.png and not scripted:
        raise InputError("--png saves the screen at the end of a script; add --keys")
    if options.png:
        require_writable(options.png, options, may_replace=PNG)
    if scripted:
        return _script_host(options)
    return run_in_terminal if options.terminal else _run_in_window


def _script_host(options: Namespace) -> Host:
    """Return a host that plays the script of --keys, and then prints the screen."""
    from apple2ui.hosts import script

    text = options.keys
    steps = script.parse(
        load(Path(text), require_text, LARGEST_BOARD_FILE) if text == "-" else text
    )

    def run(context: Context) -> None:
        machine = context.machine
        for _ in range(len(machine.notices)):
            warn(machine.notices.popleft())
        with progress() as report:
            script.run(machine, steps, report)
        print(machine.as_text(), end="")
        if options.png:
            from apple2ui.hosts.pictures import save_png

            save_png(machine, options.png, options.scale or 1)

    return run


def _run_in_window(context: Context) -> None:
    """Run in a window or, if none can be opened, in the terminal."""
    from apple2ui.hosts.window.creation import open_window

    machine, settings = context.machine, context.machine.settings
    try:
        window = open_window(fullscreen=bool(settings[FULLSCREEN]), size=settings[WINDOW_SIZE])
    except NoWindowError as error:
        if not _has_terminal():
            if not (sys.__stderr__ and sys.__stderr__.isatty()):
                from apple2ui.hosts.desktop.alert import alert

                alert(f"Minefield {error}.")
            raise
        # The game's screen hides the warning until it ends, so the game shows a notice too.
        reason = f"{error}; playing in the terminal"
        warn(reason)
        machine.notices.append(reason)
        run_in_terminal(context)
    else:
        from apple2ui.hosts.window import host

        host.run(machine, window, context.close)


def _has_terminal() -> bool:
    # Started with no console, we write to Windows' NUL, which claims to be a terminal.
    has_console = sys.__stdout__ is not None and os.isatty(0) and sys.stdout.isatty()
    return has_console and os.environ.get("TERM") != "dumb"
