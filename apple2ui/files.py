"""Reading the user's files within a limit, and writing them whole or not at all."""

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
    """Every complaint about the file begins with its name. `-` is standard input."""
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
    """Where to write a file that takes the place of any old one only when it is complete."""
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
    """Such a file, open for writing."""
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
    names = (folder / f"minefield-{number:03}{extension}" for number in count(1))
    return next(path for path in names if not path.exists())


def shipped(name: str) -> Path:
    """A file of our own, which a wheel carries inside the package and a checkout has alongside."""
    package = Path(__file__).parent
    return package / name if (package / name).exists() else package.parent / name
