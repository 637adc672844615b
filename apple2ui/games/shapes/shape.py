"""A board's text file: a picture of squares and scenery. docs/files.md gives the format."""

import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from apple2ui.engine.field import Field, Origin
from apple2ui.engine.grid import Grid, Square
from apple2ui.errors import InputError
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import LETTERS, Color, ink
from apple2ui.machine.page import COLUMNS
from apple2ui.play.tiles import Skin, Tile, color_skin

TALLEST = 18
FEWEST_MINES = 10
SQUARE = "#"
_SQUARE_SYMBOLS = "#23456789"  # for the first of a board's colours, the second, and so on
_SETTINGS = ("name", "mines", "sky", "color")

_SKY = ". "
_BLOCKS = {letter: LETTERS[letter] for letter in "ROYGDALBNPIESW"}
_TEXTURES = {
    "~": Tile("-", ink(Color.LIGHT_BLUE, Color.BLUE)),
    '"': Tile('"', ink(Color.GREEN, Color.DARK_GREEN)),
    "=": Tile("=", ink(Color.ORANGE, Color.BROWN)),
    "K": Tile(" "),
}
_STROKES = {"+": Color.YELLOW, **dict.fromkeys("-/\\!^()", Color.WHITE)}
_SYMBOLS = {SQUARE, *_SKY, *_BLOCKS, *_TEXTURES, *_STROKES}
_COLOR_NAMES = {name.lower().replace("_", " "): color for name, color in Color.__members__.items()}
_SETTING = re.compile(r"\s*([a-z]+)\s*:(.*)", re.IGNORECASE)
_SQUARES_A_MINE = 7


@dataclass(frozen=True, eq=False)
class Shape:
    """A shaped board, with its scenery."""

    name: str
    rows: list[str]
    sky: Color
    colors: dict[str, Color]
    """For each symbol of a square."""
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

        return color_skin(cover, is_picture=True)

    def scenery(self, symbol: str) -> Tile:
        if symbol in _BLOCKS:
            return Tile(" ", ink(_BLOCKS[symbol]), Style.INVERSE)
        if symbol in _STROKES:
            return Tile(symbol, ink(_STROKES[symbol], self.sky))
        return _TEXTURES.get(symbol, Tile(" ", ink(Color.WHITE, self.sky)))


@cache
def built_in() -> list[Shape]:
    files = sorted((Path(__file__).parent / "boards").glob("*.txt"))
    return [read_shape(file.read_text(encoding="ascii"), file.stem) for file in files]


def read_own_shape(text: str, name: str) -> Shape:
    """A player's board is never mistaken for the built-in one of the same name."""
    shape = read_shape(text, name)
    namesake = next((s for s in built_in() if s.name.lower() == shape.name.lower()), None)
    if namesake and namesake.grid.fingerprint == shape.grid.fingerprint:
        return shape
    name = f"Own {shape.name}" if namesake else shape.name
    return replace(shape, name=name, origin=Origin.OWN_SHAPE)


def read_shape(text: str, name: str) -> Shape:
    """`name` serves if the file gives none."""
    lines = list(enumerate(text.splitlines(), 1))
    settings = _read_settings(lines)
    colors = _read_colors(settings)
    squares = "".join(colors)
    rows: list[str] = []
    for number, line in lines:
        if _SETTING.fullmatch(line) or not line.strip():
            continue
        if not rows and _is_title(line, squares):
            name = line.strip(" #\t")
        else:
            rows.append(_read_row(number, line, len(rows), squares))
    width = max(map(len, rows), default=0)
    rows = [row.ljust(width) for row in rows]
    area = sum(symbol in squares for row in rows for symbol in row)
    if area < 2 * FEWEST_MINES:
        raise InputError(f"a board needs at least {2 * FEWEST_MINES} squares (#), not {area}")
    grid = Grid.drawn(rows, squares)
    name = settings.get("name", (0, ""))[1] or name
    sky = _read_color(*settings.get("sky", (0, "black")), "the sky")
    return Shape(name, rows, sky, colors, grid, _read_mines(settings, grid), text)


def _read_settings(lines: list[tuple[int, str]]) -> dict[str, tuple[int, str]]:
    """Each setting's line number and value."""
    settings = {}
    for number, line in lines:
        if setting := _SETTING.fullmatch(line):
            key = re.sub("^colou?rs?$", "color", setting[1].lower())
            if key not in _SETTINGS:
                raise InputError(f"line {number}: the settings are name, mines, sky and color")
            settings[key] = (number, setting[2].strip())
    return settings


def _read_colors(settings: dict[str, tuple[int, str]]) -> dict[str, Color]:
    number, text = settings.get("color", (0, "grey"))
    colors = [_read_color(number, name, "a color") for name in text.split(",")]
    if Color.BLACK in colors:
        raise InputError(f"line {number}: a black square could not be seen")
    if len(colors) > len(_SQUARE_SYMBOLS):
        raise InputError(f"line {number}: a board has at most {len(_SQUARE_SYMBOLS)} colors")
    return dict(zip(_SQUARE_SYMBOLS, colors, strict=False))


def _allowed_mines(grid: Grid) -> range:
    return range(FEWEST_MINES, grid.area // 2 + 1)


def _is_title(line: str, squares: str) -> bool:
    """Words, as against a row of scenery, which is all in one case and all known symbols."""
    words = line.strip().removeprefix("# ")
    mixed_case = words not in (words.upper(), words.lower())
    has_word = SQUARE not in words and re.search(r"[^\W\d_]{3}", words)
    return (
        bool(has_word)
        and len(set(words.upper())) > 2
        and (mixed_case or not _SYMBOLS.union(squares).issuperset(words.upper()))
    )


def _read_row(number: int, line: str, rows_before: int, squares: str) -> str:
    row = line.rstrip().replace("\xa0", " ").upper()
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


def _read_mines(settings: dict[str, tuple[int, str]], grid: Grid) -> int:
    if "mines" not in settings:
        return max(grid.area // _SQUARES_A_MINE, FEWEST_MINES)
    (number, text), allowed = settings["mines"], _allowed_mines(grid)
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) not in allowed:
        raise InputError(f"line {number}: this board takes {allowed[0]} to {allowed[-1]} mines")
    return int(text)
