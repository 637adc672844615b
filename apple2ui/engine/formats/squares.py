"""Turns a field's lines into a rectangle of symbols, however its squares were spaced or spelled.

A board shows its mines, and a position covers them. A screen is a position that was copied from one
of our games, with its counter of mines. A blank is a space, which may be an empty square or only
spacing: where it could be either, the text is refused.
"""

import re

from apple2ui.engine.formats.lines import (
    LineKind,
    SourceLine,
    classed,
    in_context,
    rows_in,
    squeezed,
)
from apple2ui.engine.formats.notation import LARGEST_SIDE, too_large
from apple2ui.engine.grid import Grid
from apple2ui.errors import InputError
from apple2ui.text import counted

# The table of symbols. A board shows its mines, and a position covers them.
MINES, COVERED, MARKED = "*XM", ":?H+", "#F"
EMPTY, NUMBERS, START, PLAIN_TILE = ".0", "12345678", "S", "\N{WHITE SQUARE}"
SYMBOLS = MINES + COVERED + MARKED + EMPTY + NUMBERS + START + PLAIN_TILE
_HIDDEN = MINES + COVERED + MARKED
_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_OTHER_SPELLINGS = {
    **{f":{name}:": str(digit) for digit, name in enumerate(_DIGIT_NAMES)},
    **dict.fromkeys(("💣", "💥", ":bomb:", ":boom:", ":collision:"), "*"),
    **dict.fromkeys(("🚩", ":triangular_flag_on_post:"), "F"),
    **dict.fromkeys(("⬜", "⬛", "🟦", ":white_large_square:", ":black_large_square:"), PLAIN_TILE),
    ":blue_square:": PLAIN_TILE,
    **dict.fromkeys(("\ufe0f", "\u20e3", "\u200b", "\ufeff", '"'), ""),
}
_DOUBLE_WIDTH = {"[]": " :", "##": " #", "??": " ?", "::": " :"}
_SPELLING = re.compile("|".join(map(re.escape, _OTHER_SPELLINGS)), re.IGNORECASE)
_SPOILER = re.compile(r"\|\|`?([^|`]+)`?\|\|")
_BARS = "!|\u2502\u2503\u2551"
_FRAMED = re.compile(
    rf"\s*(?:\w{{1,3}} ?(?=.[^{_BARS}]{{4}}))?([{_BARS}])([^{_BARS}]+)\1(\s[^!|]*)?"
)
COUNTER = re.compile(r"\s*(?:MINES|FLAGS) (-?\d{1,3}) .* TIME [\d:.]+\s*")

Rows = dict[int, str]
"""A character for each square, by the number of the line."""


def field_line(number: int, written: str) -> SourceLine:
    """Read a line of a board or a position, and spell each square as one symbol."""
    text = _SPELLING.sub(lambda found: _OTHER_SPELLINGS.get(found[0].lower(), ""), written)
    text = _SPOILER.sub(lambda spoiler: spoiler[1].strip() or ".", text)
    if (framed := _FRAMED.fullmatch(text)) and not squeezed(framed[2]).strip(SYMBOLS):
        return SourceLine(number, LineKind.ROW, framed[2], is_framed=True)
    # The bars of a table part its cells, as a spreadsheet's tabs do.
    cells = text.strip().removeprefix("|").removesuffix("|").replace("|", "\t")
    return classed(number, cells if "|" in text else text, SYMBOLS)


def drawn_in(lines: list[SourceLine]) -> str:
    """Join the squares of all the rows into one string."""
    return "".join(line.squares for line in lines if line.kind is LineKind.ROW)


def is_screen(lines: list[SourceLine]) -> bool:
    return any(COUNTER.fullmatch(line.text) for line in lines)


def without_decoration(lines: list[SourceLine]) -> list[SourceLine]:
    """Make each square one character wide, and tell labels and rulers from rows."""
    if any("[]" in line.text for line in lines if line.kind is LineKind.ROW):
        tiles = re.compile("|".join(map(re.escape, _DOUBLE_WIDTH)))
        lines = [
            line._replace(text=tiles.sub(lambda tile: _DOUBLE_WIDTH[tile[0]], line.text))
            for line in lines
        ]
    return in_context(lines, SYMBOLS)


def rectangle(lines: list[SourceLine], symbols: str, legend: str) -> Rows:
    """Return the rows, after checking that they are of one length and hold only those symbols."""
    lines = without_decoration(lines)
    rows = _cells(lines, is_board=START in symbols)
    if is_screen(lines):
        legend = "the screen of a game in play: not paused, and without the coach's signs"
    if not rows:
        raise InputError(f"there are no rows; use {legend}")
    first, width = min(rows), len(rows[min(rows)])
    for number, row in rows.items():
        if max(len(row), len(rows)) > LARGEST_SIDE:
            raise too_large(f"is {len(row)}x{len(rows)}")
        if strays := row.lstrip(symbols + " "):
            raise InputError(f"line {number}: {strays[0]!r} is not a square; use {legend}")
        if len(row) != width:
            raise InputError(
                f"line {number} has {counted(len(row), 'square')}, but line {first} has "
                f"{width}; every row must be the same length"
            )
    if doubtful := _blank_beside(COVERED + MARKED, rows):
        raise InputError(
            f"line {doubtful}: a blank beside a covered square may be a square or a space; "
            "write . for each empty square"
        )
    return {number: row.replace(" ", "0") for number, row in rows.items()}


def _cells(lines: list[SourceLine], *, is_board: bool) -> Rows:
    """Give each square a character, with a space for an empty one that is not written."""
    rows = rows_in(lines)
    drawn = drawn_in(rows)
    writes_empties = bool(set(drawn) & set(EMPTY + PLAIN_TILE))
    for row in rows:
        if row.note.startswith("#") and not is_board and " " in row.text.strip():
            raise InputError(
                f"line {row.number}: # may be a mark or begin a note; put // before the note"
            )
    if sheet := _sheet_cells(lines, rows):
        return _trimmed(sheet, [True] * 4) if writes_empties else sheet
    filled = [row for row in rows if row.squares]
    has_numbers = bool(set(drawn) & set(NUMBERS + COVERED + MARKED))
    if writes_empties and set(drawn) & set(NUMBERS):
        _require_same_gaps(filled)
    if writes_empties or _is_evenly_spaced([row for row in rows if row.squares or row.is_framed]):
        return {row.number: row.squares for row in filled}
    if any(row.is_framed for row in rows):
        cells = {row.number: row.text.upper() for row in rows}
        return cells if is_screen(lines) else _without_margins(cells)
    if has_numbers:
        return _cells_among_blanks(lines, filled)
    for row in filled:
        if " " in row.text.rstrip():
            raise InputError(f"line {row.number}: a space may be a square; write . for a safe one")
    return {row.number: row.squares for row in filled}


def _without_margins(cells: Rows) -> Rows:
    """Remove a blank margin inside a frame. Refuse blanks that may be squares or spacing."""
    is_blank = [not "".join(column).strip() for column in zip(*cells.values(), strict=False)]
    has_margins = is_blank[0] and is_blank[-1]
    if set("".join(cells.values())) & set(NUMBERS):
        # No empty square touches a mine, so a blank edge that does is a margin.
        if has_margins and _blank_beside(_HIDDEN, cells):
            return {number: row[1:-1] for number, row in cells.items()}
        is_doubtful = has_margins
    else:
        is_doubtful = has_margins or all(is_blank[::2]) or all(is_blank[1::2])
    if is_doubtful:
        raise InputError(
            f"line {min(cells)}: a blank inside this frame may be a square or a space; "
            "write . for each empty square"
        )
    return cells


def _require_same_gaps(rows: list[SourceLine]) -> None:
    """Refuse rows that are spaced differently, since a space might then be a square."""
    first, *_ = gaps = [re.sub(r"\S", "x", row.text.strip()) for row in rows]
    for row, its_gaps in zip(rows, gaps, strict=True):
        if its_gaps != first and len(row.squares) == len(rows[0].squares):
            raise InputError(f"line {row.number}: a space may be a square; space every row alike")


def _is_evenly_spaced(rows: list[SourceLine]) -> bool:
    """Tell whether the rows have the same spaces between all their squares."""
    patterns = {re.sub(r"\S", "x", row.text.rstrip()) for row in rows}
    return len(patterns) == 1 and "xx" not in patterns.pop()


def _sheet_cells(lines: list[SourceLine], rows: list[SourceLine]) -> Rows | None:
    """Read rows that a spreadsheet saved, with a square in each cell; otherwise return None."""
    delimiter = next((d for d in ",;\t" if rows and all(d in row.text for row in rows)), None)
    cells = {row.number: [c.strip().upper() for c in row.text.split(delimiter)] for row in rows}
    if not delimiter or any(len(cell) > 1 for row in cells.values() for cell in row):
        return None
    sheet = {number: "".join(cell or " " for cell in row) for number, row in cells.items()}
    if not set(drawn_in(rows)) & set(EMPTY) and " " in "".join(sheet.values()):
        _require_no_spare_separator(lines, sheet)
        for line in lines:
            if line.kind is LineKind.BLANK and rows[0].number < line.number < rows[-1].number:
                raise InputError(f"line {line.number} is blank, but may be a row of empty cells")
            if line.note:
                raise InputError(f"line {line.number}: a note among empty cells may add a column")
            if line.kind is LineKind.FENCE and sheet.get(line.number - 1, "*").isspace():
                raise InputError(f"line {line.number - 1} may be empty squares or a table's head")
            if line.kind is LineKind.TITLE and sheet.get(line.number + 1, "*").isspace():
                raise InputError(
                    f"line {line.number + 1} may be a row of empty squares or a gap under the "
                    "title; remove the title"
                )
    return sheet


def _require_no_spare_separator(lines: list[SourceLine], sheet: Rows) -> None:
    """Refuse an empty column at either side, unless a ruler shows that it is one."""
    if any(line.kind is LineKind.RULER for line in lines):
        return
    # A markdown table, known by the rule under its head, opens each row with a bar.
    is_table = any(
        line.kind is LineKind.FENCE and min(sheet) < line.number < max(sheet) for line in lines
    )
    ends = {"last": -1} if is_table else {"last": -1, "first": 0}
    for end, column in ends.items():
        if all(row[column] == " " for row in sheet.values()):
            raise InputError(
                f"line {min(sheet)}: the {end} cell of every row is empty, and may be a square "
                "or a spare separator; write . in it, or remove it"
            )


def _cells_among_blanks(lines: list[SourceLine], rows: list[SourceLine]) -> Rows:
    """Read rows in which a blank is an empty square, so the field may go beyond what is written."""
    rules = [line for line in lines if is_screen(lines) and set(line.text.strip()) == {"-"}]
    top, bottom = rows[0].number, rows[-1].number
    width = max(len(row.text) for row in rows)
    is_padded = all(len(row.text) == width for row in rows) and not is_screen(lines)
    white = [line.number for line in lines if is_padded and line.text == " " * width]
    if len(rules) == 2:  # our own frame, round a field too wide to have sides
        top, bottom, width = rules[0].number + 1, rules[1].number - 1, len(rules[0].text.strip())
    written = {row.number: row.text.upper().ljust(width)[:width] for row in rows}
    numbers = range(min([top, *white]), max([bottom, *white]) + 1)
    cells = {number: written.get(number, " " * width) for number in numbers}
    if rules:
        return cells
    tight = _trimmed(cells, [True] * 4)
    if _blank_beside(_HIDDEN, tight):  # then the gaps are double spacing
        tight = cells = _trimmed(written, [True] * 4)
    # No empty square touches a mine or a covered square, so the field ends where an edge has one.
    ends = [bool(set(edge) & set(_HIDDEN)) for edge in _edges(tight)]
    doubts = _doubtful_sides(lines, rows, white, has_blanks=" " in "".join(tight.values()))
    if any(doubt and not end for doubt, end in zip(doubts, ends, strict=True)):
        raise InputError(
            f"line {top}: this field has no frame, and its blanks hide where it ends; "
            "write . for each empty square"
        )
    return _trimmed(cells, ends)


def _doubtful_sides(
    lines: list[SourceLine], rows: list[SourceLine], white: list[int], *, has_blanks: bool
) -> list[bool]:
    """Say for the top, bottom, left and right whether blanks may have been trimmed or added."""
    texts = [row.text for row in rows]
    indented, trailed = all(t.startswith(" ") for t in texts), all(t.endswith(" ") for t in texts)
    if is_screen(lines) or (has_blanks and len(set(map(len, texts))) > 1):
        return [True, True, indented, True]
    if white or (has_blanks and any(text.endswith(" ") for text in texts)):
        # The blanks that fill every line to one length have been kept, but so may an indent be.
        return [False, False, all(text.startswith("    ") for text in texts), False]
    gaps = [line.number for line in lines if line.kind is LineKind.BLANK]
    above, below = rows[0].number - 1 in gaps, rows[-1].number + 1 in gaps
    may_be_trimmed = has_blanks or indented
    return [above and may_be_trimmed, below and may_be_trimmed, indented, trailed]


def _trimmed(rows: Rows, sides: list[bool]) -> Rows:
    """Cut the blanks off the chosen `sides`, which are the top, bottom, left and right."""
    above, below, before, after = sides
    used = [number for number, row in rows.items() if row.strip()]
    left = min(len(rows[number]) - len(rows[number].lstrip()) for number in used)
    right = max(len(rows[number].rstrip()) for number in used)
    columns = slice(left if before else None, right if after else None)
    top, bottom = used[0] if above else min(rows), used[-1] if below else max(rows)
    return {number: row[columns] for number, row in rows.items() if top <= number <= bottom}


def _edges(rows: Rows) -> list[str]:
    """Return the squares along the top, bottom, left and right."""
    across = list(rows.values())
    return [across[0], across[-1], *("".join(row[side] for row in across) for side in (0, -1))]


def _blank_beside(symbols: str, rows: Rows) -> int | None:
    """Find the number of the first line in which a blank touches one of those symbols."""
    picture = list(rows.values())
    grid = Grid(max(map(len, picture)), len(picture))
    touching = grid.find(picture, " ") & grid.around(grid.find(picture, symbols))
    return list(rows)[grid.square(touching).row] if touching else None
