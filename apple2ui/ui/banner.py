"""Large letters and pictures made of inverse blocks, as text-mode programs drew them."""

from collections.abc import Sequence
from itertools import cycle

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import COLUMNS, Page

_BLOCK = "@"
_ART = """
A   C   D   E   F   G   H   I   L   M     N    O   P   R   S   T   U   Y
.@. @@@ @@. @@@ @@@ @@@ @.@ @@@ @.. @...@ @..@ @@@ @@@ @@. @@@ @@@ @.@ @.@
@.@ @.. @.@ @.. @.. @.. @.@ .@. @.. @@.@@ @@.@ @.@ @.@ @.@ @.. .@. @.@ @.@
@@@ @.. @.@ @@. @@. @.@ @@@ .@. @.. @.@.@ @.@@ @.@ @@@ @@. @@@ .@. @.@ @@@
@.@ @.. @.@ @.. @.. @.@ @.@ .@. @.. @...@ @..@ @.@ @.. @.@ ..@ .@. @.@ .@.
@.@ @@@ @@. @@@ @.. @@@ @.@ @@@ @@@ @...@ @..@ @@@ @.. @.@ @@@ .@. @@@ .@.
"""
_LETTERS = {name: rows for name, *rows in zip(*map(str.split, _ART.split("\n")[1:-1]), strict=True)}


def draw_banner(page: Page, top: int, word: str, stripes: Sequence[Color] = (Color.WHITE,)) -> None:
    """Five rows high, and centred."""
    rows = [".".join(parts) for parts in zip(*(_LETTERS[letter] for letter in word), strict=True)]
    draw_blocks(page, top, rows, stripes)


def draw_blocks(
    page: Page, top: int, rows: Sequence[str], stripes: Sequence[Color] = (Color.WHITE,)
) -> None:
    left = (COLUMNS - max(map(len, rows))) // 2
    for row, (line, color) in enumerate(zip(rows, cycle(stripes)), top):
        for column, symbol in enumerate(line, left):
            if symbol == _BLOCK:
                page.write(column, row, " ", Style.INVERSE, ink(color))
