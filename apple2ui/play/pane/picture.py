"""Paints a field in double hi-res tiles, which come in several sizes."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from apple2ui.engine.game import Face, Outcome
from apple2ui.engine.grid import Grid, Square, Squares
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Point
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.sprites import DOTS_A_PIXEL, Sprite, pixel, sheet
from apple2ui.machine.video import DOTS_A_BYTE, GRAPHICS_WIDTH
from apple2ui.play.pane.text import scrolled
from apple2ui.play.scene import Scene, Sign
from apple2ui.ui.canvas import CELL_DOTS, dots_at

ART = Path(__file__).parent / "art"

Layers = tuple[str, ...]
"""The names of a tile's sprites, from the bottom up."""

Tiles = list[list[Layers]]
"""A field's tiles, row by row."""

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
    Sign.MINE: ("pressed", "known"),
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
    """How large a tile is, in colour pixels and lines."""

    width: int
    height: int

    @property
    def dots(self) -> int:
        return self.width * DOTS_A_PIXEL


SIZES = (TileSize(10, 17), TileSize(8, 13), TileSize(6, 10), TileSize(4, 10))
"""Those that have art of their own."""
DOUBLE = TileSize(16, 26)
"""For a lesson's few squares."""
SQUAT = (TileSize(6, 8), TileSize(4, 8))
"""For a large field with words under it."""
_SMALLEST_WITH_FIGURES = TileSize(6, 10)


@cache
def tile(size: TileSize, in_color: bool, layers: tuple[str, ...]) -> Sprite:
    """A base, with overlays on it in order. On the lit base they are black."""
    if size == DOUBLE:
        return tile(TileSize(8, 13), in_color, layers).doubled(DOTS_A_PIXEL if in_color else 2)
    if size in SQUAT:
        *face, _, gap = tile(size._replace(height=10), in_color, layers).rows[1:]
        return Sprite((*face, gap))
    sprites = sheet(ART, f"tiles-{size.width}x{size.height}", in_color=in_color)
    *lower, top = layers
    if not lower:
        return sprites[top]
    sprite = sprites[top].darkened() if lower == ["lit"] else sprites[top]
    return sprite.over(tile(size, in_color, tuple(lower)))


class PictureView(NamedTuple):
    """Where a field lies on the graphics page, the size of its tiles, and which of them show."""

    size: TileSize
    left: int
    top: int
    columns: range
    rows: range

    @classmethod
    def fitted(
        cls, grid: Grid, *rooms: range, sizes: Sequence[TileSize] = SIZES
    ) -> "PictureView | None":
        """A view with the largest tiles that fit, in the first range of lines that has room."""
        views = (cls.clipped(grid, lines, size) for lines in rooms for size in sizes)
        whole = (range(grid.width), range(grid.height))
        return next((view for view in views if (view.columns, view.rows) == whole), None)

    @classmethod
    def clipped(cls, grid: Grid, lines: range, size: TileSize) -> "PictureView":
        """A view of as much of a field as fits."""
        across = min(GRAPHICS_WIDTH // size.dots, grid.width)
        down = min(len(lines) // size.height, grid.height)
        left = (GRAPHICS_WIDTH - across * size.dots) // 2 // DOTS_A_PIXEL * DOTS_A_PIXEL
        top = lines.start + (len(lines) - down * size.height) // 2
        return cls(size, left, top, range(across), range(down))

    @property
    def bottom(self) -> int:
        """The line after the last."""
        return self.top + len(self.rows) * self.size.height

    @property
    def has_room_for_figures(self) -> bool:
        return self.size >= _SMALLEST_WITH_FIGURES

    @property
    def first_row(self) -> int:
        return self.rows.start

    def row_of(self, row: int) -> int:
        """The row of text in which the middle of a row of squares lies."""
        return self.point_of(0, row + 0.5).y // CELL_HEIGHT

    def point_of(self, across: float, down: float) -> Point:
        """Where a place on the field is, which is measured in squares."""
        x, y = (
            (across - self.columns.start) * self.size.dots,
            (down - self.rows.start) * self.size.height,
        )
        return Point(self.left + int(x), self.top + int(y))

    def following(self, square: Square, grid: Grid) -> "PictureView":
        """This view, moved if the field is too large so that a square shows."""
        across, down = len(self.columns), len(self.rows)
        column = scrolled(self.columns.start, across, grid.width, square.column)
        row = scrolled(self.rows.start, down, grid.height, square.row)
        return self._replace(columns=range(column, column + across), rows=range(row, row + down))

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
        corner = Square(self.columns.start, self.rows.start)
        self._paint_edge(bitmap, corner, len(self.columns), len(self.rows), Color.DARK_BLUE)
        for row in self.rows:
            shown = tiles[row][self.columns.start : self.columns.stop]
            sprites = [tile(self.size, bitmap.in_color, layers).rows for layers in shown]
            lines = [b"".join(parts) for parts in zip(*sprites, strict=True)]
            bitmap.put_rows(*self.point_of(corner.column, row), lines)
        for square, figure in figures.items() if self.has_room_for_figures else ():
            self._paint_figure(bitmap, square, figure)
        if cursor and self.shows(cursor):
            is_lit = tiles[cursor.row][cursor.column][0] == "lit"
            self._paint_edge(bitmap, cursor, 1, 1, Color.RED if is_lit else Color.YELLOW)

    def _paint_figure(self, bitmap: Bitmap, square: Square, figure: str) -> None:
        """Write two small digits on a tile, above the foot of its gauge."""
        left, top = self.point_of(*square)
        width, height = self.size.dots - DOTS_A_PIXEL, self.size.height - 3
        bitmap.fill(left, top, width, height, Color.BLACK)
        x = (left + width // 2 - DOTS_A_BYTE // 2) // DOTS_A_BYTE * DOTS_A_BYTE
        bitmap.write_digits(x, top + (height - CELL_HEIGHT + 1) // 2, figure)

    def _paint_edge(
        self, bitmap: Bitmap, corner: Square, across: int, down: int, color: Color
    ) -> None:
        """Frame some squares. A tile ends in a gap, so the frame takes its neighbours' too."""
        left, top = self.point_of(*corner)
        margin, spare = min(left, DOTS_A_PIXEL), DOTS_A_PIXEL * (self.size == DOUBLE)
        width, height = across * self.size.dots + margin - spare, down * self.size.height + 1
        bitmap.outline(left - margin, top - 1, width, height, color)


def tiles_of(scene: Scene, pressed: Squares) -> Tiles:
    looks = _FACES_OF_A_WIN if scene.outcome is Outcome.WON else FACES
    tiles = [[looks[face] for face in row] for row in scene.faces()]
    for column, row in scene.grid.members(pressed):
        tiles[row][column] = ("pressed", *tiles[row][column][1:])
    return tiles


def add_signs(tiles: Tiles, signs: Iterable[tuple[Sign, Square]]) -> None:
    for sign, (column, row) in signs:
        tiles[row][column] = SIGNS.get(sign) or ("lit", *tiles[row][column][1:])


def paint_miniature(bitmap: Bitmap, faces: list[str], columns: range, rows: range) -> None:
    """Paint a field as spots of colour, as large as fit in the middle of some cells."""
    room_across, room_down = len(columns) * CELL_DOTS // DOTS_A_PIXEL, len(rows) * CELL_HEIGHT
    width, height = len(faces[0]), len(faces)
    if not (down := min(room_down // height, room_across // width * 2)):
        return
    across = (down + 1) // 2  # a pixel is about twice as wide as a line is high
    left = dots_at(columns.start) + (room_across - width * across) // 2 * DOTS_A_PIXEL
    top = rows.start * CELL_HEIGHT + (room_down - height * down) // 2
    for line in range(height * down):
        colors = (_SPOTS[face] for face in faces[line // down])
        pixels = (pixel(color, line % 2, in_color=bitmap.in_color) for color in colors)
        bitmap.put_rows(left, top + line, [b"".join(dots * across for dots in pixels)])
