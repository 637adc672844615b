"""Aaron Heiss's Minefield (2001): a file for each screen of its manual."""

from apple2ui.engine.layout import LEVELS
from apple2ui.play.declaration import Declaration
from apple2ui.play.sizes import Sizes
from apple2ui.settings import Flag, Setting

SIZES = Sizes(range(5, 41), range(5, 23))
WIDTH = Setting("classic.width", 20, SIZES.widths, [Flag("--width", "the field's width")], "WIDTH")
HEIGHT = Setting(
    "classic.height", 15, SIZES.heights, [Flag("--height", "the field's height")], "HEIGHT"
)
LEVEL = Setting("classic.level", 3, LEVELS, [Flag("--level", "the difficulty")], "DIFFICULTY")

GAME = Declaration(
    "classic",
    "Heiss's Minefield, as in 2001",
    f"{__name__}.app:Classic",
    settings=(WIDTH, HEIGHT, LEVEL),
    board_sizes=SIZES,
)
