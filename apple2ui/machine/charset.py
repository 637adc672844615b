"""Converts between characters and screen codes, which are the bytes of the text page.

The Apple has two character sets. The primary set can flash. The IIe's alternate set has inverse
lower case instead, and MouseText, which is 32 shapes for drawing frames and arrows.
"""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple


class Style(Enum):
    """Says how a character is lit."""

    NORMAL = auto()
    INVERSE = auto()
    FLASH = auto()


class Charset(NamedTuple):
    """Says which characters the machine and its ROM can show at the moment."""

    lower_case: bool = False
    alternate: bool = False
    """MouseText and inverse lower case, in place of flashing."""


FLASHING = range(0x40, 0x80)
MOUSETEXT = range(0x40, 0x60)
BLOCK, CORNER = "\N{BLACK SQUARE}", "\N{BOTTOM LEFT CORNER}"
# What stands for each MouseText shape where only ASCII can be shown.
_MOUSETEXT_AS_ASCII = "@@^X**<=<.V^-<:<>V^-:>##[]!*=+]!"
_MOUSETEXT_SHAPES = {
    BLOCK: 0x4E,
    CORNER: 0x54,
    "\N{BOX DRAWINGS LIGHT HORIZONTAL}": 0x53,
    "\N{RIGHT ONE EIGHTH BLOCK}": 0x5A,
    "\N{LEFT ONE EIGHTH BLOCK}": 0x5F,
}
# The low six bits of any screen code choose one of these; the high two choose the style.
_CAPITALS = "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_ !\"#$%&'()*+,-./0123456789:;<=>?"
_LOWER_CASE = "`abcdefghijklmnopqrstuvwxyz{|}~#"
_HIGH_BITS = {Style.INVERSE: 0x00, Style.FLASH: 0x40, Style.NORMAL: 0x80}
_NORMAL_LOWER_CASE = 0xE0  # the first such code


def encode(text: str, style: Style, charset: Charset) -> bytes:
    """Turn text into screen codes. A missing character becomes a stand-in, a capital or a `?`."""
    return text.translate(_encoder(style, charset)).encode("latin-1")


@cache
def decode(code: int, charset: Charset) -> tuple[str, Style]:
    """The ASCII character that a screen code shows, and how."""
    capital, lower = _CAPITALS[code % len(_CAPITALS)], _LOWER_CASE[code % len(_LOWER_CASE)]
    if code < FLASHING.start:
        return capital, Style.INVERSE
    if code in FLASHING and not charset.alternate:
        return capital, Style.FLASH
    if code in MOUSETEXT:
        return _MOUSETEXT_AS_ASCII[code - MOUSETEXT.start], Style.NORMAL
    if code < _HIGH_BITS[Style.NORMAL]:
        return lower, Style.INVERSE
    is_lower_case = code >= _NORMAL_LOWER_CASE and charset.lower_case
    return (lower if is_lower_case else capital), Style.NORMAL


def steady(code: int, style: Style) -> int:
    """The inverse or the normal code of a flashing character."""
    return _HIGH_BITS[style] + code % len(_CAPITALS)


class _Encoder(dict[int, int]):
    """Serves `str.translate` as a table, which fills itself as characters are met."""

    def __init__(self, style: Style, charset: Charset) -> None:
        self._style = Style.INVERSE if charset.alternate and style is Style.FLASH else style
        self._charset = charset

    def __missing__(self, ordinal: int) -> int:
        self[ordinal] = self._code(chr(ordinal))
        return self[ordinal]

    def _code(self, char: str) -> int:
        style, charset = self._style, self._charset
        if shape := _MOUSETEXT_SHAPES.get(char):
            if charset.alternate:
                return shape
            char = _MOUSETEXT_AS_ASCII[shape - MOUSETEXT.start]
        if "`" <= char <= "~":
            if charset.lower_case and style is Style.NORMAL:
                return _HIGH_BITS[style] + ord(char)
            if charset.alternate:
                return ord(char)
            char = char.upper().translate(str.maketrans("`{|}~", "'(!)-"))
        char = char if char in _CAPITALS else "?"
        place = ord(char) if style is Style.NORMAL else _CAPITALS.index(char)
        return _HIGH_BITS[style] + place


_encoder = cache(_Encoder)
