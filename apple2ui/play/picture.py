"""Paints a field in double hi-res tiles."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

from apple2ui.engine.game import Face, Outcome
from apple2ui.engine.grid import Grid, Square
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.keys import Point
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.sprites import DOTS_A_PIXEL
from apple2ui.machine.video import GRAPHICS_WIDTH
from apple2ui.play.remark import Remark, Sign
from apple2ui.play.session import Opening, Session
from apple2ui.play.tileset import TileSize, largest_size, tile

Layers = tuple[str, ...]
"""The names of a tile's sprites, from the bottom up."""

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
RIPPLE_SPEED = 45  # squares a second
_BLAST_SHARE = 0.1  # of the finale, for each frame of one mine's blast
_SWEEP_WIDTH = 3


class FieldPicture(NamedTuple):
    """Where a field lies on the graphics page, and the size of its tiles."""

    grid: Grid
    size: TileSize
    left: int
    top: int

    @classmethod
    def fitted(cls, grid: Grid, *rooms: range) -> "FieldPicture | None":
        """In the first range of lines that has room for it."""
        for lines in rooms:
            if size := largest_size(grid, GRAPHICS_WIDTH, len(lines)):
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

    def paint(self, bitmap: Bitmap, session: Session, finale: float | None) -> None:
        """`finale` is how far that has gone, if it is going."""
        game = session.game
        looks = _FACES_OF_A_WIN if game.outcome is Outcome.WON else _FACES
        tiles = [[looks[face] for face in row] for row in game.faces()]
        for column, row in self.grid.members(session.pressed):
            tiles[row][column] = ("pressed", *tiles[row][column][1:])
        if finale:
            (_sweep if game.outcome is Outcome.WON else _chain)(tiles, session, finale)
        elif not game.outcome:
            _ripple(tiles, session)
        for sign, (column, row) in session.signs():
            tiles[row][column] = _SIGNS.get(sign) or ("lit", *tiles[row][column][1:])
        if cursor := session.shown_cursor:
            base, *rest = tiles[cursor.row][cursor.column]
            # With no colour to pick it out, a frame is lost among the covered squares.
            base = "spark" if base == "covered" and not bitmap.in_color else base
            tiles[cursor.row][cursor.column] = (base, *rest, "cursor")
        self.paint_tiles(bitmap, tiles)

    def paint_tiles(self, bitmap: Bitmap, tiles: list[list[Layers]]) -> None:
        for number, row in enumerate(tiles):
            sprites = [tile(self.size, bitmap.in_color, layers).rows for layers in row]
            lines = [b"".join(parts) for parts in zip(*sprites, strict=True)]
            bitmap.put_rows(self.left, self.top + number * self.size.height, lines)


def paint_remark(bitmap: Bitmap, line: int, remark: Remark, *, crowded: bool = False) -> None:
    """On two lines, or if `crowded` on one."""
    lines = [remark.text, remark.more]
    if any(sign in _GAUGES for sign, _ in remark.signs):
        lines = ["THE FULLER, THE LIKELIER A MINE:", "TO 15%, 30%, 60%, AND MORE"]
    if crowded:
        bitmap.centre(line, "  ".join(lines), narrow=True)
    else:
        for number, text in enumerate(lines):
            bitmap.centre(line + number * CELL_HEIGHT, text)


def ripple_ends_at(session: Session) -> float | None:
    """For an opening, as against a single number."""
    opening = session.opening
    if not opening or opening.squares.bit_count() == 1 or not session.context.machine.can_flash:
        return None
    return opening.at + (_reach(session.game.grid, opening) + 1) / RIPPLE_SPEED


@lru_cache(maxsize=1)
def _reach(grid: Grid, opening: Opening) -> float:
    return max(dist(square, opening.centre) for square in grid.members(opening.squares))


def _ripple(tiles: list[list[Layers]], session: Session) -> None:
    """Every number can be read at once; only the ground under it sinks as the wave passes."""
    opening, now, end = session.opening, session.context.machine.now, ripple_ends_at(session)
    if not opening or not end or not opening.at < now < end:
        return
    front = (now - opening.at) * RIPPLE_SPEED
    for column, row in session.game.grid.members(opening.squares & session.game.state.opened):
        ahead = dist((column, row), opening.centre) - front
        if ahead > -1:
            _, *number = tiles[row][column]
            tiles[row][column] = ("pressed" if ahead > 0 or number else "spark", *number)


def _chain(tiles: list[list[Layers]], session: Session, progress: float) -> None:
    """The mines go off one after another, outward from the fatal one."""
    game = session.game
    assert game.layout
    fatal = game.grid.square(game.state.exploded)
    mines = game.grid.members(game.layout.mines & ~game.state.marked)
    distances = {mine: dist(mine, fatal) for mine in mines}
    furthest = max(distances.values()) or 1
    for (column, row), distance in distances.items():
        since = progress - distance / furthest * (1 - 2 * _BLAST_SHARE)
        if since < 0:
            tiles[row][column] = ("covered", "mine")
        elif since < 2 * _BLAST_SHARE:
            tiles[row][column] = ("open", "blast1" if since < _BLAST_SHARE else "blast2")


def _sweep(tiles: list[list[Layers]], session: Session, progress: float) -> None:
    """A glint crosses a won field."""
    grid = session.game.grid
    front = progress * (grid.width + grid.height + _SWEEP_WIDTH)
    for column, row in grid.members(grid.squares):
        if 0 <= front - column - row < _SWEEP_WIDTH:
            tiles[row][column] = ("spark", *tiles[row][column][1:])
