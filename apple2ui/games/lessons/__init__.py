"""Declares Oberon's Mines-Elements, in which boards are played inside a text."""

from pathlib import Path

from apple2ui.games import mines
from apple2ui.play.catalog import Declaration
from apple2ui.settings import Flag

_STORY = """
In September 1994 Ralf Degner added elements to his Oberon-Mines, for the Oberon System V4: boards
that are played inside a text.

We had only his manual. That idea, and what the mouse's buttons do, are his. The sample text, the
way that a board is written in it, and the keys are ours.
"""

GAME = Declaration(
    "lessons",
    "Play boards inside a text",
    f"{__name__}.app:Lessons",
    title="Mines-Elements",
    credit="Ralf Degner",
    story=_STORY,
    picture=Path(__file__).with_name("picture.txt"),
    part_of=mines.GAME.name,
    own_file=Flag("FILE", "your own text"),
    reads="lesson",
    shares_records_with=mines.GAME.name,
)
