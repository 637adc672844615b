"""Oberon's Mines-Elements: live boards inside a text."""

from pathlib import Path

from apple2ui.games import mines
from apple2ui.play.catalog import Declaration
from apple2ui.settings import Flag

GAME = Declaration(
    "lessons",
    "Learn on live boards",
    f"{__name__}.app:Lessons",
    credit="Ralf Degner",
    picture=Path(__file__).with_name("picture.txt"),
    title="Learn",
    part_of=mines.GAME.name,
    own_file=Flag("FILE", "your own text"),
    reads="lesson",
    shares_records_with=mines.GAME.name,
)
