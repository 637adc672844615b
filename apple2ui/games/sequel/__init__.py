"""The double hi-res sequel that Heiss's manual announced. The idea is his; the design is ours."""

from apple2ui.play.catalog import Declaration, Sizes, Sliders

SIZES = Sizes(range(5, 36), range(5, 18))
SLIDERS = Sliders.of("sequel", SIZES)

GAME = Declaration(
    "sequel",
    "Minefield II, in double hi-res",
    f"{__name__}.app:Sequel",
    settings=SLIDERS,
    board_sizes=SIZES,
)
