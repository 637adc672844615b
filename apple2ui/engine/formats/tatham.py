"""The game IDs of Simon Tatham's Mines: `WxH:x,y,m<hex>`, masked so as to spoil nothing."""

import re
from dataclasses import replace
from hashlib import sha1
from urllib.parse import unquote

from apple2ui.engine.formats import bitmap
from apple2ui.engine.formats.lines import too_large
from apple2ui.engine.formats.notation import LARGEST_SIDE
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError

# By itself on a line, or at the end of a sentence or of a link to his web version.
_ID = re.compile(
    r"(?<![0-9])([0-9]{1,9})x([0-9]{1,9})(?:n[0-9]{1,9})?a?"
    r"(?::(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu])([0-9a-f]+)(?![0-9a-z])|(#[0-9]|:r[0-9])|:[0-9]+,)",
    re.IGNORECASE,
)
_MOST_IDS = 1000
_DIGEST_BYTES = 20


def has_id(text: str) -> bool:
    return bool(_ID.search(unquote(text)))


def read_ids(text: str) -> list[Layout]:
    layouts: list[Layout] = []
    for found in _ID.finditer(unquote(text)):
        if len(layouts) == _MOST_IDS:
            raise InputError(f"too many game IDs; the limit is {_MOST_IDS}")
        layouts.append(_read(found))
    return layouts


def write_id(layout: Layout) -> str:
    grid = layout.grid
    area = grid.width * grid.height
    first, second = _halves(bitmap.pack(layout))
    first = _mixed(first, second)
    second = _trimmed(_mixed(second, first), area)
    start = "{},{},".format(*layout.start) if layout.start else ""
    return f"{grid.width}x{grid.height}:{start}m{(first + second).hex()[: _digits(area)]}"


def _read(found: re.Match[str]) -> Layout:
    width, height = int(found[1]), int(found[2])
    _, _, column, row, masking, digits, unlaid = found.groups()
    area = width * height
    if unlaid:
        raise InputError(
            "this Tatham ID holds a seed, and no mines; make a move, then copy its game ID"
        )
    if max(width, height) > LARGEST_SIDE:
        raise too_large(f"is {width}x{height}")
    if not digits or len(digits) != _digits(area):
        raise InputError(
            f"a Tatham ID for {width}x{height} ends in m or u and {_digits(area)} hex digits; "
            "this one may be truncated"
        )
    packed = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if masking.lower() == "m":
        first, second = _halves(packed)
        second = _trimmed(_mixed(second, first), area)
        packed = _mixed(first, second) + second
    layout = bitmap.unpack(packed, width, height)
    start = None if column is None else Square(int(column), int(row))
    if start and not layout.grid.only(start) & layout.safe:
        fault = "a mine" if start in layout.grid else "off the board"
        raise InputError(f"this Tatham ID starts at {start}, which is {fault}; it may be mistyped")
    return replace(layout, start=start)


def _digits(area: int) -> int:
    return (area + 3) // 4


def _halves(packed: bytes) -> tuple[bytes, bytes]:
    return packed[: len(packed) // 2], packed[len(packed) // 2 :]


def _mixed(part: bytes, key: bytes) -> bytes:
    """The part, XORed with a stream that is made from the key."""
    blocks = range(len(part) // _DIGEST_BYTES + 1)
    stream = b"".join(sha1(key + b"%d" % n, usedforsecurity=False).digest() for n in blocks)
    return bytes(plain ^ mask for plain, mask in zip(part, stream, strict=False))


def _trimmed(tail: bytes, area: int) -> bytes:
    """With the bits past the last square cleared."""
    return tail[:-1] + bytes([tail[-1] & 0xFF << -area % 8])
