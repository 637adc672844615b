"""This module paints a field in double hi-res tiles."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from apple2ui.engine.game import Face, Outcome
from apple2ui.engine.grid import Square, Squares
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.glass import DOT_SHAPE, REAL_GLASS
from apple2ui.machine.keys import Box, Point
from apple2ui.machine.sprites import DOTS_A_PIXEL, Sprite, pixel
from apple2ui.machine.typeface import small_figures
from apple2ui.machine.video import DOTS_A_BYTE
from apple2ui.play.pane.tiles import FIGURE, Layers, TileSize, gap_width, tile
from apple2ui.play.pane.turning import Orientation
from apple2ui.play.scene import Scene, Sign
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.layout import Part


class Tiles:
    """This holds the layers of each square in view, to be changed before they are painted."""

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

    def on_base(self, base: str) -> list[Square]:
        """Return the squares whose bottom layer is this one."""
        return [
            self._corner.moved(across, down)
            for down, row in enumerate(self.rows)
            for across, layers in enumerate(row)
            if layers[0] == base
        ]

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


_NARROWEST_IN_COLOR = 32  # for figures, whose sharp bytes must lie wholly inside the tile
_NARROWEST_WITH_LARGE_FIGURES = 60
_LOWEST_WITH_A_BOLD_EDGE = 10  # on a lower tile it would hide part of the digit
_REMEMBERED_ROWS = 200


@lru_cache(maxsize=_REMEMBERED_ROWS)
def _row_of_tiles(size: TileSize, in_color: bool, tiles: tuple[Layers, ...]) -> list[bytes]:
    """Join a row of tiles into lines of dots. It is cached, since a move changes few rows."""
    sprites = [tile(size, in_color, layers).rows for layers in tiles]
    return [b"".join(parts) for parts in zip(*sprites, strict=True)]


class PictureView(NamedTuple):
    """This says where a field lies on the picture, how large its tiles are, and which show."""

    size: TileSize
    box: Box
    """The field is seen through this box, which may cut the tiles at its edge."""
    origin: Point
    """This is the whole field's top left, which lies outside `box` once it has scrolled."""
    orientation: Orientation

    @property
    def columns(self) -> range:
        """Return the field's own columns that are at least partly in view."""
        across, down = self._places_in_view()
        return down if self.orientation.is_turned else across

    @property
    def rows(self) -> range:
        across, down = self._places_in_view()
        if not self.orientation.is_turned:
            return down
        height = self.orientation.grid.height
        return range(height - across.stop, height - across.start)

    def point_of(self, across: float, down: float) -> Point:
        """Return the point on the picture for a position on the field, given in squares."""
        if self.orientation.is_turned:
            across, down = self.orientation.grid.height - down, across
        x, y = self.origin
        return Point(x + int(across * self.size.dots), y + int(down * self.size.height))

    def box_of(self, square: Square) -> Box:
        (column, row), (dots, height) = self.orientation.place_of(square), self.size
        return Box(self.origin.x + column * dots, self.origin.y + row * height, dots, height)

    def shows(self, square: Square) -> bool:
        return square.column in self.columns and square.row in self.rows

    def square_at(self, point: Point | None) -> Square | None:
        if not (point and self.box.holds(point)):
            return None
        x, y = point.x - self.origin.x, point.y - self.origin.y
        return self.orientation.square_at(Square(x // self.size.dots, y // self.size.height))

    def paint(
        self, bitmap: Bitmap, tiles: Tiles, cursor: Square | None, figures: Mapping[Square, str]
    ) -> None:
        """Paint the tiles, the figures of the odds, and the cursor.

        Small tiles cannot hold sharp figures amid colour, so with figures they are painted in
        monochrome.
        """
        in_color, framed = bitmap.in_color, self._with_its_edge(self.box)
        if is_sharp := bool(figures) and self.size.dots < _NARROWEST_IN_COLOR:
            bitmap.in_color = False
            bitmap.sharpen(*framed)
            tiles.replace(dict.fromkeys(_GAUGES, FACES[Face.COVERED]))
            tiles.update({square: (FIGURE, figure) for square, figure in figures.items()})
        self._paint_edge(bitmap, self.box, Color.DARK_BLUE)
        with bitmap.clipped_to(self.box):
            self._paint_tiles(bitmap, tiles)
            for square, figure in () if is_sharp else figures.items():
                self._paint_figure(bitmap, square, figure)
        with bitmap.clipped_to(framed):
            if self.size.height < _LOWEST_WITH_A_BOLD_EDGE:
                # So small a sign touches the sides of its tile, and needs a lit margin to be read.
                for square in tiles.on_base("lit"):
                    self._paint_edge(bitmap, self.box_of(square), Color.YELLOW)
            if cursor and self.shows(cursor):
                self._paint_cursor(bitmap, cursor, tiles[cursor])
        bitmap.in_color = in_color

    def paint_halo(self, bitmap: Bitmap, square: Square) -> None:
        """Ring a square widely enough to be seen round the finger that covers it."""
        with bitmap.clipped_to(self._with_its_edge(self.box)):
            self._paint_edge(bitmap, self.box_of(square).grown(*self.size), Color.ORANGE)

    def _places_in_view(self) -> tuple[range, range]:
        """Return the columns and rows in view, counted as they are shown after any turning."""
        (dots, height), (x, y), box = self.size, self.origin, self.box
        return (
            range((box.x - x) // dots, ceil((box.right - x) / dots)),
            range((box.y - y) // height, ceil((box.bottom - y) / height)),
        )

    def _paint_tiles(self, bitmap: Bitmap, tiles: Tiles) -> None:
        is_turned, (across, down) = self.orientation.is_turned, self._places_in_view()
        shown = zip(*reversed(tiles.rows), strict=True) if is_turned else map(tuple, tiles.rows)
        lines = [line for row in shown for line in _row_of_tiles(self.size, bitmap.in_color, row)]
        (dots, height), (x, y) = self.size, self.origin
        bitmap.put_rows(x + across.start * dots, y + down.start * height, lines)

    def _paint_cursor(self, bitmap: Bitmap, cursor: Square, layers: Layers) -> None:
        box = self.box_of(cursor)
        if layers[0] == FIGURE:  # a frame would be lost among the bright squares
            bitmap.invert(box.x, box.y, box.width - 2, box.height - 1)
        else:
            self._paint_edge(bitmap, box, Color.RED if layers[0] == "lit" else Color.YELLOW)

    def _paint_figure(self, bitmap: Bitmap, square: Square, figure: str) -> None:
        """Write two small digits on a tile, above the foot of its gauge."""
        left, top, _, _ = self.box_of(square)
        width, height = self.size.dots - gap_width(self.size), self.size.height - self._gauge_foot
        bitmap.fill(left, top, width, height, Color.BLACK)
        first, second, middle, fourth, last = small_figures().set(figure).rows
        digits = Sprite((first, second, second, middle, fourth, fourth, last))
        if self.size.dots >= _NARROWEST_WITH_LARGE_FIGURES:
            digits = digits.stretched(2 * digits.width, 2 * digits.height, step=1)
        # The digits begin with a byte, so that as few as can be lose their colour.
        x = (left + (width - digits.width + DOTS_A_BYTE) // 2) // DOTS_A_BYTE * DOTS_A_BYTE
        bitmap.put_sharp(x, top + (height - digits.height) // 2, digits.rows)

    @property
    def _gauge_foot(self) -> int:
        """Return how many lines at the foot of a tile are left uncovered by its figure."""
        return 3 * gap_width(self.size) // DOTS_A_PIXEL

    def _paint_edge(self, bitmap: Bitmap, tiles: Box, color: Color) -> None:
        lines = 1 if self.size.height < _LOWEST_WITH_A_BOLD_EDGE else 2
        edge = self._with_its_edge(tiles)
        spare = gap_width(self.size) - DOTS_A_PIXEL
        bitmap.outline(*edge._replace(width=edge.width - spare), color, lines)

    @staticmethod
    def _with_its_edge(tiles: Box) -> Box:
        """Grow a box of tiles up and left, to make room for a frame.

        Each tile ends in a gap at its right and its foot, so the other two sides of a frame use the
        neighbours' gaps.
        """
        margin = min(max(tiles.x, 0), DOTS_A_PIXEL)
        return Box(tiles.x - margin, tiles.y - 1, tiles.width + margin, tiles.height + 1)


def tiles_of(scene: Scene, view: PictureView, pressed: Squares) -> Tiles:
    """Choose the tile for each square in view, before any signs are added."""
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
    """A miniature shows a field as spots of colour. On the text page it shows nothing."""

    is_picture = True

    def __init__(self, faces: list[str], lines: int) -> None:
        self._faces, self._lines = faces, lines

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(self._lines) if canvas.bitmap else 0

    def ample_height(self, canvas: Canvas, width: int) -> int:
        """Ask for the height at which it would fill the width, except on the real glass."""
        to_scale = int(width * DOT_SHAPE * len(self._faces) / len(self._faces[0]))
        least = self.height(canvas, width)
        return least if canvas.glass == REAL_GLASS else max(to_scale, least)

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
