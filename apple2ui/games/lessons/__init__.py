"""Oberon's Mines-Elements: live boards inside a text."""

from apple2ui.games import mines
from apple2ui.play.catalog import Declaration
from apple2ui.settings import Flag

GAME = Declaration(
    "lessons",
    "Learn to play, on live boards",
    f"{__name__}.app:Lessons",
    own_file=Flag("FILE", "your own text"),
    reads="lesson",
    shares_records_with=mines.GAME.name,
)
