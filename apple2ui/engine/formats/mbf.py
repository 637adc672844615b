"""Reads and writes MBF, a binary board: width, height, number of mines, then x and y for each."""

import struct

from apple2ui.engine.formats.binary import layout_of
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import Layout

_HEADER = struct.Struct(">BBH")
_BYTE_ORDER_MARK = 0xFE
_FEWEST_LIKE_TEXT = ord("\t") * 256  # any smaller count begins with a byte that text never has


def is_mbf(data: bytes) -> bool:
    """Tell whether the file is as long as its header says, and could not be text of that length."""
    if len(data) < _HEADER.size:
        return False
    width, height, count = _HEADER.unpack_from(data)
    if not 0 < min(width, height) <= max(width, height) < _BYTE_ORDER_MARK:
        return False
    if len(data) != _HEADER.size + 2 * count:
        return False
    places = data[_HEADER.size :]
    return bool(count < _FEWEST_LIKE_TEXT or len(set(struct.iter_unpack("BB", places))) == count)


def write_mbf(layout: Layout) -> bytes:
    grid = layout.grid
    header = _HEADER.pack(grid.width, grid.height, layout.mines.bit_count())
    return header + b"".join(map(bytes, grid.members(layout.mines)))


def is_truncated_mbf(data: bytes) -> bool:
    """Tell whether the data makes sense as the start of an MBF file, but stops short."""
    if len(data) < _HEADER.size:
        return False
    width, height, count = _HEADER.unpack_from(data)
    places = data[_HEADER.size :]
    return (
        len(places) < 2 * count < 2 * width * height
        and all(x < width for x in places[::2])
        and all(y < height for y in places[1::2])
    )


def read_mbf(data: bytes) -> Layout:
    width, height, _ = _HEADER.unpack_from(data)
    places = struct.iter_unpack("BB", data[_HEADER.size :])
    return layout_of(width, height, (Square(*place) for place in places))
