"""Oberon's Mines-Elements: live boards inside a text."""

from pathlib import Path

from apple2ui.games import mines
from apple2ui.play.catalog import Declaration
from apple2ui.settings import Flag

GAME = Declaration(
    "lessons",
    "Play boards inside a text",
    f"{__name__}.app:Lessons",
    title="Mines-Elements",
    credit="Ralf Degner",
    picture=Path(__file__).with_name("picture.txt"),
    part_of=mines.GAME.name,
    own_file=Flag("FILE", "your own text"),
    reads="lesson",
    shares_records_with=mines.GAME.name,
)
