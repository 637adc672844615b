"""Charles A. Hardy's Mine Field (1991), on boards shaped like things."""

from pathlib import Path

from apple2ui.engine.game import Goal, Rules
from apple2ui.play.catalog import Declaration
from apple2ui.settings import Flag, Setting

BOARD = Setting("shapes.board", "")

GAME = Declaration(
    "shapes",
    "Clear a castle, a ship or a bat",
    f"{__name__}.app:Shapes",
    title="Mine Field",
    credit="Charles Hardy",
    picture=Path(__file__).with_name("picture.txt"),
    rules=Rules(Goal.CLEAR_OR_MARK),
    own_file=Flag("--shape", "play your own board"),
    reads="shape",
)
