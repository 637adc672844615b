"""Reads a shaped board's file, a picture of squares and scenery. docs/files.md gives the format."""

import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from apple2ui.engine.field import Field, Origin
from apple2ui.engine.formats.lines import LineKind, SourceLine, classed, numbered_lines, rows_in
from apple2ui.engine.grid import Grid, Square
from apple2ui.errors import InputError
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import LETTERS, Color, ink
from apple2ui.machine.page import COLUMNS
from apple2ui.play.pane.skins import Skin, TextTile, color_skin

TALLEST = 18
FEWEST_MINES = 10
SQUARE = "#"
_SQUARE_SYMBOLS = "#23456789"  # for the first of a board's colours, the second, and so on
_SETTINGS = ("name", "mines", "sky", "color")

_SKY = ". "
_BLOCKS = {letter: LETTERS[letter] for letter in "ROYGDALBNPIESW"}
_TEXTURES = {
    "~": TextTile("-", ink(Color.LIGHT_BLUE, Color.BLUE)),
    '"': TextTile('"', ink(Color.GREEN, Color.DARK_GREEN)),
    "=": TextTile("=", ink(Color.ORANGE, Color.BROWN)),
    "K": TextTile(" "),
}
_STROKES = {"+": Color.YELLOW, **dict.fromkeys("-/\\!^()", Color.WHITE)}
_SYMBOLS = {SQUARE, *_SKY, *_BLOCKS, *_TEXTURES, *_STROKES}
_COLOR_NAMES = {name.lower().replace("_", " "): color for name, color in Color.__members__.items()}
_SQUARES_A_MINE = 7

_SETTING = re.compile(r"\s*([a-z]+)\s*:(.*)", re.IGNORECASE)
# A setting may use = for :, but = also draws planks, so its key must be one no row could spell.
_EQUATION = re.compile(r"\s*(sky\w?|[a-z]*[cfhjmqtuvxz][a-z]*)\s*=(?!=)(.*)", re.IGNORECASE)
_GARBLED_SETTING = re.compile(
    r"(.*\W)?(name|mines?|count|sky|colou?rs?)\W{0,9}[:=](?!=).*"
    r"|\W*(name .*|mines\W*\d+|\d+ *mines)"
    rf"|\W*(sky|colou?rs?)\W+({'|'.join(_COLOR_NAMES)})(,.*)?",
    re.IGNORECASE,
)
# Capital letters draw blocks of colour, so a row of varied letters may really be a word.
_COULD_BE_WORDS = re.compile(
    r"\s*(#+ )?(?=.*[AEIOY])(?!.*([A-Z])\2\2)(?=.*[A-Z]{3})[A-Z ]+([2-9]|!)?"
)
_LOOKS_DRAWN = re.compile(r"[^#\s].*#|##[^#\s]|^\s*\.\.|^\s*([A-Z])\1\1")

Settings = dict[str, tuple[int, str]]
"""Each setting's line number and value."""


@dataclass(frozen=True, eq=False)
class Shape:
    """Holds a shaped board, with its scenery."""

    name: str
    rows: list[str]
    sky: Color
    colors: dict[str, Color]
    """The colour of each symbol that stands for a square."""
    grid: Grid
    mine_count: int
    text: str
    origin: Origin = Origin.SHAPE

    def field(self, mine_count: int) -> Field:
        name = f"{self.name.lower()} with {mine_count}"
        drawing = f"{self.text}\nname: {' '.join(self.name.split())}"
        return Field(self.origin, name, self.grid, mine_count, drawing=drawing)

    @property
    def allowed_mines(self) -> range:
        return _allowed_mines(self.grid)

    @cached_property
    def skin(self) -> Skin:
        def cover(square: Square) -> Color:
            return self.colors.get(self.rows[square.row][square.column], Color.GREY)

        return color_skin(cover, self._scenery)

    def _scenery(self, square: Square) -> TextTile:
        symbol = self.rows[square.row][square.column]
        if symbol in _BLOCKS:
            return TextTile(" ", ink(_BLOCKS[symbol]), Style.INVERSE)
        if symbol in _STROKES:
            return TextTile(symbol, ink(_STROKES[symbol], self.sky))
        return _TEXTURES.get(symbol, TextTile(" ", ink(Color.WHITE, self.sky)))


@cache
def built_in() -> list[Shape]:
    files = sorted((Path(__file__).parent / "boards").glob("*.txt"))
    return [read_shape(file.read_text(encoding="ascii"), file.stem) for file in files]


def read_own_shape(text: str, name: str) -> Shape:
    """Read a player's board. If only its name is that of a built-in one, rename it."""
    shape = read_shape(text, name)
    namesake = next((s for s in built_in() if s.name.lower() == shape.name.lower()), None)
    if namesake and namesake.grid.fingerprint == shape.grid.fingerprint:
        return shape
    name = f"Own {shape.name}" if namesake else shape.name
    return replace(shape, name=name, origin=Origin.OWN_SHAPE)


def read_shape(text: str, name: str) -> Shape:
    """Read a board from its file's text. `name` is used if the text gives none."""
    settings, others = _part_settings(text, (_SETTING, _EQUATION))
    lines = [classed(number, line, "".join(_SYMBOLS) + _SQUARE_SYMBOLS) for number, line in others]
    rows = [row for row in rows_in(lines) if row.text.strip()]
    titles = [line for line in lines if line.kind is LineKind.TITLE]
    for line in (*titles, *rows[:1], *rows[-1:]):
        _refuse_doubtful(line)
    if rows[1:] and rows[0].text.strip() == rows[-1].text.strip() == "~~~":
        rows = rows[1:-1]  # markdown's other fence, and not water
    if titles and rows and titles[0].number < rows[0].number:
        name = titles[0].text.strip(" #*\t")
    return _shape(name, settings, [(row.number, f"{row.text} {row.note}") for row in rows])


def read_drawing(field: Field) -> Shape:
    """Rebuild the board that a game is played on, from the drawing kept in its field.

    Whatever else that text holds, the rows come last.
    """
    settings, others = _part_settings(field.drawing, (_SETTING,))
    filled = [(number, line) for number, line in others if line.strip()]
    return _shape("", settings, filled[-field.grid.height :])


def _shape(name: str, settings: Settings, lines: list[tuple[int, str]]) -> Shape:
    colors = _read_colors(settings)
    squares = "".join(colors)
    rows = [_read_row(number, line, index, squares) for index, (number, line) in enumerate(lines)]
    width = max(map(len, rows), default=0)
    rows = [row.ljust(width) for row in rows]
    area = sum(symbol in squares for row in rows for symbol in row)
    if area < 2 * FEWEST_MINES:
        raise InputError(f"a board needs at least {2 * FEWEST_MINES} squares (#), not {area}")
    grid = Grid.drawn(rows, squares)
    name = settings.get("name", (0, ""))[1] or name
    sky = _read_color(*settings.get("sky", (0, "black")), "the sky")
    text = "\n".join([*(f"{key}: {value}" for key, (_, value) in settings.items()), *rows])
    return Shape(name, rows, sky, colors, grid, _read_mines(settings, grid), text)


def _part_settings(
    text: str, forms: tuple[re.Pattern[str], ...]
) -> tuple[Settings, list[tuple[int, str]]]:
    """Split a text into its settings, and its other lines with their numbers."""
    settings, others = {}, []
    for number, line in numbered_lines(text):
        if setting := next(filter(None, (form.fullmatch(line) for form in forms)), None):
            key = re.sub("^colou?rs?$", "color", setting[1].lower())
            if key not in _SETTINGS:
                raise InputError(f"line {number}: the settings are name, mines, sky and color")
            settings[key] = (number, setting[2].strip())
        else:
            others.append((number, line))
    return settings, others


def _refuse_doubtful(line: SourceLine) -> None:
    """Refuse a garbled setting, or a line that could be either words or a row."""
    if _GARBLED_SETTING.fullmatch(line.text.strip()):
        raise InputError(f"line {line.number}: write a setting alone on its line, as in mines: 12")
    is_words = line.note or _COULD_BE_WORDS.fullmatch(line.text.upper())
    is_doubtful = is_words if line.kind is LineKind.ROW else _LOOKS_DRAWN.search(line.text)
    if is_doubtful:
        raise InputError(
            f"line {line.number} may be words or a row; "
            "put name: before a name, and a . for the sky in a row"
        )


def _read_colors(settings: Settings) -> dict[str, Color]:
    number, text = settings.get("color", (0, "grey"))
    colors = [_read_color(number, name, "a color") for name in text.split(",")]
    if Color.BLACK in colors:
        raise InputError(f"line {number}: a black square could not be seen")
    if len(colors) > len(_SQUARE_SYMBOLS):
        raise InputError(f"line {number}: a board has at most {len(_SQUARE_SYMBOLS)} colors")
    return dict(zip(_SQUARE_SYMBOLS, colors, strict=False))


def _allowed_mines(grid: Grid) -> range:
    return range(FEWEST_MINES, grid.area // 2 + 1)


def _read_row(number: int, line: str, rows_before: int, squares: str) -> str:
    row = line.rstrip().upper()
    if len(row) > COLUMNS or rows_before == TALLEST:
        raise InputError(f"line {number}: too large; the limit is {COLUMNS} wide, {TALLEST} high")
    if strays := [symbol for symbol in row if symbol not in _SYMBOLS.union(squares)]:
        raise InputError(
            f"line {number}: {strays[0]!r} is not a symbol; use # for a square, . for sky, "
            f"and {''.join([*_BLOCKS, *_TEXTURES, *_STROKES])} for scenery"
        )
    return row


def _read_color(number: int, name: str, what: str) -> Color:
    color = _COLOR_NAMES.get(" ".join(name.lower().replace("gray", "grey").split()))
    if color is None:
        raise InputError(f"line {number}: {what} must be one of {', '.join(_COLOR_NAMES)}")
    return color


def _read_mines(settings: Settings, grid: Grid) -> int:
    if "mines" not in settings:
        return max(grid.area // _SQUARES_A_MINE, FEWEST_MINES)
    (number, text), allowed = settings["mines"], _allowed_mines(grid)
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) not in allowed:
        raise InputError(f"line {number}: this board takes {allowed[0]} to {allowed[-1]} mines")
    return int(text)
