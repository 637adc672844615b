"""Draws a field with a cell or two to a square. The games differ only in their skin."""

from functools import cache
from typing import NamedTuple

from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Grid, Square
from apple2ui.machine.charset import Charset, Style, encode
from apple2ui.machine.colors import PLAIN
from apple2ui.machine.keys import Cell
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.machine.switches import Monitor
from apple2ui.play.session import Session
from apple2ui.play.tiles import Skin, Tile


class FieldView(NamedTuple):
    """Where a field lies on the screen. `pitch` is how many columns a square takes."""

    grid: Grid
    left: int
    top: int
    pitch: int = 1

    @classmethod
    def centred(cls, grid: Grid, rows: range, widest_doubled: int = 0) -> "FieldView":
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

    def square_at(self, cell: Cell | None) -> Square | None:
        if cell is None:
            return None
        square = Square((cell.column - self.left) // self.pitch, cell.row - self.top)
        return square if square in self.grid else None

    def cell_of(self, square: Square) -> Cell:
        return Cell(self.left + square.column * self.pitch, self.top + square.row)

    def draw_faces(self, page: Page, faces: list[str], skin: Skin) -> None:
        for row, line in enumerate(faces):
            tiles = (self._tile(page, skin, face, Square(x, row)) for x, face in enumerate(line))
            codes, colors = zip(*(_cells(t, self.pitch, page.charset) for t in tiles), strict=True)
            page.poke(self.left, self.top + row, b"".join(codes), b"".join(colors))
            for column, face in enumerate(line) if page.charset.alternate else ():
                if skin.tiles[face].style is Style.FLASH:
                    self.draw_tile(page, Square(column, row), skin.tiles[face])

    def draw_tile(self, page: Page, square: Square, tile: Tile) -> None:
        page.write(*self.cell_of(square), tile.at_pitch(self.pitch), tile.style, tile.color)

    def draw(self, page: Page, session: Session, skin: Skin, *, cursor: bool = True) -> None:
        """The field, the cursor, and whatever the coach is pointing at."""
        game, remark = session.game, session.remark
        faces = game.faces()
        skin = skin.after_a_win() if game.outcome is Outcome.WON else skin
        self.draw_faces(page, faces, skin)
        for number in self.grid.members(remark.numbers if remark else 0):
            self.draw_tile(
                page,
                number,
                skin.tiles[faces[number.row][number.column]]._replace(style=Style.FLASH),
            )
        shows_cursor = cursor and not session.using_mouse and not game.outcome
        if square := session.cursor if shows_cursor else remark and remark.square:
            self.draw_cursor(page, session, skin, square)

    def draw_cursor(self, page: Page, session: Session, skin: Skin, square: Square) -> None:
        face = session.game.faces()[square.row][square.column]
        tile = skin.under_cursor(self._tile(page, skin, face, square), wide=self.pitch > 1)
        machine = session.context.machine
        chessboard = skin.cover and self.pitch == 1 and not page.shows_mousetext
        if chessboard and machine.monitor is not Monitor.COLOR and machine.can_flash:
            tile = tile._replace(style=Style.FLASH)
        self.draw_tile(page, square, tile)

    def _tile(self, page: Page, skin: Skin, face: str, square: Square) -> Tile:
        wide = self.pitch > 1
        return skin.tile(face, square, ruled=page.shows_mousetext and not wide, wide=wide)

    def draw_frame(self, page: Page, rule: str, side: str, corner: str, color: int = PLAIN) -> None:
        """An empty `rule` leaves out the top and bottom. Sides that do not fit are left out."""
        sides = self.left > 0 and self.right < COLUMNS
        for row in range(self.top, self.bottom) if sides else ():
            page.write(self.left - 1, row, side, color=color)
            page.write(self.right, row, side, color=color)
        line, end = (rule * COLUMNS)[: self.right - self.left], corner if sides else ""
        for row in (self.top - 1, self.bottom) if rule else ():
            page.write(self.left - len(end), row, end + line + end, color=color)


@cache
def _cells(tile: Tile, pitch: int, charset: Charset) -> tuple[bytes, bytes]:
    """A tile's screen codes and colours."""
    return encode(tile.at_pitch(pitch), tile.style, charset), bytes([tile.color]) * pitch
