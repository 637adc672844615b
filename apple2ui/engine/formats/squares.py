"""From a field's lines to a rectangle of symbols, however the squares were spaced or spelled."""

import re

from apple2ui.engine.formats.lines import Kind, Line, classed, in_context, rows_in
from apple2ui.engine.formats.notation import LARGEST_SIDE, too_large
from apple2ui.engine.grid import Grid
from apple2ui.errors import InputError
from apple2ui.text import counted

# The table of symbols. A board shows its mines, and a position covers them.
MINES, COVERED, MARKED = "*XM", ":?H+", "#F"
EMPTY, NUMBERS, START, PLAIN_TILE = ".0", "12345678", "S", "\N{WHITE SQUARE}"
SYMBOLS = MINES + COVERED + MARKED + EMPTY + NUMBERS + START + PLAIN_TILE
_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_OTHER_SPELLINGS = {
    **{f":{name}:": str(digit) for digit, name in enumerate(_DIGIT_NAMES)},
    **dict.fromkeys(("💣", "💥", ":bomb:", ":boom:", ":collision:"), "*"),
    **dict.fromkeys(("🚩", ":triangular_flag_on_post:"), "F"),
    **dict.fromkeys(("⬜", "⬛", "🟦", ":white_large_square:", ":black_large_square:"), PLAIN_TILE),
    ":blue_square:": PLAIN_TILE,
    **dict.fromkeys(("\ufe0f", "\u20e3", "\u200b", "\ufeff", '"', "||`", "`||"), ""),
    "|": " ",  # a spoiler's bars, or a table's
}
_DOUBLE_WIDTH = {"[]": " :", "##": " #", "??": " ?", "::": " :"}
_SPELLING = re.compile("|".join(map(re.escape, _OTHER_SPELLINGS)), re.IGNORECASE)
_FRAMED = re.compile(r"\s*!([^a-zA-Z!]+)!(\s[^!]*)?")
COUNTER = re.compile(r"\s*(?:MINES|FLAGS) (-?\d{1,3}) .* TIME [\d:.]+\s*")

Rows = dict[int, str]
"""A character for each square, by the number of the line."""


def field_line(number: int, written: str) -> Line:
    """A line of a board or a position, with each square spelled as one symbol."""
    if framed := _FRAMED.fullmatch(written):
        return Line(number, Kind.ROW, framed[1].replace(" ", "."))
    text = _SPELLING.sub(lambda found: _OTHER_SPELLINGS.get(found[0].lower(), ""), written)
    return classed(number, text, SYMBOLS)


def drawn_in(lines: list[Line]) -> str:
    return "".join(line.squares for line in lines if line.kind is Kind.ROW)


def _is_screen(lines: list[Line]) -> bool:
    return any(COUNTER.fullmatch(line.text) for line in lines)


def without_decoration(lines: list[Line]) -> list[Line]:
    """The lines with each square one character wide, and labels and rulers told from rows."""
    if any("[]" in line.text for line in lines if line.kind is Kind.ROW):
        tiles = re.compile("|".join(map(re.escape, _DOUBLE_WIDTH)))
        lines = [
            line._replace(text=tiles.sub(lambda tile: _DOUBLE_WIDTH[tile[0]], line.text))
            for line in lines
        ]
    return in_context(lines, SYMBOLS)


def rectangle(lines: list[Line], symbols: str, legend: str) -> Rows:
    """The rows, once they are known to be of one length and to hold only those symbols."""
    lines = without_decoration(lines)
    rows = _cells(lines, is_board=START in symbols)
    if _is_screen(lines):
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
    return {number: row.replace(" ", ".") for number, row in rows.items()}


def _cells(lines: list[Line], *, is_board: bool) -> Rows:
    """A character for each square, and a space for an empty one that is not written."""
    rows = rows_in(lines)
    drawn = drawn_in(rows)
    writes_empties = bool(set(drawn) & set(EMPTY + PLAIN_TILE))
    for row in rows:
        if row.note.startswith("#") and not is_board and " " in row.text.strip():
            raise InputError(
                f"line {row.number}: # may be a mark or begin a note; put // before the note"
            )
    if sheet := _sheet_cells(lines, rows):
        return _without_margins(sheet, SYMBOLS) if writes_empties else sheet
    filled = [row for row in rows if row.squares]
    if writes_empties or _is_evenly_spaced(filled):
        return {row.number: row.squares for row in filled}
    if set(drawn) & set(NUMBERS + COVERED + MARKED):
        return _cells_among_blanks(lines, filled)
    for row in filled:
        if " " in row.text.rstrip():
            raise InputError(f"line {row.number}: a space may be a square; write . for a safe one")
    return {row.number: row.squares for row in filled}


def _is_evenly_spaced(rows: list[Line]) -> bool:
    """Whether the rows have the same spaces between all their squares."""
    patterns = {re.sub(r"\S", "x", row.text.rstrip()) for row in rows}
    return len(patterns) == 1 and "xx" not in patterns.pop()


def _sheet_cells(lines: list[Line], rows: list[Line]) -> Rows | None:
    """The cells of rows that a spreadsheet saved, a square in each; otherwise None."""
    delimiter = next((d for d in ",;\t" if rows and all(d in row.text for row in rows)), None)
    cells = {row.number: [c.strip().upper() for c in row.text.split(delimiter)] for row in rows}
    if not delimiter or any(len(cell) > 1 for row in cells.values() for cell in row):
        return None
    sheet = {number: "".join(cell or " " for cell in row) for number, row in cells.items()}
    if not set(drawn_in(rows)) & set(EMPTY) and " " in "".join(sheet.values()):
        for line in lines:
            if line.kind is Kind.BLANK and rows[0].number < line.number < rows[-1].number:
                raise InputError(f"line {line.number} is blank, but may be a row of empty cells")
            if line.note:
                raise InputError(f"line {line.number}: a note among empty cells may add a column")
            if line.kind is Kind.TITLE and sheet.get(line.number + 1, "*").isspace():
                raise InputError(
                    f"line {line.number + 1} may be a row of empty squares or a gap under the "
                    "title; remove the title"
                )
    return sheet


def _cells_among_blanks(lines: list[Line], rows: list[Line]) -> Rows:
    """Where a blank is an empty square, as the classic game draws it."""
    top, bottom = rows[0].number, rows[-1].number
    width = max(len(row.text.rstrip()) for row in rows)
    is_screen = _is_screen(lines)
    rules = [line for line in lines if is_screen and set(line.text.strip()) == {"-"}]
    if len(rules) == 2:
        top, bottom, width = rules[0].number + 1, rules[1].number - 1, len(rules[0].text.strip())
    elif not is_screen and len({len(row.text) for row in rows}) == 1:
        # The blanks that fill every line to one length are squares too.
        width = len(rows[0].text)
        white = [line.number for line in lines if line.text == " " * width]
        top, bottom = min([top, *white]), max([bottom, *white])
    written = {row.number: row.text.rstrip().upper().ljust(width) for row in rows}
    cells = {number: written.get(number, " " * width) for number in range(top, bottom + 1)}
    if rules:
        return cells
    hidden = MINES + COVERED + MARKED
    # No empty square touches a covered one, so gaps that do are only double spacing.
    if _blank_beside(hidden, cells := _without_margins(cells, hidden)):
        cells = _without_margins(written, hidden)
    if is_screen and not all(set(edge) & set(hidden) for edge in _edges(cells)):
        raise InputError(f"line {top}: this field has no frame, and its blanks hide where it ends")
    return cells


def _without_margins(rows: Rows, limiting: str) -> Rows:
    """Less the blanks on each side where the squares' edge has one of those symbols."""
    used = [number for number, row in rows.items() if row.strip()]
    left = min(len(rows[number]) - len(rows[number].lstrip()) for number in used)
    right = max(len(rows[number].rstrip()) for number in used)
    inner = {number: rows[number][left:right].ljust(right - left) for number in used}
    above, below, before, after = (bool(set(edge) & set(limiting)) for edge in _edges(inner))
    columns = slice(left if before else None, right if after else None)
    top, bottom = used[0] if above else min(rows), used[-1] if below else max(rows)
    return {number: row[columns] for number, row in rows.items() if top <= number <= bottom}


def _edges(rows: Rows) -> list[str]:
    """The top, bottom, left and right."""
    across = list(rows.values())
    return [across[0], across[-1], *("".join(row[side] for row in across) for side in (0, -1))]


def _blank_beside(symbols: str, rows: Rows) -> int | None:
    """The number of the first line in which a blank touches one of those symbols."""
    picture = list(rows.values())
    grid = Grid(max(map(len, picture)), len(picture))
    touching = grid.find(picture, " ") & grid.around(grid.find(picture, symbols))
    return list(rows)[grid.square(touching).row] if touching else None
