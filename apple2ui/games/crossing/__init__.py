"""Declares John Parlin's Mine Field (1990), which is played at home or as a BBS door.

A door is a program that a bulletin board system (BBS) runs for one of its callers.
"""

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

_STORY = """
John Parlin wrote Mine Field in 1990, as a door for the callers to a BBS such as RemoteAccess or
QuickBBS. We add BBS to its name, to tell it from Charles Hardy's.

We had only his manual. The walk, the keypad and the month's scores are his. The field's size, the
detector and the screens are ours.
"""

GAME = Declaration(
    "crossing",
    "Walk across for a high score",
    f"{__name__}.app:CrossingApp",
    title="Mine Field BBS",
    credit="John Parlin",
    story=_STORY,
    picture=Path(__file__).with_name("picture.txt"),
    rules=Rules(Goal.CROSS),
    settings=(SCORE_RETRACED,),
    door=f"{__name__}.door:Door",
)
