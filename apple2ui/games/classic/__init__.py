"""Aaron Heiss's Minefield (2001), exactly as its manual has it."""

from apple2ui.play.declaration import Declaration
from apple2ui.play.levels import Sliders
from apple2ui.play.sizes import Sizes

SIZES = Sizes(range(5, 41), range(5, 23))
SLIDERS = Sliders.of("classic", SIZES)

GAME = Declaration(
    "classic",
    "Heiss's Minefield, as in 2001",
    f"{__name__}.app:Classic",
    settings=SLIDERS,
    board_sizes=SIZES,
)
