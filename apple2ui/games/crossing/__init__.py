"""John Parlin's Mine Field (1990), at home and as a BBS door."""

from pathlib import Path

from apple2ui.engine.game import Goal, Rules
from apple2ui.play.catalog import Declaration
from apple2ui.settings import Flag, Setting, Toggle

SCORE_RETRACED = Setting(
    "score_retraced",
    Toggle.OFF,
    list(Toggle),
    [Flag("--score-retraced", "in crossing, pay for retraced steps too", Toggle.ON)],
)

GAME = Declaration(
    "crossing",
    "Walk across for a high score",
    f"{__name__}.app:CrossingApp",
    title="Mine Field",
    credit="John Parlin",
    picture=Path(__file__).with_name("picture.txt"),
    rules=Rules(Goal.CROSS),
    settings=(SCORE_RETRACED,),
    door=f"{__name__}.door:Door",
)
