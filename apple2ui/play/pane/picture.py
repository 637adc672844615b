"""Paints a field in double hi-res tiles, which come in several sizes."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from apple2ui.engine.game import Face, Outcome
from apple2ui.engine.grid import TOP_LEFT, Grid, Square, Squares
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Point
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.sprites import DOTS_A_PIXEL, Sprite, pixel, sheet
from apple2ui.machine.video import GRAPHICS_WIDTH
from apple2ui.play.scene import Remark, Scene, Sign
from apple2ui.ui.canvas import CELL_DOTS, dots_at

ART = Path(__file__).parent / "art"

Layers = tuple[str, ...]
"""The names of a tile's sprites, from the bottom up."""

Tiles = list[list[Layers]]
"""A field's tiles, row by row."""

FACES: dict[str, Layers] = {
    "0": ("open",),
    **{digit: ("open", digit) for digit in "12345678"},
    Face.COVERED: ("covered",),
    Face.MARKED: ("flag",),
    Face.QUERIED: ("covered", "query"),
    Face.MINE: ("open", "mine"),
    Face.MARKED_MINE: ("flag",),
    Face.FATAL_MINE: ("blown",),
    Face.WRONG_MARK: ("open", "cross"),
}
_FACES_OF_A_WIN = {**FACES, Face.MINE: FACES[Face.MARKED]}
SIGNS: dict[Sign, Layers] = {
    Sign.SHARED: ("shared",),
    Sign.MINE: ("covered", "known"),
    Sign.SAFE: ("covered", "safe"),
    Sign.NEW_MINE: ("blown",),
    Sign.NEW_SAFE: ("covered", "safe"),
    Sign.WRONG_MARK: ("lit", "cross"),
    Sign.BEST_GUESS: ("covered", "query"),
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
_GAUGES = (Sign.UNLIKELY, Sign.POSSIBLE, Sign.EVEN, Sign.LIKELY)


class TileSize(NamedTuple):
    """How large a tile is, in colour pixels and lines."""

    width: int
    height: int

    @property
    def dots(self) -> int:
        return self.width * DOTS_A_PIXEL


SIZES = (TileSize(10, 17), TileSize(8, 13), TileSize(6, 10), TileSize(4, 10))


@cache
def tile(size: TileSize, in_color: bool, layers: tuple[str, ...]) -> Sprite:
    """A base, with overlays on it in order. On the lit base they are black."""
    sprites = sheet(ART, f"tiles-{size.width}x{size.height}", in_color=in_color)
    *lower, top = layers
    if not lower:
        return sprites[top]
    sprite = sprites[top].darkened() if lower == ["lit"] else sprites[top]
    return sprite.over(tile(size, in_color, tuple(lower)))


class PictureView(NamedTuple):
    """Where a field lies on the graphics page, and the size of its tiles."""

    grid: Grid
    size: TileSize
    left: int
    top: int

    @classmethod
    def fitted(cls, grid: Grid, *rooms: range) -> "PictureView | None":
        """A view with the largest tiles that fit, in the first range of lines that has room."""
        for lines in rooms:
            for size in SIZES:
                if size.dots * grid.width > GRAPHICS_WIDTH or size.height * grid.height > len(
                    lines
                ):
                    continue
                left = (GRAPHICS_WIDTH - grid.width * size.dots) // 2 // DOTS_A_PIXEL * DOTS_A_PIXEL
                return cls(
                    grid, size, left, lines.start + (len(lines) - grid.height * size.height) // 2
                )
        return None

    @property
    def bottom(self) -> int:
        """The line after the last."""
        return self.top + self.grid.height * self.size.height

    def square_at(self, point: Point | None) -> Square | None:
        if point is None:
            return None
        square = Square(
            (point.x - self.left) // self.size.dots, (point.y - self.top) // self.size.height
        )
        return square if square in self.grid else None

    def paint(self, bitmap: Bitmap, tiles: Tiles, cursor: Square | None) -> None:
        self._paint_edge(bitmap, TOP_LEFT, self.grid.width, self.grid.height, Color.DARK_BLUE)
        for number, row in enumerate(tiles):
            sprites = [tile(self.size, bitmap.in_color, layers).rows for layers in row]
            lines = [b"".join(parts) for parts in zip(*sprites, strict=True)]
            bitmap.put_rows(self.left, self.top + number * self.size.height, lines)
        if cursor:
            self._paint_edge(bitmap, cursor, 1, 1, Color.YELLOW)

    def _paint_edge(
        self, bitmap: Bitmap, corner: Square, across: int, down: int, color: Color
    ) -> None:
        """Frame some squares. A tile ends in a gap, so the frame takes its neighbours' too."""
        left = self.left + corner.column * self.size.dots
        top = self.top + corner.row * self.size.height
        margin = min(left, DOTS_A_PIXEL)
        width, height = across * self.size.dots + margin, down * self.size.height + 1
        bitmap.outline(left - margin, top - 1, width, height, color)


def tiles_of(scene: Scene, pressed: Squares) -> Tiles:
    looks = _FACES_OF_A_WIN if scene.outcome is Outcome.WON else FACES
    tiles = [[looks[face] for face in row] for row in scene.faces()]
    for column, row in scene.grid.members(pressed):
        tiles[row][column] = ("pressed", *tiles[row][column][1:])
    return tiles


def add_signs(tiles: Tiles, scene: Scene) -> None:
    for sign, (column, row) in scene.signs():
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


def paint_remark(bitmap: Bitmap, line: int, remark: Remark, *, crowded: bool = False) -> None:
    """Paint a remark on two lines, or if `crowded` on one."""
    lines = [remark.text, remark.more]
    if any(sign in _GAUGES for sign, _ in remark.signs):
        lines = ["THE FULLER, THE LIKELIER A MINE:", "TO 15%, 30%, 60%, AND MORE"]
    if crowded:
        bitmap.centre(line, "  ".join(lines), narrow=True)
    else:
        for number, text in enumerate(lines):
            bitmap.centre(line + number * CELL_HEIGHT, text)
