"""Reads and writes the game IDs of Simon Tatham's Mines: `WxH:x,y,m<hex>`.

The `m` means that the mines are masked: scrambled, so that seeing the ID spoils nothing.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha1
from math import prod
from urllib.parse import unquote

from apple2ui.engine.formats.binary import read_bitmap, write_bitmap
from apple2ui.engine.formats.notation import LARGEST_SIDE, too_large
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError

# With no height the field is square. The settings, such as n10 or X4Y4, only guide his generator.
_ID = re.compile(
    r"(?<![0-9a-z])(?P<width>[0-9]{1,9}+)(?:x(?P<height>[0-9]{1,9}+)(?!y))?[0-9a-z%]{0,40}+"
    r":(?:(?P<x>[0-9]{1,9}),(?P<y>[0-9]{1,9}),)?(?P<masking>[mu])?(?P<digits>[0-9a-z]*)",
    re.IGNORECASE,
)
_SEED = re.compile(r"(.{0,500}\W)?[0-9]{1,9}(x[0-9]+n|n|x(?=[0-9]+:))[0-9a-zXY]{1,40}(#|:r)[0-9].*")
_SAVED_GAME = "SAVEFILE:41:Simon"
_LONGEST_PREAMBLE = 100_000
_MOST_IDS = 1000
_DIGEST_BYTES = 20


def is_tatham(text: str) -> bool:
    """Tell whether the text is a saved game, or has an ID: alone, or in a sentence or a link."""
    start = unquote(text[:_LONGEST_PREAMBLE]).strip()
    return start.startswith(_SAVED_GAME) or bool(_SEED.fullmatch(start)) or any(_ids_in(start))


def read_ids(text: str) -> Iterator[Layout]:
    text = _id_of_saved_game(text) if text.lstrip().startswith(_SAVED_GAME) else unquote(text)
    count = 0
    for count, found in enumerate(_ids_in(text), 1):
        if count > _MOST_IDS:
            raise InputError(f"too many game IDs; the limit is {_MOST_IDS}")
        yield _read(found)
    if not count:
        raise InputError("this Tatham game holds a seed, and no mines; make a move, then copy it")


def read_broken_id(text: str) -> Layout:
    """Read the ID that a text begins with, even if it has been broken across lines."""
    code = ""
    for piece in text.split():
        code += piece
        found = _ID.match(code.lstrip("<([\"'"))
        if found and found["masking"] and len(found["digits"]) >= _digits(prod(_size(found))):
            return _read(found)
    raise InputError("this Tatham ID is truncated")


def write_id(layout: Layout) -> str:
    grid = layout.grid
    area = grid.width * grid.height
    first, second = _halves(write_bitmap(layout))
    first = _mixed(first, second)
    second = _trimmed(_mixed(second, first), area)
    start = "{},{},".format(*layout.start) if layout.start else ""
    return f"{grid.width}x{grid.height}:{start}m{(first + second).hex()[: _digits(area)]}"


def _ids_in(text: str) -> Iterator[re.Match[str]]:
    """Yield the matches that can only be IDs, unlike a title's 9x9:10 or a position's row."""
    for found in _ID.finditer(text):
        width, height = _size(found)
        is_whole = len(found["digits"]) == _digits(width * height)
        signs = sum(map(bool, (found["height"], found["x"], found["masking"], is_whole)))
        is_marked = found["x"] or found["masking"] or found["digits"][:1].isalpha()
        is_hex = re.fullmatch("[0-9a-fA-F]+", found["digits"])
        if signs >= 2 and is_marked and (is_hex or signs > 2):
            yield found


def _id_of_saved_game(text: str) -> str:
    """Take the ID from a saved game, whose lines are `KEY     :length:value`. Ignore its moves."""
    values = dict(re.findall(r"\b([A-Z]{1,8})\s{0,8}:[0-9]+:(\S*)", text))
    if values.get("GAME") != "Mines":
        raise InputError("this saved game is of another of Tatham's puzzles, and not of Mines")
    if not values.keys() >= {"CPARAMS", "DESC"}:
        raise InputError("this saved game of Tatham's is truncated")
    return f"{values['CPARAMS']}:{values['DESC']}"


def _size(found: re.Match[str]) -> tuple[int, int]:
    return int(found["width"]), int(found["height"] or found["width"])


def _read(found: re.Match[str]) -> Layout:
    (width, height), digits = _size(found), found["digits"]
    area = width * height
    if max(width, height) > LARGEST_SIDE:
        raise too_large(f"is {width}x{height}")
    if len(digits) != _digits(area) or not re.fullmatch("[0-9a-fA-F]+", digits):
        raise InputError(
            f"a Tatham ID for {width}x{height} ends in {_digits(area)} hex digits; "
            "this one may be truncated"
        )
    packed = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if found["masking"] in ("m", "M"):
        first, second = _halves(packed)
        second = _trimmed(_mixed(second, first), area)
        packed = _mixed(first, second) + second
    layout = read_bitmap(packed, width, height)
    start = Square(int(found["x"]), int(found["y"])) if found["x"] else None
    if start and not layout.grid.only(start) & layout.safe:
        fault = "a mine" if start in layout.grid else "off the board"
        raise InputError(f"this Tatham ID starts at {start}, which is {fault}; it may be mistyped")
    return replace(layout, start=start)


def _digits(area: int) -> int:
    """Count the hex digits that hold one bit for each square."""
    return (area + 3) // 4


def _halves(packed: bytes) -> tuple[bytes, bytes]:
    return packed[: len(packed) // 2], packed[len(packed) // 2 :]


def _mixed(part: bytes, key: bytes) -> bytes:
    """XOR the part with a stream that is made from the key."""
    blocks = range(len(part) // _DIGEST_BYTES + 1)
    stream = b"".join(sha1(key + b"%d" % n, usedforsecurity=False).digest() for n in blocks)
    return bytes(plain ^ mask for plain, mask in zip(part, stream, strict=False))


def _trimmed(tail: bytes, area: int) -> bytes:
    """Clear the bits that lie past the last square."""
    spare_bits = -area % 8
    return tail[:-1] + bytes([tail[-1] & (0xFF << spare_bits)])
