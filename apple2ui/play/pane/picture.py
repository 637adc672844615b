"""Paints a field in double hi-res tiles, which come in several sizes."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from apple2ui.engine.game import Face, Outcome
from apple2ui.engine.grid import Square, Squares
from apple2ui.machine.bitmap import INVERSE, Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Box, Point
from apple2ui.machine.sprites import DOTS_A_PIXEL, Sprite, pixel, sheet
from apple2ui.machine.typeface import small_figures
from apple2ui.machine.video import DOTS_A_BYTE, GRAPHICS_WIDTH
from apple2ui.play.scene import Scene, Sign
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.layout import Part

ART = Path(__file__).parent / "art"

Layers = tuple[str, ...]
"""The names of a tile's sprites, from the bottom up."""

FIGURE = "figure"
"""A base that has no art, and whose overlay is two digits."""


class Tiles:
    """The tiles of the squares that are in view."""

    def __init__(self, rows: list[list[Layers]], corner: Square, squares: Squares) -> None:
        self.rows, self._corner, self.squares = rows, corner, squares

    def __getitem__(self, square: Square) -> Layers:
        return self.rows[square.row - self._corner.row][square.column - self._corner.column]

    def __setitem__(self, square: Square, layers: Layers) -> None:
        self.rows[square.row - self._corner.row][square.column - self._corner.column] = layers

    def update(self, tiles: Mapping[Square, Layers]) -> None:
        for square, layers in tiles.items():
            self[square] = layers

    def replace(self, looks: Mapping[Layers, Layers]) -> None:
        self.rows = [[looks.get(layers, layers) for layers in row] for row in self.rows]

    def change_base(self, square: Square, base: str) -> None:
        self[square] = (base, *self[square][1:])


FACES: dict[str, Layers] = {
    "0": ("open",),
    **{digit: ("open", digit) for digit in "12345678"},
    Face.HOLE: ("hole",),
    Face.COVERED: ("covered",),
    Face.MARKED: ("flag",),
    Face.QUERIED: ("pressed", "query"),
    Face.MINE: ("pressed", "mine"),
    Face.MARKED_MINE: ("flag",),
    Face.FATAL_MINE: ("blown",),
    Face.WRONG_MARK: ("open", "cross"),
}
_FACES_OF_A_WIN = {**FACES, Face.MINE: FACES[Face.MARKED]}
SIGNS: dict[Sign, Layers] = {
    Sign.SHARED: ("shared",),
    Sign.MINE: ("pressed", "mine"),
    Sign.SAFE: ("safe", "tick"),
    Sign.NEW_MINE: ("blown",),
    Sign.NEW_SAFE: ("lit", "tick"),
    Sign.WRONG_MARK: ("lit", "cross"),
    Sign.BEST_GUESS: ("lit", "query"),
    Sign.UNLIKELY: ("odds1",),
    Sign.POSSIBLE: ("odds2",),
    Sign.EVEN: ("odds3",),
    Sign.LIKELY: ("odds4",),
}
_GAUGES = [layers for layers in SIGNS.values() if layers[0].startswith("odds")]
_SPOTS = {
    **dict.fromkeys(Face, Color.BLUE),
    **dict.fromkeys("12345678", Color.DARK_GREY),
    "0": Color.DARK_BLUE,
    Face.HOLE: Color.BLACK,
    Face.MINE: Color.ORANGE,
    Face.MARKED_MINE: Color.ORANGE,
    Face.FATAL_MINE: Color.WHITE,
}


class TileSize(NamedTuple):
    """How large a tile is. A dot is about two fifths as wide as a line is high."""

    dots: int
    height: int


SIZES = (TileSize(40, 17), TileSize(32, 13), TileSize(24, 10), TileSize(20, 8), TileSize(16, 8))
"""Those that have art of their own. Expert has room for only the last, which is a little narrow."""
DOUBLE = TileSize(64, 26)
"""For a lesson's few squares."""
FOR_A_FINGER = TileSize(48, 20)
"""On an upright phone, it is as wide as a key of the phone's keyboard."""
_DOUBLED_FROM = {DOUBLE: SIZES[1], FOR_A_FINGER: SIZES[2]}
_NARROWEST_IN_COLOR = 32  # for figures, whose sharp bytes must lie wholly inside the tile
_LOWEST_WITH_A_BOLD_EDGE = 10  # on a lower tile it would hide part of the digit
_REMEMBERED_ROWS = 200


@cache
def tile(size: TileSize, in_color: bool, layers: Layers) -> Sprite:
    """A base, with overlays on it in order. On the lit base they are black."""
    if size in _DOUBLED_FROM:
        return tile(_DOUBLED_FROM[size], in_color, layers).doubled(DOTS_A_PIXEL if in_color else 2)
    *lower, top = layers
    if lower == [FIGURE]:
        return _figure_tile(size, top)
    sprites = sheet(ART, f"tiles-{size.dots // DOTS_A_PIXEL}x{size.height}", in_color=in_color)
    if not lower:
        return sprites[top]
    sprite = sprites[top].darkened() if lower == ["lit"] else sprites[top]
    return sprite.over(tile(size, in_color, tuple(lower)))


def _figure_tile(size: TileSize, figure: str) -> Sprite:
    """Dark digits on a bright square, which no open square's number can be taken for."""
    face = size.dots - 2
    digits = [row.center(face, b"\0") for row in small_figures().set(figure).rows]
    above = (size.height - 1 - len(digits)) // 2
    rows = [bytes(face)] * above + digits + [bytes(face)] * (size.height - 1 - len(digits) - above)
    return Sprite((*(row.translate(INVERSE) + b"\0\0" for row in rows), bytes(size.dots)))


@lru_cache(maxsize=_REMEMBERED_ROWS)
def _row_of_tiles(size: TileSize, in_color: bool, tiles: tuple[Layers, ...]) -> list[bytes]:
    """A move changes few rows, so the others are remembered."""
    sprites = [tile(size, in_color, layers).rows for layers in tiles]
    return [b"".join(parts) for parts in zip(*sprites, strict=True)]


class PictureView(NamedTuple):
    """Where a field lies on the graphics page, the size of its tiles, and which of them show."""

    size: TileSize
    left: int
    top: int
    columns: range
    rows: range

    def point_of(self, across: float, down: float) -> Point:
        """Where a place on the field is, which is measured in squares."""
        x, y = (
            (across - self.columns.start) * self.size.dots,
            (down - self.rows.start) * self.size.height,
        )
        return Point(self.left + int(x), self.top + int(y))

    def shows(self, square: Square) -> bool:
        return square.column in self.columns and square.row in self.rows

    def square_at(self, point: Point | None) -> Square | None:
        if point is None:
            return None
        column, row = (
            (point.x - self.left) // self.size.dots,
            (point.y - self.top) // self.size.height,
        )
        square = Square(self.columns.start + column, self.rows.start + row)
        return square if self.shows(square) else None

    def paint(
        self, bitmap: Bitmap, tiles: Tiles, cursor: Square | None, figures: Mapping[Square, str]
    ) -> None:
        """Small tiles cannot hold sharp figures amid colour, so with those all is monochrome."""
        in_color, corner = bitmap.in_color, Square(self.columns.start, self.rows.start)
        if is_sharp := bool(figures) and self.size.dots < _NARROWEST_IN_COLOR:
            bitmap.in_color = False
            bitmap.sharpen(0, self.top - 1, GRAPHICS_WIDTH, len(self.rows) * self.size.height + 1)
            tiles.replace(dict.fromkeys(_GAUGES, FACES[Face.COVERED]))
            tiles.update({square: (FIGURE, figure) for square, figure in figures.items()})
        self._paint_edge(bitmap, corner, len(self.columns), len(self.rows), Color.DARK_BLUE)
        for row, shown in zip(self.rows, tiles.rows, strict=True):
            lines = _row_of_tiles(self.size, bitmap.in_color, tuple(shown))
            bitmap.put_rows(*self.point_of(corner.column, row), lines)
        for square, figure in () if is_sharp else figures.items():
            self._paint_figure(bitmap, square, figure)
        if cursor and self.shows(cursor):
            self._paint_cursor(bitmap, cursor, tiles[cursor])
        bitmap.in_color = in_color

    def _paint_cursor(self, bitmap: Bitmap, cursor: Square, layers: Layers) -> None:
        if layers[0] == FIGURE:  # a frame would be lost among the bright squares
            bitmap.invert(*self.point_of(*cursor), self.size.dots - 2, self.size.height - 1)
        else:
            self._paint_edge(
                bitmap, cursor, 1, 1, Color.RED if layers[0] == "lit" else Color.YELLOW
            )

    def _paint_figure(self, bitmap: Bitmap, square: Square, figure: str) -> None:
        """Write two small digits on a tile, above the foot of its gauge."""
        left, top = self.point_of(*square)
        width, height = self.size.dots - DOTS_A_PIXEL, self.size.height - 3
        bitmap.fill(left, top, width, height, Color.BLACK)
        first, second, middle, fourth, last = small_figures().set(figure).rows
        rows = [first, second, second, middle, fourth, fourth, last]
        # The digits begin with a byte, so that as few as can be lose their colour.
        x = (left + width // 2 - DOTS_A_BYTE // 2) // DOTS_A_BYTE * DOTS_A_BYTE
        bitmap.put_sharp(x, top + (height - len(rows)) // 2, rows)

    def _paint_edge(
        self, bitmap: Bitmap, corner: Square, across: int, down: int, color: Color
    ) -> None:
        """Frame some squares. A tile ends in a gap, so the frame takes its neighbours' too."""
        left, top = self.point_of(*corner)
        margin, spare = min(left, DOTS_A_PIXEL), DOTS_A_PIXEL * (self.size in _DOUBLED_FROM)
        width, height = across * self.size.dots + margin - spare, down * self.size.height + 1
        lines = 1 if self.size.height < _LOWEST_WITH_A_BOLD_EDGE else 2
        bitmap.outline(left - margin, top - 1, width, height, color, lines)


def tiles_of(scene: Scene, view: PictureView, pressed: Squares) -> Tiles:
    looks = _FACES_OF_A_WIN if scene.outcome is Outcome.WON else FACES
    faces, columns = scene.faces(), slice(view.columns.start, view.columns.stop)
    rows = [[*map(looks.__getitem__, faces[row][columns])] for row in view.rows]
    tiles = Tiles(
        rows, Square(columns.start, view.rows.start), scene.grid.box(view.columns, view.rows)
    )
    for square in scene.grid.members(pressed & tiles.squares):
        tiles.change_base(square, "pressed")
    return tiles


def add_signs(tiles: Tiles, signs: Iterable[tuple[Sign, Square]]) -> None:
    for sign, square in signs:
        tiles[square] = SIGNS.get(sign) or ("lit", *tiles[square][1:])


class Miniature(Part):
    """A field as spots of colour, as large as fit. Text has none."""

    is_picture = True

    def __init__(self, faces: list[str], lines: int) -> None:
        self._faces, self._lines = faces, lines

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(self._lines) if canvas.bitmap else 0

    def draw(self, canvas: Canvas, box: Box) -> None:
        faces, bitmap = self._faces, canvas.bitmap
        width, height = len(faces[0]), len(faces)
        down = min(box.height // height, box.width // DOTS_A_PIXEL // width * 2)
        if not (bitmap and down):
            return
        across = (down + 1) // 2  # a pixel is about twice as wide as a line is high
        left = canvas.placed(box, width * across * DOTS_A_PIXEL, Align.CENTRE).x
        top = box.y + (box.height - height * down) // 2
        for line in range(height * down):
            colors = (_SPOTS[face] for face in faces[line // down])
            pixels = (pixel(color, line % 2, in_color=bitmap.in_color) for color in colors)
            row = b"".join(dots * across for dots in pixels)
            bitmap.put_rows(left - left % DOTS_A_PIXEL, top + line, [row])
