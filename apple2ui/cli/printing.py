"""The commands print their warnings and plain tables through this module."""

import sys
from collections.abc import Sequence

from apple2ui.text import printable

_WIDEST_CELL = 32


def warn(message: str) -> None:
    print(f"minefield: {printable(message)}", file=sys.stderr)


def print_table(
    headings: Sequence[str], rows: Sequence[Sequence[object]], numbers_from: int
) -> None:
    """Print a table, with the columns from the index `numbers_from` on aligned to the right."""
    cells = [list(headings), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if index < numbers_from else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print("  ".join(padded).rstrip())


def print_no_games(player: str | None) -> None:
    print(
        f"{_cell(player)} has finished no games." if player else "No games have been finished yet."
    )


def _cell(value: object) -> str:
    """Format a value for a table, cutting it short if it is too wide."""
    if value is None:
        return "-"
    text = f"{value:.2f}" if isinstance(value, float) else printable(str(value)[: _WIDEST_CELL + 1])
    return text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 3] + "..."
