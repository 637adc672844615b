"""RAWVF, the community's replay format in plain text."""

import re
from collections.abc import Iterator

from apple2ui.engine.formats.lines import numbered
from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.formats.rows import read_rows
from apple2ui.engine.formats.tape import (
    SQUARE_PIXELS,
    Event,
    Kind,
    Label,
    Tape,
    centre_of,
    square_at,
)
from apple2ui.engine.formats.text_boards import playable
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError
from apple2ui.text import counted, printable

_BY_LINE = re.IGNORECASE | re.MULTILINE
_BOARD = re.compile(r"^[ \t]*board[ \t]*:[ \t]*$", _BY_LINE)
_SIZE_KEYS = ("width", "height", "mines")
_KEY = re.compile(
    r"^[ \t]*(width|height|mines|squaresize|marks|superclick|status)[ \t]*:(.*)$", _BY_LINE
)
# Another section, or the first event where there is no `Events:` line.
_AFTER_BOARD = re.compile(
    r"^[ \t]*(?:[a-z][a-z ]*+:|-?[0-9]++(?:[.,][0-9]|[ \t]++[a-z]))", _BY_LINE
)
_BUTTON_LINE = re.compile(r"^[ \t]*(-?[0-9.,]{1,20})[ \t]+([lrm][cr]|sc|cc|pf)\b(.*)$", _BY_LINE)
_PIXELS = re.compile(r"\( *(-?[0-9]{1,9})[ ,]+(-?[0-9]{1,9}) *\)")
_SECONDS = re.compile(r"-?[0-9]{1,9}([.,][0-9]+)?")


def is_rawvf(text: str) -> bool:
    """Either sign alone could be a title line above a board in our own notation."""
    has_board = bool(_BOARD.search(text))
    keys = _values(text).keys() & _SIZE_KEYS
    return "rawvf_version" in text[:200].lower() or len(keys) + 2 * has_board >= 3


def read_rawvf_board(text: str) -> Layout:
    board, values = _BOARD.search(text), _values(text)
    if not board:
        raise InputError("this RAWVF replay has no 'Board:' line; it may be truncated")
    width, height = _number(values, "width"), _number(values, "height")

    following = _AFTER_BOARD.search(text, board.end())
    section = text[board.end() : following.start() if following else len(text)]
    lines_before = text.count("\n", 0, board.end())
    lines = [(number + lines_before, line) for number, line in numbered(section)]
    rows = [row for _, row in read_rows(lines, "*0", "* for a mine and 0 for safe")]
    if (len(rows[0]), len(rows)) != (width, height):
        raise InputError(
            f"this RAWVF replay says {width}x{height}, but its board is "
            f"{len(rows[0])}x{len(rows)}; it may be truncated"
        )
    layout = layout_from([row.replace("0", ".") for row in rows])
    found = layout.mines.bit_count()
    if "mines" in values and (count := _number(values, "mines")) != found:
        raise InputError(f"this RAWVF replay says {counted(count, 'mine')}, but shows {found}")
    return playable(layout)


def read_rawvf(text: str) -> Tape:
    """The `Time:` line is passed over, since some programs count from one."""
    values = _values(text)
    square_pixels = _number(values, "squaresize") if "squaresize" in values else SQUARE_PIXELS
    return Tape(
        read_rawvf_board(text),
        list(_events(text, square_pixels)),
        says_won=values.get("status") == "won",
        queries=values.get("marks") == "on",
        left_chords=values.get("superclick") == "on",
    )


def write_rawvf(tape: Tape, label: Label) -> bytes:
    layout, grid = tape.layout, tape.layout.grid
    facts = {
        "RawVF_Version": "Rev5",
        "Program": label.software,
        "Player": printable(label.player),
        "Level": "custom",
        "Width": grid.width,
        "Height": grid.height,
        "Mines": layout.mines.bit_count(),
        "Marks": "off",
        "Mode": label.mode,
        "Time": f"{(tape.milliseconds or 0) / 1000:.3f}",
        "BBBV": layout.bbbv,
        **({"Status": "won"} if tape.says_won else {}),
    }
    lines = [
        *(f"{key}: {value}" for key, value in facts.items()),
        "Board:",
        *grid.picture([(grid.squares, "0"), (layout.mines, "*")]),
        "Events:",
        *map(_event_line, tape.events),
    ]
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def _values(text: str) -> dict[str, str]:
    return {key.lower(): value.strip().lower() for key, value in _KEY.findall(text)}


def _number(values: dict[str, str], key: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", values.get(key, "")):
        raise InputError(f"this RAWVF replay needs a '{key.title()}:' line with a whole number")
    return int(values[key])


def _events(text: str, square_pixels: int) -> Iterator[Event]:
    """Only the pixels are trusted: the column and row may be missing, or count from 0 or 1."""
    for line in _BUTTON_LINE.finditer(text):
        seconds, kind, rest = line.groups()
        pixels = _PIXELS.search(rest)
        if not pixels or not _SECONDS.fullmatch(seconds):
            number = text.count("\n", 0, line.end()) + 1
            raise InputError(f"line {number}: an event should be like '1.25 lc (8 24)'")
        square = square_at(int(pixels[1]), int(pixels[2]), square_pixels)
        yield Event(Kind(kind.lower()), square, round(float(seconds.replace(",", ".")) * 1000))


def _event_line(event: Event) -> str:
    kind, square, milliseconds = event
    # Few readers know `cc`, and in our chords the right button is always the second.
    kind = Kind.RIGHT_DOWN if kind is Kind.BOTH_DOWN else kind
    x, y = centre_of(square)
    return f"{milliseconds / 1000:.3f} {kind} {square.column + 1} {square.row + 1} ({x} {y})"
