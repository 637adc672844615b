"""The lines of a field in text: their limits, and the squares and the note that each holds."""

import re
from itertools import islice

from apple2ui.engine.formats.notation import LARGEST_SIDE
from apple2ui.errors import InputError

MOST_LINES = 1000
WORD = re.compile(r"[^\W\d_]{3}")
_LONGEST_LINE = 2000
_SPACING = re.compile(r"[\s,;\u200b]+")
_FENCE = re.compile(r"\s*(```|~~~)[`~]*[a-zA-Z]*\s*")
# A note needs words, or a sign that no slip looks like. `XoX` is squares with a slip, not a word.
_NOTE = re.compile(
    r"(?<=[\s,;])(?:#+|--|[-(\[\u2013\u2014]) ?(?=[^\W\d_]{2}|[^\W\d_] [^\W\d_])|//|<-|\u2190"
    r"|(?<=[\s,;])(?![sxmhf]*+[^\W\d_]?[sxmhf]*+(?![^\W\d_]))(?=[^\W\d_]{3})",
    re.IGNORECASE,
)
_LONGEST_SEARCH_FOR_A_NOTE = 6 * LARGEST_SIDE

Lines = list[tuple[int, str]]
"""Each with its number in the file, for error messages."""


def numbered(text: str) -> Lines:
    """The lines that are not blank."""
    return [(number, line) for number, line in kept_lines(text) if line.strip()]


def kept_lines(text: str, most: int = MOST_LINES) -> Lines:
    """All but empty lines and markdown fences. Spaces or tabs alone may be a row of squares."""
    lines = text.splitlines()
    kept = list(islice(((n, line) for n, line in enumerate(lines, 1) if line), 2 * most + 1))
    if len(kept) > 2 * most or sum(not line.isspace() for _, line in kept) > most:
        raise too_large(f"has {len(lines)} lines")
    for number, line in kept:
        if len(line) > _LONGEST_LINE:
            raise too_large(f"has {len(line)} characters in line {number}")
    # Word processors turn three full stops into one character.
    return [(n, line.replace("\u2026", "...")) for n, line in kept if not _FENCE.fullmatch(line)]


def too_large(how: str) -> InputError:
    return InputError(f"too large: the board {how}; the limit is {LARGEST_SIDE}x{LARGEST_SIDE}")


def squeezed(line: str) -> str:
    """In capitals, with nothing between the squares."""
    return _SPACING.sub("", line).upper()


def split_note(line: str) -> tuple[str, str]:
    """What may be squares, and the words after them."""
    indent = len(line) - len(line.lstrip())
    note = _NOTE.search(line, indent + 1, _LONGEST_SEARCH_FOR_A_NOTE)
    if note and squeezed(line[: note.start()]):
        return line[: note.start()], line[note.start() :]
    return line, ""


def squares_in(line: str, symbols: str) -> str:
    """The squares of a line that is plainly a row, and nothing for any other line."""
    row = squeezed(split_note(line)[0]).replace('"', "")
    return "" if row.strip(symbols) else row
