"""This is the entry point, which runs a command and turns a failure into an exit status."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from apple2ui.cli.printing import warn
from apple2ui.errors import MinefieldError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, print any error, and return the exit status."""
    # Loading makes many objects and no garbage, so collecting it would only slow the start.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from apple2ui.cli.arguments import parse

    _open_missing_streams()
    # A name that the console's code page lacks must not stop a report.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    _interrupt_when_stopped()
    is_a_game = False
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        module, _, function = options.runner.partition(".")
        is_unattended = any(vars(options).get(name) is not None for name in ("keys", "gif"))
        is_a_game = module in ("play", "replay") and not is_unattended
        # Each command is imported only when it is run, to keep starting quick.
        getattr(import_module(f"apple2ui.cli.{module}"), function)(options)
        sys.stdout.flush()
    except MinefieldError as error:
        warn(str(error))
        return error.exit_status
    except KeyboardInterrupt:
        # Ctrl+C is a fair way to leave a game, but it leaves a tool's work undone.
        return 0 if is_a_game else 1
    except BrokenPipeError:
        # The reader has seen enough. This stops Python complaining as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        warn(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    return 0


def _interrupt_when_stopped() -> None:
    """Treat a request to stop like Ctrl+C, so that a half-written file is cleared away."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def _open_missing_streams() -> None:
    """Stand in for standard streams that a Windows launcher or a shell has left closed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 - kept until exit
