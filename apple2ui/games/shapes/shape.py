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

_EQUATION = re.compile(r"\s*([a-z]+)\s*=(?!=)(.*)", re.IGNORECASE)
_GARBLED_SETTING = re.compile(
    r"(.*\b)?(name|mines|sky|colou?rs?)\W{0,9}[:=](?!=).*|\W{0,9}name .*"
    r"|\W{0,9}(mines\W{0,9}\d+|mine[a-z_ ]{0,9}[:=] *\d+|\d+ *mines)\W*"
    rf"|\W{{0,9}}(sky|colou?rs?)\W{{1,9}}({'|'.join(_COLOR_NAMES)})(,.*)?",
    re.IGNORECASE,
)
_FENCE = re.compile(r"\s*`{3,}[a-z]*\s*")
_TILDE_FENCE = re.compile(r"~~~(text|txt)?\s*")
_HEADING = re.compile(r"#{1,3} ([^#]*)")
_WORD = re.compile(r"[^\W\d_]{3,}")
# Runs that a picture has and a name has not, though a name may end in III.
_DRAWN = re.compile(r'^\.|\.\.|~~|""|([A-HJ-Z])\1\1|([2-9I])\2\2\2')
_LONGEST_LINE = 1000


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
    shape = read_shape(_tidied(text), name)
    namesake = next((s for s in built_in() if s.name.lower() == shape.name.lower()), None)
    if namesake and namesake.grid.fingerprint == shape.grid.fingerprint:
        return shape
    name = f"Own {shape.name}" if namesake else shape.name
    return replace(shape, name=name, origin=Origin.OWN_SHAPE)


def read_shape(text: str, name: str) -> Shape:
    """`name` serves if the text gives none.

    Recorded games keep their text, so what this makes of a text must never change. A player's
    file is tidied first.
    """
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


def _tidied(text: str) -> str:
    """The same lines, in a form that leaves no doubt which are settings, titles and rows."""
    lines = [(number, _tidy_setting(number, line)) for number, line in _unfenced(text)]
    squares = "".join(_read_colors(_read_settings(lines)))
    tidy, rows = [], 0
    for number, line in lines:
        heading = _HEADING.fullmatch(line.strip())
        words = heading[1] if heading else line.strip()
        if _SETTING.fullmatch(line) or not line.strip():
            tidy.append(line)
        elif _GARBLED_SETTING.fullmatch(words):
            raise InputError(f"line {number}: write a setting alone on its line, as in mines: 12")
        elif not _is_prose(words, is_heading=bool(heading)):
            tidy.append(_read_row(number, line, rows, squares))
            rows += 1
        elif not rows and _is_title(words, squares):
            tidy.append(words if heading else line)
        else:
            raise InputError(
                f"line {number}: is this words or a row? Put name: before a name, "
                "and use . for the sky in a row"
            )
    return "\n".join(tidy) + "\n"


def _unfenced(text: str) -> list[tuple[int, str]]:
    """The numbered lines, with markdown's fences left blank."""
    lines = list(enumerate(text.splitlines(), 1))
    fences = [number for number, line in lines if _FENCE.fullmatch(line)]
    if len(fences) > 2:
        raise InputError(f"line {fences[2]}: a second fenced block; a file holds one board")
    # Three tildes are water, unless they enclose all the squares and end the file.
    tildes = [number for number, line in lines if _TILDE_FENCE.fullmatch(line)]
    if len(tildes) == 2 and not any(
        line.strip() if number > tildes[1] else SQUARE in line.removeprefix("# ")
        for number, line in lines
        if not tildes[0] <= number <= tildes[1]
    ):
        fences += tildes
    return [(number, "" if number in fences else line) for number, line in lines]


def _tidy_setting(number: int, line: str) -> str:
    """`=` is also planks, so it makes a setting only with a known key, or what no row holds."""
    if len(line.rstrip()) > _LONGEST_LINE:
        raise InputError(f"line {number}: too large; the limit is {COLUMNS} wide")
    if equation := _EQUATION.fullmatch(line):
        key, value = equation[1], equation[2].strip()
        could_be_row = _SYMBOLS.union(_SQUARE_SYMBOLS).issuperset(line.strip().upper())
        if key.lower() in _SETTINGS or value.lower() in _COLOR_NAMES or not could_be_row:
            return f"{key}: {value}"
    return line


def _is_prose(line: str, *, is_heading: bool) -> bool:
    """Whether it has a word that would hardly be blocks, and nothing that looks drawn."""

    def is_word(letters: str) -> bool:
        capitals = letters.upper()
        is_spoken = not letters.isascii() or re.search("[AEIOUY]", capitals)
        if not is_spoken or capitals[0] == capitals[1]:
            return False
        is_varied = len(set(capitals)) > 2
        return letters.istitle() or (is_varied and (is_heading or not set(capitals) <= _SYMBOLS))

    looks_drawn = SQUARE in line or _DRAWN.search(line.upper().removesuffix("..."))
    return not looks_drawn and any(map(is_word, _WORD.findall(line)))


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
