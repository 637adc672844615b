"""The board files that people bring, told apart by content: our notation, MBF and RAWVF."""

import re
import struct

from apple2ui.engine import notation
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError
from apple2ui.text import counted, decode

_MBF_HEADER = struct.Struct(">BBH")  # width, height, mines
_RAWVF_BOARD = re.compile(r"^[ \t]*board[ \t]*:[ \t]*$", re.IGNORECASE | re.MULTILINE)
_RAWVF_KEY = re.compile(r"^[ \t]*(width|height|mines)[ \t]*:(.*)$", re.IGNORECASE | re.MULTILINE)
_RAWVF_NEXT_SECTION = re.compile(r"^[ \t]*[a-z][a-z ]*:", re.IGNORECASE | re.MULTILINE)


def read_layout(data: bytes) -> Layout:
    text = _text_of(data)
    if text is None:
        return _read_mbf(data)
    return _read_rawvf(text) if _is_rawvf(text) else notation.read_board(text)


def position_text(data: bytes) -> str | None:
    """The file's text, if it holds a position and not a board."""
    text = _text_of(data)
    return text if text and not _is_rawvf(text) and notation.is_position(text) else None


def write_mbf(layout: Layout) -> bytes:
    grid = layout.grid
    header = _MBF_HEADER.pack(grid.width, grid.height, layout.mines.bit_count())
    return header + b"".join(map(bytes, grid.members(layout.mines)))


def _text_of(data: bytes) -> str | None:
    """A small MBF file can be made wholly of bytes that pass for text, so its length decides."""
    if len(data) >= _MBF_HEADER.size:
        width, height, count = _MBF_HEADER.unpack_from(data)
        if width and height and len(data) == _MBF_HEADER.size + 2 * count:
            return None
    text = decode(data)
    return text and text.replace("\r\n", "\n").replace("\r", "\n")


def _read_mbf(data: bytes) -> Layout:
    if len(data) < _MBF_HEADER.size:
        raise InputError("a binary file too short for an MBF header; it may be truncated")
    width, height, count = _MBF_HEADER.unpack_from(data)
    size = _MBF_HEADER.size + 2 * count
    too_large = max(width, height) > notation.LARGEST_SIDE
    if not width or not height or count > width * height or (too_large and len(data) != size):
        raise InputError("a binary file that is not an MBF board; use text, MBF or RAWVF")
    if too_large:
        raise notation.too_large(f"is {width}x{height}")
    if len(data) != size:
        fault = "truncated" if len(data) < size else "too long"
        raise InputError(
            f"a binary file, and {fault} for MBF: {counted(count, 'mine')} would make it "
            f"{size} bytes, not {len(data)}"
        )
    grid, mines = Grid(width, height), 0
    for number, place in enumerate(struct.iter_unpack("BB", data[_MBF_HEADER.size :]), 1):
        square = Square(*place)
        if not grid.only(square) & ~mines:
            fault = "is listed twice" if square in grid else f"is off the {width}x{height} board"
            raise InputError(f"MBF mine {number}, at {square}, {fault}")
        mines |= grid.only(square)
    return notation.playable(Layout(grid, mines))


def _is_rawvf(text: str) -> bool:
    """Either sign alone could be a title line above a board in our own notation."""
    keys = {key.lower() for key, _ in _RAWVF_KEY.findall(text)}
    has_board = bool(_RAWVF_BOARD.search(text))
    return "rawvf_version" in text[:200].lower() or len(keys) + 2 * has_board >= 3


def _read_rawvf(text: str) -> Layout:
    board = _RAWVF_BOARD.search(text)
    if not board:
        raise InputError("this RAWVF replay has no 'Board:' line; it may be truncated")
    values = {key.lower(): value.strip() for key, value in _RAWVF_KEY.findall(text)}
    for key in ("width", "height", "mines"):
        if not re.fullmatch(r"[0-9]{1,9}", values.get(key, "")):
            raise InputError(f"this RAWVF replay needs a '{key.title()}:' line with a whole number")
    width, height, count = (int(values[key]) for key in ("width", "height", "mines"))

    following = _RAWVF_NEXT_SECTION.search(text, board.end())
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
