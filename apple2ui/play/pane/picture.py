"""Paints a field in double hi-res tiles, which come in several sizes."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from apple2ui.engine.game import Face, Outcome
from apple2ui.engine.grid import Grid, Square, Squares
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.keys import Point
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.sprites import DOTS_A_PIXEL, Sprite, sheet
from apple2ui.machine.video import GRAPHICS_WIDTH
from apple2ui.play.scene import Remark, Scene, Sign

ART = Path(__file__).parent / "art"

Layers = tuple[str, ...]
"""The names of a tile's sprites, from the bottom up."""

Tiles = list[list[Layers]]
"""A field's tiles, row by row."""

_FACES: dict[str, Layers] = {
    "0": ("open",),
    **{digit: ("open", digit) for digit in "12345678"},
    Face.COVERED: ("covered",),
    Face.MARKED: ("covered", "flag"),
    Face.QUERIED: ("covered", "query"),
    Face.MINE: ("open", "mine"),
    Face.MARKED_MINE: ("covered", "flag"),
    Face.FATAL_MINE: ("blown", "mine"),
    Face.WRONG_MARK: ("open", "cross"),
}
_FACES_OF_A_WIN = {**_FACES, Face.MINE: _FACES[Face.MARKED]}
_SIGNS: dict[Sign, Layers] = {
    Sign.SHARED: ("covered", "shared"),
    Sign.MINE: ("covered", "known"),
    Sign.SAFE: ("covered", "safe"),
    Sign.NEW_MINE: ("blown", "mine"),
    Sign.NEW_SAFE: ("covered", "safe"),
    Sign.WRONG_MARK: ("lit", "cross"),
    Sign.BEST_GUESS: ("covered", "query"),
    Sign.UNLIKELY: ("odds1",),
    Sign.POSSIBLE: ("odds2",),
    Sign.EVEN: ("odds3",),
    Sign.LIKELY: ("odds4",),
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
    """A base, with overlays on it in order."""
    sprites = sheet(ART, f"tiles-{size.width}x{size.height}", in_color=in_color)
    *lower, top = layers
    return sprites[top].over(tile(size, in_color, tuple(lower))) if lower else sprites[top]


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

    def paint(self, bitmap: Bitmap, tiles: Tiles) -> None:
        for number, row in enumerate(tiles):
            sprites = [tile(self.size, bitmap.in_color, layers).rows for layers in row]
            lines = [b"".join(parts) for parts in zip(*sprites, strict=True)]
            bitmap.put_rows(self.left, self.top + number * self.size.height, lines)


def tiles_of(scene: Scene, pressed: Squares) -> Tiles:
    looks = _FACES_OF_A_WIN if scene.outcome is Outcome.WON else _FACES
    tiles = [[looks[face] for face in row] for row in scene.faces()]
    for column, row in scene.grid.members(pressed):
        tiles[row][column] = ("pressed", *tiles[row][column][1:])
    return tiles


def add_signs(tiles: Tiles, scene: Scene) -> None:
    for sign, (column, row) in scene.signs():
        tiles[row][column] = _SIGNS.get(sign) or ("lit", *tiles[row][column][1:])


def add_cursor(tiles: Tiles, cursor: Square, *, in_color: bool) -> None:
    base, *rest = tiles[cursor.row][cursor.column]
    # With no colour to pick it out, a frame is lost among the covered squares.
    base = "spark" if base == "covered" and not in_color else base
    tiles[cursor.row][cursor.column] = (base, *rest, "cursor")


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
