"""MBF, a binary board: width, height, the number of mines, then x and y for each."""

import struct

from apple2ui.engine.formats import notation
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError
from apple2ui.text import counted

_HEADER = struct.Struct(">BBH")


def has_mbf_length(data: bytes) -> bool:
    """Whether the file is exactly as long as an MBF header at its start would say."""
    if len(data) < _HEADER.size:
        return False
    width, height, count = _HEADER.unpack_from(data)
    return bool(width and height) and len(data) == _HEADER.size + 2 * count


def write_mbf(layout: Layout) -> bytes:
    grid = layout.grid
    header = _HEADER.pack(grid.width, grid.height, layout.mines.bit_count())
    return header + b"".join(map(bytes, grid.members(layout.mines)))


def read_mbf(data: bytes) -> Layout:
    if len(data) < _HEADER.size:
        raise InputError("a binary file too short for an MBF header; it may be truncated")
    width, height, count = _HEADER.unpack_from(data)
    size = _HEADER.size + 2 * count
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
    for number, place in enumerate(struct.iter_unpack("BB", data[_HEADER.size :]), 1):
        square = Square(*place)
        if not grid.only(square) & ~mines:
            fault = "is listed twice" if square in grid else f"is off the {width}x{height} board"
            raise InputError(f"MBF mine {number}, at {square}, {fault}")
        mines |= grid.only(square)
    return notation.playable(Layout(grid, mines))
