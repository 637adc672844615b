"""Tells the user of something that does not stop the command."""

import sys

from apple2ui.text import printable


def warn(message: str) -> None:
    print(f"minefield: {printable(message)}", file=sys.stderr)
