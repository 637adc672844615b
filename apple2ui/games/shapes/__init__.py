"""Charles A. Hardy's Mine Field (1991), on boards shaped like things."""

from apple2ui.engine.game import Goal, Rules
from apple2ui.play.catalog import Declaration
from apple2ui.settings import Flag, Setting

BOARD = Setting("shapes.board", "")

GAME = Declaration(
    "shapes",
    "Hardy's fields, shaped like things",
    f"{__name__}.app:Shapes",
    rules=Rules(Goal.CLEAR_OR_MARK),
    own_file=Flag("--shape", "play your own board"),
    reads="shape",
)
