"""RAWVF, the community's replay format in plain text."""

import re

from apple2ui.engine.formats import notation
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError
from apple2ui.text import counted

_BOARD = re.compile(r"^[ \t]*board[ \t]*:[ \t]*$", re.IGNORECASE | re.MULTILINE)
_KEY = re.compile(r"^[ \t]*(width|height|mines)[ \t]*:(.*)$", re.IGNORECASE | re.MULTILINE)
_NEXT_SECTION = re.compile(r"^[ \t]*[a-z][a-z ]*:", re.IGNORECASE | re.MULTILINE)


def is_rawvf(text: str) -> bool:
    """Either sign alone could be a title line above a board in our own notation."""
    keys = {key.lower() for key, _ in _KEY.findall(text)}
    has_board = bool(_BOARD.search(text))
    return "rawvf_version" in text[:200].lower() or len(keys) + 2 * has_board >= 3


def read_rawvf(text: str) -> Layout:
    board = _BOARD.search(text)
    if not board:
        raise InputError("this RAWVF replay has no 'Board:' line; it may be truncated")
    values = {key.lower(): value.strip() for key, value in _KEY.findall(text)}
    for key in ("width", "height", "mines"):
        if not re.fullmatch(r"[0-9]{1,9}", values.get(key, "")):
            raise InputError(f"this RAWVF replay needs a '{key.title()}:' line with a whole number")
    width, height, count = (int(values[key]) for key in ("width", "height", "mines"))

    following = _NEXT_SECTION.search(text, board.end())
    section = text[board.end() : following.start() if following else len(text)]
    lines_before = text.count("\n", 0, board.end())
    lines = [(number + lines_before, line) for number, line in notation.numbered(section)]
    rows = [row for _, row in notation.read_rows(lines, "*0", "* for a mine and 0 for safe")]
    if (len(rows[0]), len(rows)) != (width, height):
        raise InputError(
            f"this RAWVF replay says {width}x{height}, but its board is "
            f"{len(rows[0])}x{len(rows)}; it may be truncated"
        )
    layout = notation.layout_from([row.replace("0", ".") for row in rows])
    if (found := layout.mines.bit_count()) != count:
        raise InputError(f"this RAWVF replay says {counted(count, 'mine')}, but shows {found}")
    return notation.playable(layout)
