"""Helps the binary formats to read a file that may stop short, and to read and write mines."""

import struct
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from apple2ui.engine.formats.notation import LARGEST_SIDE, playable, too_large
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError


class StrictBytes(BytesIO):
    """Raises `EOFError` at a short read, where a parser might loop for ever or take noughts."""

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        if len(data) < (size or 0):
            raise EOFError
        return data

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.read(struct.calcsize(layout)))

    def number(self, size: int) -> int:
        return int.from_bytes(self.read(size))

    def string(self) -> bytes:
        """Read up to the next zero byte, and drop that byte."""
        return b"".join(iter(lambda: self.read(1), b"\0"))


def layout_of(width: int, height: int, mines: Iterable[Square]) -> Layout:
    """Make the layout with mines on those squares, or refuse one that makes no sense."""
    if max(width, height) > LARGEST_SIDE:
        raise too_large(f"is {width}x{height}")
    if not width or not height:
        raise InputError(f"the board is {width}x{height}, and so has no squares")
    grid, laid = Grid(width, height), 0
    for number, square in enumerate(mines, 1):
        if not grid.only(square) & ~laid:
            fault = "is listed twice" if square in grid else f"is off the {width}x{height} board"
            raise InputError(f"mine {number}, at {square}, {fault}")
        laid |= grid.only(square)
    return playable(Layout(grid, laid))


def bitmap_size(width: int, height: int) -> int:
    return (width * height + 7) // 8


def write_bitmap(layout: Layout) -> bytes:
    """Pack the mines as one bit a square: by rows, top bit first, and padded to a byte."""
    grid = layout.grid
    packed = bytearray(bitmap_size(grid.width, grid.height))
    for column, row in grid.members(layout.mines):
        byte, bit = divmod(row * grid.width + column, 8)
        packed[byte] |= 0x80 >> bit
    return bytes(packed)


def read_bitmap(packed: bytes, width: int, height: int) -> Layout:
    mines = (
        Square(place % width, place // width)
        for place in range(width * height)
        if packed[place // 8] & (0x80 >> (place % 8))
    )
    return layout_of(width, height, mines)
