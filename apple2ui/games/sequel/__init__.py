"""Declares the double hi-res sequel that Heiss announced. The idea is his; the design is ours."""

from pathlib import Path

from apple2ui.engine.field import STANDARD_LEVELS
from apple2ui.engine.formats.notation import LARGEST_SIDE
from apple2ui.play.catalog import Declaration, Sizes, Sliders
from apple2ui.settings import Flag, Setting

SIZES = Sizes(range(1, LARGEST_SIDE + 1), range(1, LARGEST_SIDE + 1))
SLIDERS = Sliders.of("sequel", SIZES)

MINES = Setting[int | None](
    "sequel.mines", None, range(LARGEST_SIDE**2), [Flag("--mines", "how many mines")], "Mines"
)
LAST_PLAYED = Setting("sequel.last", "beginner", (*STANDARD_LEVELS, "today", "custom"))

GAME = Declaration(
    "sequel",
    "Race the clock, or a friend",
    f"{__name__}.app:Sequel",
    credit="After Aaron Heiss",
    picture=Path(__file__).with_name("picture.txt"),
    title="Minefield II",
    is_home=True,
    shares_records_with="mines",
    settings=(*SLIDERS, MINES),
    board_sizes=SIZES,
)
