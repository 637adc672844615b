"""This module checks the files that a command is asked to write, before any work is done."""

import os
from argparse import Namespace
from pathlib import Path

from apple2ui.errors import InputError
from apple2ui.records.file.database import FILE_NAME

PNG, GIF = b"\x89PNG", b"GIF8"
_INPUT_OPTIONS = ("id", "board", "own_file", "rom")


def require_writable(path: Path, options: Namespace, may_replace: bytes | None = None) -> None:
    """Raise an error if writing to a path would cost the user a file.

    The records and the command's own input are never replaced. Any other file is replaced only with
    --force, or if its first bytes are `may_replace`.
    """
    # Matching the start of the name protects the backup and the journal too, in any folder.
    names = (path.name, Path(os.path.realpath(path)).name)
    if any(name.lower().startswith(FILE_NAME) for name in names):
        raise InputError(f"{path} belongs to the records; choose another name")
    if not path.is_file():  # a pipe or a device holds nothing to lose
        return
    if any(path.samefile(source) for source in _inputs(options)):
        raise InputError(f"{path} is this command's input; choose another name")
    is_replaceable = options.force or (may_replace and _begins_with(path, may_replace))
    if not is_replaceable:
        raise InputError(f"{path} exists; choose another name, or add --force to replace it")


def _inputs(options: Namespace) -> list[Path]:
    """Return the existing files that the command was given to read."""
    given = (getattr(options, name, None) for name in _INPUT_OPTIONS)
    # An argument may be a game's id or its code, which can be too long for `Path.exists`.
    return [path for path in given if isinstance(path, Path) and os.path.exists(path)]  # noqa: PTH110


def _begins_with(path: Path, signature: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(signature)) == signature
