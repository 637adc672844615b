"""Draws a field with a cell or two to a square. The games differ only in their skin."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from apple2ui.engine.game import Face
from apple2ui.engine.grid import Grid, Square
from apple2ui.machine.charset import Charset, Style, encode
from apple2ui.machine.colors import PLAIN, Color, ink
from apple2ui.machine.keys import Cell
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.session import Session

NUMBER_COLORS = (
    Color.DARK_GREY,
    Color.LIGHT_BLUE,
    Color.GREEN,
    Color.PINK,
    Color.PURPLE,
    Color.ORANGE,
    Color.AQUA,
    Color.WHITE,
    Color.GREY,
)


class Tile(NamedTuple):
    """How one kind of square looks."""

    text: str
    color: int = PLAIN
    style: Style = Style.NORMAL
    wide: str = ""
    """Two characters, for a field drawn at double width, if not the text after a space."""

    def at_pitch(self, pitch: int) -> str:
        return self.text if pitch == 1 else self.wide or f" {self.text}"


class Skin:
    """A tile for each face and digit, made into tables that translate a whole row at once."""

    def __init__(self, tiles: Mapping[str, Tile], cursor_color: int = PLAIN) -> None:
        self.tiles = {Face.HOLE: Tile(" "), **tiles}
        self.cursor_color = cursor_color
        faces = "".join(self.tiles).encode()

        def code_table(pitch: int, place: int) -> bytes:
            codes = (
                encode(t.at_pitch(pitch)[place], t.style, Charset()) for t in self.tiles.values()
            )
            return bytes.maketrans(faces, b"".join(codes))

        self._narrow, self._left, self._right = code_table(1, 0), code_table(2, 0), code_table(2, 1)
        self._colors = bytes.maketrans(faces, bytes(tile.color for tile in self.tiles.values()))

    def row(self, faces: str, pitch: int) -> tuple[bytes, bytes]:
        """Screen codes and colours."""
        row = faces.encode()
        colors = row.translate(self._colors)
        if pitch == 1:
            return row.translate(self._narrow), colors
        return _woven(row.translate(self._left), row.translate(self._right)), _woven(colors, colors)


def _woven(left: bytes, right: bytes) -> bytes:
    return bytes(chain.from_iterable(zip(left, right, strict=True)))


MONOCHROME_TILES = {
    "0": Tile(" "),
    **{str(number): Tile(str(number)) for number in range(1, 9)},
    Face.COVERED: Tile(":", wide="[]"),
    Face.MARKED: Tile("#", wide="##"),
    Face.QUERIED: Tile("?", wide="??"),
    Face.MINE: Tile("*"),
    Face.MARKED_MINE: Tile("*"),
    Face.FATAL_MINE: Tile("*", style=Style.FLASH),
    Face.WRONG_MARK: Tile("X", style=Style.INVERSE),
}

# The same characters, so that nothing is lost on a monochrome monitor.
COLOR_TILES: dict[str, Tile] = {
    **{str(n): Tile(str(n or "."), ink(color)) for n, color in enumerate(NUMBER_COLORS)},
    **{
        face: MONOCHROME_TILES[face]._replace(color=color)
        for face, color in {
            Face.COVERED: ink(Color.BLACK, Color.GREY),
            Face.MARKED: ink(Color.WHITE, Color.RED),
            Face.QUERIED: ink(Color.DARK_BLUE, Color.GREY),
            Face.MINE: ink(Color.BLACK, Color.ORANGE),
            Face.MARKED_MINE: ink(Color.WHITE, Color.RED),
            Face.FATAL_MINE: ink(Color.YELLOW, Color.RED),
            Face.WRONG_MARK: ink(Color.ORANGE),
        }.items()
    },
}
COLOR_SKIN = Skin(COLOR_TILES, ink(Color.YELLOW))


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

    def draw_faces(self, page: Page, faces: list[str], skin: Skin) -> None:
        for row, line in enumerate(faces, self.top):
            page.poke(self.left, row, *skin.row(line, self.pitch))

    def draw(self, page: Page, session: Session, skin: Skin, *, cursor: bool = True) -> None:
        """The field, the cursor, and whatever the coach is pointing at."""
        faces = session.game.faces()
        self.draw_faces(page, faces, skin)

        def restyle(square: Square, style: Style, color: int | None) -> None:
            tile = skin.tiles[faces[square.row][square.column]]
            column, row = self.left + square.column * self.pitch, self.top + square.row
            page.write(column, row, tile.at_pitch(self.pitch), style, color or tile.color)

        if remark := session.remark:
            for number in self.grid.members(remark.numbers):
                restyle(number, Style.FLASH, None)
        if cursor and not session.using_mouse and not session.game.outcome:
            restyle(session.cursor, Style.INVERSE, skin.cursor_color)
        elif remark and remark.square:
            restyle(remark.square, Style.INVERSE, skin.cursor_color)

    def draw_frame(self, page: Page, rule: str, side: str, corner: str, color: int = PLAIN) -> None:
        """An empty `rule` leaves out the top and bottom. Sides that do not fit are left out."""
        sides = self.left > 0 and self.right < COLUMNS
        for row in range(self.top, self.bottom) if sides else ():
            page.write(self.left - 1, row, side, color=color)
            page.write(self.right, row, side, color=color)
        line, end = (rule * COLUMNS)[: self.right - self.left], corner if sides else ""
        for row in (self.top - 1, self.bottom) if rule else ():
            page.write(self.left - len(end), row, end + line + end, color=color)
