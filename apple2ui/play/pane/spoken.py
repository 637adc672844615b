"""This module describes a field in words, for a screen reader.

Rows and columns count from 1, as the field is shown.
"""

from collections import defaultdict

from apple2ui.engine.game import Face
from apple2ui.engine.grid import Square
from apple2ui.play.pane.turning import Orientation
from apple2ui.play.scene import Scene, Sign

_FACES: dict[str, str] = {
    Face.COVERED: "covered",
    Face.MARKED: "flag",
    Face.QUERIED: "question mark",
    Face.MINE: "mine",
    Face.MARKED_MINE: "flagged mine",
    Face.FATAL_MINE: "exploded mine",
    Face.WRONG_MARK: "wrong flag",
    Face.HOLE: "no square",
    "0": "blank",
}
_SIGNS = {
    Sign.NUMBER: "lit",
    Sign.SHARED: "shaded",
    Sign.MINE: "known mine",
    Sign.SAFE: "known safe",
    Sign.NEW_MINE: "shown as a mine",
    Sign.NEW_SAFE: "lit as safe",
    Sign.WRONG_MARK: "wrong flag",
    Sign.BEST_GUESS: "best guess",
}
_MOST_NAMED = 6


class SpokenField:
    """This says what each square of a scene shows, and what the coach has put on it."""

    def __init__(self, scene: Scene, orientation: Orientation) -> None:
        self._scene, self._orientation = scene, orientation
        self._faces = scene.faces()
        self._signs = {square: _SIGNS[sign] for sign, square in scene.signs() if sign in _SIGNS}

    def rows(self) -> list[str]:
        columns, rows = map(range, self._orientation.extent)
        square_at = self._orientation.square_at
        return [
            f"Row {row + 1}: "
            + ", ".join(self._shows(square_at(Square(column, row))) for column in columns)
            for row in rows
        ]

    def cursor(self) -> str:
        cursor = self._scene.cursor
        return f"{self._where(cursor).capitalize()}: {self._shows(cursor)}"

    def signs(self) -> list[str]:
        """Return a line for each kind of highlight in view, which says where it is."""
        places = defaultdict(list)
        for square, sign in self._signs.items():
            places[sign].append(self._where(square))
        return [
            f"{sign.capitalize()}: {'; '.join(its) if len(its) <= _MOST_NAMED else 'many squares'}"
            for sign, its in places.items()
        ]

    def _where(self, square: Square) -> str:
        column, row = self._orientation.place_of(square)
        return f"row {row + 1}, column {column + 1}"

    def _shows(self, square: Square) -> str:
        face = self._faces[square.row][square.column]
        word = _FACES.get(face, face)
        return f"{word} ({self._signs[square]})" if square in self._signs else word
