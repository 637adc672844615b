"""Draws a field with a cell or two to a square. The games differ only in their skin."""

from functools import lru_cache
from typing import NamedTuple

from apple2ui.engine.game import Face
from apple2ui.engine.grid import Grid, Square, Squares
from apple2ui.machine.charset import Charset, encode
from apple2ui.machine.colors import PLAIN
from apple2ui.machine.keys import Cell, Point
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.play.pane.skins import Skin, Tile

_MARGIN = 2


class TextView(NamedTuple):
    """Where a field lies on the screen. `pitch` is how many columns a square takes."""

    grid: Grid
    left: int
    top: int
    pitch: int = 1

    @classmethod
    def centred(cls, grid: Grid, rows: range, widest_doubled: int = 0) -> "TextView":
        pitch = 2 if grid.width <= widest_doubled else 1
        left = (COLUMNS - grid.width * pitch) // 2
        return cls(grid, left, rows.start + (len(rows) - grid.height) // 2, pitch)

    @property
    def right(self) -> int:
        """The column after the last."""
        return self.left + self.grid.width * self.pitch

    @property
    def bottom(self) -> int:
        """The row after the last."""
        return self.top + self.grid.height

    @property
    def first_row(self) -> int:
        """The first row of the field that is on the page."""
        return max(-self.top, 0)

    @property
    def in_view(self) -> Squares:
        columns, rows = range(-self.left, COLUMNS - self.left), range(-self.top, ROWS - self.top)
        return self.grid.box(columns, rows)

    def row_of(self, row: int) -> int:
        return self.top + row

    def following(self, square: Square, rows: range) -> "TextView":
        """This view, moved if the field is too large so that a square shows in those rows."""
        left, top = self.left, self.top
        if self.grid.width > COLUMNS:
            left = -scrolled(max(-left, 0), COLUMNS, self.grid.width, square.column)
        if self.grid.height > len(rows):
            first = scrolled(max(rows.start - top, 0), len(rows), self.grid.height, square.row)
            top = rows.start - first
        return self._replace(left=left, top=top)

    def square_at(self, point: Point | None) -> Square | None:
        if point is None:
            return None
        cell = point.cell
        square = Square((cell.column - self.left) // self.pitch, cell.row - self.top)
        return square if square in self.grid else None

    def cell_of(self, square: Square) -> Cell:
        return Cell(self.left + square.column * self.pitch, self.top + square.row)

    def draw_faces(self, page: Page, faces: list[str], skin: Skin) -> None:
        ruled = self.is_ruled(page)
        for row, line in enumerate(faces[self.first_row :][:ROWS], self.first_row):
            cells = _row_cells(skin, line, row, self.pitch, page.charset, ruled)
            page.poke(self.left, self.top + row, *cells)
            # The page must be told of a flashing tile, as the alternate set has no code for one.
            if Face.FATAL_MINE in line:
                for column, face in enumerate(line):
                    if face == Face.FATAL_MINE:
                        self.draw_tile(page, Square(column, row), skin.tiles[face])

    def draw_tile(self, page: Page, square: Square, tile: Tile) -> None:
        page.write(*self.cell_of(square), tile.at_pitch(self.pitch), tile.style, tile.color)

    def is_ruled(self, page: Page) -> bool:
        """Whether MouseText can draw lines between the covered squares."""
        return page.shows_mousetext and self.pitch == 1

    def draw_frame(self, page: Page, rule: str, side: str, corner: str, color: int = PLAIN) -> None:
        """Frame the field, with sides if they fit, and top and bottom if there is a `rule`."""
        sides = self.left > 0 and self.right < COLUMNS
        for row in range(self.top, self.bottom) if sides else ():
            page.write(self.left - 1, row, side, color=color)
            page.write(self.right, row, side, color=color)
        line, end = (rule * COLUMNS)[: self.right - self.left], corner if sides else ""
        for row in (self.top - 1, self.bottom) if rule else ():
            page.write(self.left - len(end), row, end + line + end, color=color)


def scrolled(first: int, room: int, count: int, place: int) -> int:
    """The first of the rows or columns to show. It stays, until a place comes near the edge."""
    if not first + _MARGIN <= place < first + room - _MARGIN:
        first = place - room // 2
    return max(min(first, count - room), 0)


@lru_cache(maxsize=4 * ROWS)
def _row_cells(
    skin: Skin, faces: str, row: int, pitch: int, charset: Charset, ruled: bool
) -> tuple[bytes, bytes]:
    """A row's screen codes and colours. A move changes few rows, so the others are remembered."""
    tiles = [
        skin.tile(face, Square(column, row), ruled=ruled, wide=pitch > 1)
        for column, face in enumerate(faces)
    ]
    codes = b"".join(encode(tile.at_pitch(pitch), tile.style, charset) for tile in tiles)
    return codes, b"".join(bytes([tile.color]) * pitch for tile in tiles)
