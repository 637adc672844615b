"""A skin decides how a game's squares look on the text page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from apple2ui.engine.game import Face
from apple2ui.engine.grid import Square
from apple2ui.machine.charset import BLOCK, CORNER, Style
from apple2ui.machine.colors import PLAIN, Color, background, ink
from apple2ui.play.scene import Sign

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
# For each colour of square, the one that it takes turns with where the squares form a chessboard.
_PARTNERS = {
    Color.BLACK: Color.DARK_GREY,
    Color.RED: Color.PINK,
    Color.DARK_BLUE: Color.BLUE,
    Color.PURPLE: Color.PINK,
    Color.DARK_GREEN: Color.GREEN,
    Color.DARK_GREY: Color.GREY,
    Color.BLUE: Color.DARK_BLUE,
    Color.LIGHT_BLUE: Color.BLUE,
    Color.BROWN: Color.ORANGE,
    Color.ORANGE: Color.BROWN,
    Color.GREY: Color.DARK_GREY,
    Color.PINK: Color.RED,
    Color.GREEN: Color.DARK_GREEN,
    Color.YELLOW: Color.ORANGE,
    Color.AQUA: Color.GREEN,
    Color.WHITE: Color.GREY,
}


class TextTile(NamedTuple):
    """A text tile gives one square's character, colour and style."""

    text: str
    color: int = PLAIN
    style: Style = Style.NORMAL
    wide: str = ""
    """These two characters are drawn at double width. The default is a space and then the text."""

    def at_pitch(self, pitch: int) -> str:
        return self.text if pitch == 1 else self.wide or f" {self.text}"


MONOCHROME_TILES = {
    Face.HOLE: TextTile(" "),
    "0": TextTile(" "),
    **{str(number): TextTile(str(number)) for number in range(1, 9)},
    Face.COVERED: TextTile(":", wide="[]"),
    Face.MARKED: TextTile("#", wide="##"),
    Face.QUERIED: TextTile("?", wide="??"),
    Face.MINE: TextTile("*"),
    Face.MARKED_MINE: TextTile("*"),
    Face.FATAL_MINE: TextTile("*", style=Style.FLASH),
    Face.WRONG_MARK: TextTile("X", style=Style.INVERSE),
}

# The same characters, so that nothing is lost on a monochrome monitor.
COLOR_TILES: dict[str, TextTile] = {
    **MONOCHROME_TILES,
    **{str(n): TextTile(str(n or "."), ink(color)) for n, color in enumerate(NUMBER_COLORS)},
    **{
        face: MONOCHROME_TILES[face]._replace(color=color)
        for face, color in {
            Face.MARKED: ink(Color.WHITE, Color.RED),
            Face.QUERIED: ink(Color.DARK_BLUE, Color.GREY),
            Face.MINE: ink(Color.BLACK, Color.ORANGE),
            Face.MARKED_MINE: ink(Color.WHITE, Color.RED),
            Face.FATAL_MINE: ink(Color.YELLOW, Color.RED),
            Face.WRONG_MARK: ink(Color.ORANGE),
        }.items()
    },
}
PRESSED = TextTile(":", ink(Color.DARK_GREY), wide="::")
SIGNS = {
    Sign.SHARED: TextTile("=", ink(Color.BLACK, Color.LIGHT_BLUE), wide="=="),
    Sign.MINE: TextTile("*", ink(Color.ORANGE)),
    Sign.SAFE: TextTile("+", ink(Color.GREEN)),
    Sign.NEW_MINE: TextTile("*", ink(Color.ORANGE), Style.INVERSE),
    Sign.NEW_SAFE: TextTile("+", ink(Color.GREEN), Style.INVERSE),
    Sign.WRONG_MARK: TextTile("X", ink(Color.ORANGE), Style.INVERSE),
    Sign.BEST_GUESS: TextTile("?", ink(Color.AQUA), Style.INVERSE),
    # The likelier a mine, the more light.
    Sign.UNLIKELY: TextTile("-", ink(Color.GREEN, Color.DARK_GREEN), wide="--"),
    Sign.POSSIBLE: TextTile("=", ink(Color.YELLOW, Color.BROWN), wide="=="),
    Sign.EVEN: TextTile("%", ink(Color.ORANGE), Style.INVERSE, wide="%%"),
    Sign.LIKELY: TextTile("@", ink(Color.PINK), Style.INVERSE, wide="@@"),
}
_FOUND_MINE = TextTile("#", ink(Color.WHITE, Color.DARK_GREEN), wide="##")


@dataclass(frozen=True, eq=False)
class Skin:
    """A skin gives a game its look: a tile for each face, and a colour for each covered square."""

    tiles: Mapping[str, TextTile]
    cover: Callable[[Square], Color] | None = None
    """This colours each covered square. With None they are all plain, as in the classic game."""
    cursor: Color = Color.WHITE
    scenery: Callable[[Square], TextTile] | None = None
    """This fills the holes of a field that is a picture."""
    restored: bool = False
    """Whether the open squares have their colours back, as a picture's do after a win."""

    def tile(self, face: str, square: Square, *, ruled: bool, wide: bool) -> TextTile:
        """Return how a square looks.

        With `ruled`, MouseText draws lines between covered squares.
        """
        if face == Face.HOLE and self.scenery:
            return self.scenery(square)
        if not self.cover:
            return self.tiles[face]
        color = self.cover(square)
        if self.restored and face.isdigit():
            return self.tiles[face]._replace(color=ink(Color.BLACK, color))
        if face == Face.MARKED and color is Color.RED:
            return self.tiles[face]._replace(color=ink(Color.RED, Color.WHITE))
        if face != Face.COVERED:
            return self.tiles[face]
        if ruled:
            return TextTile(CORNER, ink(Color.BLACK, color))
        # A chessboard. Its characters are for a monochrome monitor, and vanish on a colour one.
        odd = (square.column + square.row) % 2
        shade = _PARTNERS[color] if odd else color
        style = Style.NORMAL if odd or wide else Style.INVERSE
        return self.tiles[face]._replace(color=ink(shade, shade), style=style)

    def under_cursor(self, tile: TextTile, *, wide: bool) -> TextTile:
        """Return a tile with the cursor on it, to stand out from any colour or chessboard."""
        covered = self.cover and tile.text in (CORNER, Face.COVERED)
        pale = covered and background(tile.color) in (Color.YELLOW, Color.WHITE, Color.ORANGE)
        color = Color.RED if pale else self.cursor
        if tile.text == CORNER:
            return TextTile(BLOCK, ink(color))
        if covered and wide:
            return tile._replace(color=ink(color, color), style=Style.INVERSE)
        if tile.style is Style.INVERSE:
            return tile._replace(color=ink(Color.BLACK, color), style=Style.NORMAL)
        return tile._replace(color=ink(color), style=Style.INVERSE)

    @cached_property
    def after_a_win(self) -> "Skin":
        """Return the skin for a won field. A coloured skin shows every mine as flagged."""
        found: dict[str, TextTile] = dict.fromkeys((Face.MINE, Face.MARKED_MINE), _FOUND_MINE)
        won = replace(self, tiles={**self.tiles, **found}, restored=bool(self.scenery))
        return won if self.cover else self


def color_skin(
    cover: Callable[[Square], Color], scenery: Callable[[Square], TextTile] | None = None
) -> Skin:
    return Skin(COLOR_TILES, cover, Color.YELLOW, scenery)


BLUE_SKIN = color_skin(lambda _: Color.BLUE)
