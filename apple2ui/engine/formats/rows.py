"""Turning lines into a rectangle of squares."""

from apple2ui.engine.formats.lines import Lines, split_note, squeezed, too_large
from apple2ui.engine.formats.notation import LARGEST_SIDE
from apple2ui.engine.formats.titles import without_titles
from apple2ui.errors import InputError
from apple2ui.text import counted


def read_rows(lines: Lines, symbols: str, legend: str) -> Lines:
    """A rectangle of the symbols, less any titles, notes and spacing between squares."""
    return rectangle(unspaced(bare_rows(lines, symbols)), symbols, legend)


def bare_rows(lines: Lines, symbols: str) -> Lines:
    """Less titles and notes, but with their spaces."""
    return [(n, _without_note(n, line, symbols)) for n, line in without_titles(lines, symbols)]


def unspaced(lines: Lines) -> Lines:
    return [(number, row) for number, line in lines if (row := squeezed(line))]


def rectangle(rows: Lines, symbols: str, legend: str) -> Lines:
    """The same rows, once they are known to be of one length and to hold only the symbols."""
    if not rows:
        raise InputError(f"there are no rows; write a row a line, with {legend}")
    first_line, width = rows[0][0], len(rows[0][1])
    for number, row in rows:
        if len(row) > LARGEST_SIDE or len(rows) > LARGEST_SIDE:
            raise too_large(f"is {len(row)}x{len(rows)}")
        if strays := row.lstrip(symbols):
            raise InputError(f"line {number}: {strays[0]!r} is not a square; use {legend}")
        if len(row) != width:
            raise InputError(
                f"line {number} has {counted(len(row), 'square')}, but line {first_line} has "
                f"{width}; every row must be the same length"
            )
    return rows


def _without_note(number: int, line: str, symbols: str) -> str:
    head, note = split_note(line)
    is_spaced = len(head.strip()) == 1 or len(head.strip()) > len(squeezed(head))
    if note.startswith("#") and "#" in symbols and is_spaced:
        raise InputError(f"line {number}: # may be a mark or begin a note; put // before the note")
    return head.rstrip() if note else line
