"""Declares Charles A. Hardy's Mine Field (1991), whose boards are shaped like things."""

from pathlib import Path

from apple2ui.engine.game import Goal, Rules
from apple2ui.play.catalog import Declaration
from apple2ui.settings import Flag, Setting

BOARD = Setting("shapes.board", "")

_STORY = """
Charles A. Hardy wrote Mine Field in 1990 and 1991, as shareware for a VGA card and a mouse. We add
VGA to its name, to tell it from John Parlin's.

We had only his manual. The rules and the fifteen shaped boards are his idea. The drawings, the
music and the keys are ours.
"""

GAME = Declaration(
    "shapes",
    "Clear a castle, a ship or a bat",
    f"{__name__}.app:Shapes",
    title="Mine Field VGA",
    credit="Charles Hardy",
    story=_STORY,
    picture=Path(__file__).with_name("picture.txt"),
    rules=Rules(Goal.CLEAR_OR_MARK),
    own_file=Flag("--shape", "play your own board"),
    reads="shape",
)
