"""Aaron Heiss's Minefield (2001), exactly as its manual has it."""

from pathlib import Path

from apple2ui.play.catalog import Declaration, Sizes, Sliders

SIZES = Sizes(range(5, 41), range(5, 23))
SLIDERS = Sliders.of("classic", SIZES)

GAME = Declaration(
    "classic",
    "Clear the 2001 field, by keys",
    f"{__name__}.app:Classic",
    title="Minefield",
    credit="Aaron Heiss",
    picture=Path(__file__).with_name("picture.txt"),
    settings=SLIDERS,
    board_sizes=SIZES,
)
