"""Aaron Heiss's Minefield (2001), exactly as its manual has it."""

from apple2ui.play.catalog import Declaration, Sizes, Sliders

SIZES = Sizes(range(5, 41), range(5, 23))
SLIDERS = Sliders.of("classic", SIZES)

GAME = Declaration(
    "classic",
    "Heiss's Minefield, as in 2001",
    f"{__name__}.app:Classic",
    settings=SLIDERS,
    board_sizes=SIZES,
)
