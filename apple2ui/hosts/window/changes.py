"""Finds what has changed between two pictures, so that software OpenGL need draw only that."""

from typing import NamedTuple

_BAND = 16  # lines


class Patch(NamedTuple):
    """A part of the picture, as shares of its width and height from the top left."""

    left: float
    top: float
    right: float
    bottom: float


def changed_patches(old: bytes, new: bytes, width: int) -> list[Patch]:
    """One for each band of lines that differs. Both pictures have a byte a dot."""
    height, patches = len(new) // width, []
    for top in range(0, height, _BAND):
        bottom = min(top + _BAND, height)
        if old[top * width : bottom * width] == new[top * width : bottom * width]:
            continue
        differences = 0
        for start in range(top * width, bottom * width, width):
            line = slice(start, start + width)
            differences |= int.from_bytes(old[line]) ^ int.from_bytes(new[line])
        columns = differences.to_bytes(width)
        left, right = width - len(columns.lstrip(b"\0")), len(columns.rstrip(b"\0"))
        patches.append(Patch(left / width, top / height, right / width, bottom / height))
    return patches
