"""Declares Ralf Degner's Oberon-Mines (1995), and its settings."""

from pathlib import Path

from apple2ui.engine.layout import LEVELS
from apple2ui.play.catalog import CUSTOM_SIZES, Declaration
from apple2ui.settings import Flag, Setting, Toggle

LEVEL = Setting("mines.level", "beginner", ("beginner", "advanced", "expert", "custom"))
WIDTH = Setting(
    "mines.width", 18, CUSTOM_SIZES.widths, [Flag("--width", "the field's width")], "WIDTH"
)
HEIGHT = Setting(
    "mines.height", 12, CUSTOM_SIZES.heights, [Flag("--height", "the field's height")], "HEIGHT"
)
MINE_COUNT = Setting("mines.mines", 30, range(1, 1000), label="MINES")
DIFFICULTY = Setting[int | None](
    "mines.difficulty", None, LEVELS, [Flag("--level", "the difficulty")]
)
COLOR = Setting(
    "mines.color",
    Toggle.ON,
    list(Toggle),
    label="PICTURE",
    spellings={Toggle.ON: "COLOR", Toggle.OFF: "BLACK AND WHITE"},
)
LIVE_CLOCK = Setting(
    "mines.live_clock",
    Toggle.ON,
    list(Toggle),
    label="CLOCK",
    spellings={Toggle.ON: "LIVE", Toggle.OFF: "ON EACH MOVE"},
)
ONE_BUTTON = Setting(
    "mines.one_button",
    Toggle.OFF,
    list(Toggle),
    [Flag("--one-button", "in mines, the left or the middle button alone chords", Toggle.ON)],
    label="CHORD WITH",
    spellings={Toggle.ON: "ONE BUTTON", Toggle.OFF: "BOTH BUTTONS"},
)

_STORY = """
Ralf Degner wrote Oberon-Mines in 1994 and 1995 for the Oberon System V4, which ran on the Amiga,
the Mac, the IBM PC and many workstations.

We had only his manual. The rules, the three buttons, the smiley and the options are his. The
pictures, the levels' sizes and the keys are ours.
"""

GAME = Declaration(
    "mines",
    "Click fast for a high score",
    f"{__name__}.app:Mines",
    title="Oberon-Mines",
    credit="Ralf Degner",
    story=_STORY,
    picture=Path(__file__).with_name("picture.txt"),
    settings=(WIDTH, HEIGHT, DIFFICULTY, ONE_BUTTON),
    board_sizes=CUSTOM_SIZES,
)
