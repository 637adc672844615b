"""Helps to lay out the text page, and draws large letters and pictures in inverse blocks."""

from collections.abc import Sequence
from itertools import cycle

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import PLAIN, Color, ink
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Key
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.text import to_ascii

QUIET = ink(Color.GREY)
BRIGHT = ink(Color.YELLOW)

_BLOCK = "@"
_ART = """
A   D   E   F   I   L   M     N    P   R   S   T   U   W
.@. @@. @@@ @@@ @@@ @.. @...@ @..@ @@@ @@. @@@ @@@ @.@ @...@
@.@ @.@ @.. @.. .@. @.. @@.@@ @@.@ @.@ @.@ @.. .@. @.@ @...@
@@@ @.@ @@. @@. .@. @.. @.@.@ @.@@ @@@ @@. @@@ .@. @.@ @.@.@
@.@ @.@ @.. @.. .@. @.. @...@ @..@ @.. @.@ ..@ .@. @.@ @@.@@
@.@ @@. @@@ @.. @@@ @@@ @...@ @..@ @.. @.@ @@@ .@. @@@ @...@
"""
_LETTERS = {name: rows for name, *rows in zip(*map(str.split, _ART.split("\n")[1:-1]), strict=True)}
_LETTERS[" "] = [""] * 5  # which widens the gap between two letters


def draw_bar(page: Page, row: int, text: str, color: int = PLAIN) -> None:
    page.write(0, row, text.center(COLUMNS), Style.INVERSE, color)


def draw_lines(page: Page, top: int, text: str, color: int = PLAIN) -> None:
    """Draw a block of lines, centred as a whole."""
    lines = text.strip("\n").split("\n")
    left = (COLUMNS - max(map(len, lines))) // 2
    for row, line in enumerate(lines, top):
        page.write(left, row, line, color=color)


def fitted(name: str, width: int) -> str:
    """Convert a name to ASCII, and cut it to `width` characters with `..` if it is longer."""
    text = to_ascii(name[: 4 * width]).strip() or "?"
    return text if len(text) <= width else text[: width - 2] + ".."


def up_and_down(machine: Machine) -> str:
    """The keys that move up and down on this model."""
    return "A/Z" if Key.UP in machine.hardware.missing_keys else "UP/DOWN OR A/Z"


def draw_banner(page: Page, top: int, word: str, stripes: Sequence[Color] = (Color.WHITE,)) -> None:
    """Draw a word in block letters, five rows high and centred."""
    rows = [".".join(parts) for parts in zip(*(_LETTERS[letter] for letter in word), strict=True)]
    draw_blocks(page, top, rows, stripes)


def draw_blocks(
    page: Page, top: int, rows: Sequence[str], stripes: Sequence[Color] = (Color.WHITE,)
) -> None:
    """Draw centred art in which each `@` is a block. The rows take the `stripes` in turn."""
    left = (COLUMNS - max(map(len, rows))) // 2
    for row, (line, color) in enumerate(zip(rows, cycle(stripes)), top):
        for column, symbol in enumerate(line, left):
            if symbol == _BLOCK:
                page.write(column, row, " ", Style.INVERSE, ink(color))
