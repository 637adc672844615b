"""Reading the user's files, and telling the user what went wrong."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from apple2ui.errors import InputError
from apple2ui.text import printable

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


def warn(message: str) -> None:
    print(f"minefield: {printable(message)}", file=sys.stderr)
