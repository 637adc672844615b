"""This module draws a field on the text page, with one or two cells to a square."""

from functools import lru_cache
from typing import NamedTuple

from apple2ui.engine.game import Face
from apple2ui.engine.grid import Grid, Square, Squares
from apple2ui.machine.charset import Charset, encode
from apple2ui.machine.colors import PLAIN
from apple2ui.machine.keys import Cell, Point
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.play.pane.skins import Skin, TextTile


class TextView(NamedTuple):
    """A view places a field on the text page. `pitch` is how many columns a square takes."""

    grid: Grid
    left: int
    top: int
    pitch: int = 1
    window: tuple[range, range] | None = None
    """If this is given, only these columns and rows of the field are shown."""

    @classmethod
    def centred(cls, grid: Grid, rows: range, widest_doubled: int = 0) -> "TextView":
        pitch = 2 if grid.width <= widest_doubled else 1
        left = (COLUMNS - grid.width * pitch) // 2
        return cls(grid, left, rows.start + (len(rows) - grid.height) // 2, pitch)

    @classmethod
    def clipped(
        cls, grid: Grid, corner: Cell, pitch: int, columns: range, rows: range
    ) -> "TextView":
        """Make a view of only some columns and rows, with its top left at `corner`."""
        left, top = corner.column - columns.start * pitch, corner.row - rows.start
        return cls(grid, left, top, pitch, (columns, rows))

    @property
    def columns(self) -> range:
        return self.window[0] if self.window else range(self.grid.width)

    @property
    def rows(self) -> range:
        on_the_page = range(max(-self.top, 0), min(ROWS - self.top, self.grid.height))
        return self.window[1] if self.window else on_the_page

    @property
    def right(self) -> int:
        """Return the page's column just after the field."""
        return self.left + self.columns.stop * self.pitch

    @property
    def bottom(self) -> int:
        """Return the page's row just below the field."""
        return self.top + self.grid.height

    @property
    def in_view(self) -> Squares:
        return self.grid.box(self.columns, self.rows)

    def shows(self, square: Square) -> bool:
        return square.column in self.columns and square.row in self.rows

    def square_at(self, point: Point | None) -> Square | None:
        if point is None:
            return None
        cell = point.cell
        square = Square((cell.column - self.left) // self.pitch, cell.row - self.top)
        return square if square in self.grid and self.shows(square) else None

    def cell_of(self, square: Square) -> Cell:
        return Cell(self.left + square.column * self.pitch, self.top + square.row)

    def draw_faces(self, page: Page, faces: list[str], skin: Skin) -> None:
        ruled, columns = self.is_ruled(page), self.columns
        for row in self.rows:
            line, first = faces[row][columns.start : columns.stop], Square(columns.start, row)
            cells = _row_cells(skin, line, first, self.pitch, page.charset, ruled)
            page.poke(*self.cell_of(first), *cells)
            # The page must be told of a flashing tile, as the alternate set has no code for one.
            if Face.FATAL_MINE in line:
                for column, face in zip(columns, line, strict=True):
                    if face == Face.FATAL_MINE:
                        self.draw_tile(page, Square(column, row), skin.tiles[face])

    def draw_tile(self, page: Page, square: Square, tile: TextTile) -> None:
        if self.shows(square):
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


@lru_cache(maxsize=4 * ROWS)
def _row_cells(
    skin: Skin, faces: str, first: Square, pitch: int, charset: Charset, ruled: bool
) -> tuple[bytes, bytes]:
    """Return a row's screen codes and colours. It is cached, since a move changes few rows."""
    tiles = [
        skin.tile(face, first.moved(column, 0), ruled=ruled, wide=pitch > 1)
        for column, face in enumerate(faces)
    ]
    codes = b"".join(encode(tile.at_pitch(pitch), tile.style, charset) for tile in tiles)
    return codes, b"".join(bytes([tile.color]) * pitch for tile in tiles)
