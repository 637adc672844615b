"""MBF, a binary board: width, height, the number of mines, then x and y for each."""

import struct

from apple2ui.engine.formats.tape import layout_of
from apple2ui.engine.grid import Square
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


def is_truncated_mbf(data: bytes) -> bool:
    """Whether all that there is makes sense as the start of one."""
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
    width, height, count = _HEADER.unpack_from(data)
    if not has_mbf_length(data):
        raise InputError(
            f"a binary file, and truncated if it is MBF: {counted(count, 'mine')} would make it "
            f"{_HEADER.size + 2 * count} bytes, not {len(data)}"
        )
    places = struct.iter_unpack("BB", data[_HEADER.size :])
    return layout_of(width, height, (Square(*place) for place in places))
