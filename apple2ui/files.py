"""Reads the user's files within a size limit, and writes them whole or not at all."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeVar

from apple2ui.errors import InputError

KILOBYTE = 1024
LARGEST_BOARD_FILE = 8192 * KILOBYTE  # a RAWVF replay lists every movement of the mouse
LARGEST_TEXT_FILE = 256 * KILOBYTE

Parsed = TypeVar("Parsed")


def load(path: Path, parse: Callable[[bytes], Parsed], limit: int) -> Parsed:
    """Read a file of at most `limit` bytes, and parse it. The path `-` is standard input.

    Every error names the file.
    """
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
        if len(data) > limit:
            raise InputError(f"too large; the limit is {limit // KILOBYTE} KB")
        return parse(data)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write to, which replaces `path` if the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file for writing, so that it replaces any old one only when it is complete."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            with path.open("wb") as file:
                yield file
            return
        with drafting(path) as draft, draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        # It should name the user's file, and not the draft.
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def save(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def free_name(folder: Path, extension: str) -> Path:
    """Return the first path like `minefield-001.png` that does not exist in the folder."""
    names = (folder / f"minefield-{number:03}{extension}" for number in count(1))
    return next(path for path in names if not path.exists())


def shipped(name: str) -> Path:
    """Find one of our data files: inside the package in a wheel, or beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).exists() else package.parent / name
