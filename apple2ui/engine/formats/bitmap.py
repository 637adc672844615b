"""Mines as one bit a square: by rows, top bit first, and padded to a byte."""

from apple2ui.engine.formats.tape import layout_of
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import Layout


def size_in_bytes(width: int, height: int) -> int:
    return (width * height + 7) // 8


def pack(layout: Layout) -> bytes:
    grid = layout.grid
    packed = bytearray(size_in_bytes(grid.width, grid.height))
    for column, row in grid.members(layout.mines):
        byte, bit = divmod(row * grid.width + column, 8)
        packed[byte] |= 0x80 >> bit
    return bytes(packed)


def unpack(packed: bytes, width: int, height: int) -> Layout:
    mines = (
        Square(place % width, place // width)
        for place in range(width * height)
        if packed[place // 8] & 0x80 >> place % 8
    )
    return layout_of(width, height, mines)
