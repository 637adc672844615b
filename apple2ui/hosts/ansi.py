"""Paints frames with ANSI escape codes, sending only the cells that changed."""

from collections.abc import Callable

from apple2ui.machine.page import COLUMNS, ROWS, Frame

Rendition = Callable[[bool, int], str]
"""Turns whether a cell is inverse, and its colours, into the parameters of an ANSI SGR code."""

NORMAL = "\x1b[0m"
CLEAR = f"{NORMAL}\x1b[2J\x1b[H"
_BLANK = (" ", "0")


def move_to(column: int, row: int) -> str:
    return f"\x1b[{row + 1};{column + 1}H"


class Painter:
    """Keeps a terminal up to date. It starts by clearing it, so a new one redraws everything."""

    def __init__(self, left: int, top: int) -> None:
        self.left = left
        self.top = top
        self._cells: list[tuple[str, str]] | None = None

    def paint(self, frame: Frame, rendition: Rendition) -> str:
        """Return the output that changes the last frame into this one, and remember this one."""
        cells = [(char, rendition(inverse, color)) for char, inverse, color in frame.cells()]
        output = [CLEAR] if self._cells is None else []
        before = self._cells or [_BLANK] * (COLUMNS * ROWS)
        self._cells = cells
        cursor, pen = -1, "0"
        for place, (cell, old) in enumerate(zip(cells, before, strict=True)):
            if cell == old:
                continue
            row, column = divmod(place, COLUMNS)
            if cursor <= row * COLUMNS:
                output.append(move_to(self.left + column, self.top + row))
            elif cursor != place:
                output.append(f"\x1b[{place - cursor}C")
            char, wanted = cell
            output.append(char if wanted == pen else f"\x1b[{wanted}m{char}")
            cursor, pen = place + 1, wanted
        return "".join(output) + ("" if pen == "0" else NORMAL)
