"""A field saved from a spreadsheet as CSV or TSV, where an empty cell is a square."""

from itertools import pairwise

from apple2ui.engine.formats.lines import WORD, Lines, split_note
from apple2ui.errors import InputError

EMPTY_CELL = " "
_DELIMITERS = ",;\t"

_Cells = list[tuple[int, list[str]]]


def unquoted(lines: Lines) -> Lines:
    """A spreadsheet may put any cell in quotes."""
    return [(n, line.replace('"', "") if line.count('"') % 2 == 0 else line) for n, line in lines]


def sheet_rows(lines: Lines, symbols: str) -> Lines | None:
    """A character for each cell, or None unless this is a sheet with empty squares."""
    for delimiter in _DELIMITERS:
        heads = [(number, _cells(split_note(line)[0], delimiter)) for number, line in lines]
        rows = [(n, cells) for n, cells in heads if len(cells) > 1 and _are_squares(cells, symbols)]
        if _has_empty_squares(rows):
            filled = [(n, line) for n, line in lines if delimiter in line or line.strip()]
            return _drawn([(n, _cells(line, delimiter)) for n, line in filled], symbols)
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip().upper() for cell in line.split(delimiter)]


def _are_squares(cells: list[str], symbols: str) -> bool:
    return all(len(cell) <= 1 and cell in symbols for cell in cells)


def _has_empty_squares(rows: _Cells) -> bool:
    """Where safe squares are written out, empty cells all round the field are only a margin."""
    filled = [[at for at, cell in enumerate(cells) if cell] for _, cells in rows]
    if not any(filled):
        return False
    if not any("." in cells or "0" in cells for _, cells in rows):
        return any("" in cells for _, cells in rows)
    used = [index for index, columns in enumerate(filled) if columns]
    block = list(range(filled[used[0]][0], filled[used[0]][-1] + 1))
    return any(columns != block for columns in filled[used[0] : used[-1] + 1])


def _drawn(rows: _Cells, symbols: str) -> Lines:
    titles = next((at for at, (_, cells) in enumerate(rows) if not _is_title(cells)), 0)
    rows = rows[titles:]
    if titles and not any(rows[0][1]):
        raise InputError(
            f"line {rows[0][0]} may be a row of empty squares or a gap under the title; "
            "remove the title"
        )
    for number, cells in rows:
        for cell in cells:
            if not _are_squares([cell], symbols):
                raise InputError(
                    f"line {number}: the cell {cell[:20]!r} is not a square; "
                    "a sheet with empty cells must hold the field alone"
                )
    for (above, _), (below, _) in pairwise(rows):
        if below > above + 1:
            raise InputError(
                f"line {above + 1} is blank, but may be a row of empty cells; remove it or fill it"
            )
    return [(number, "".join(cell or EMPTY_CELL for cell in cells)) for number, cells in rows]


def _is_title(cells: list[str]) -> bool:
    return bool(WORD.search(cells[0])) and all(len(cell) != 1 for cell in cells)
