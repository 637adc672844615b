"""Declares Aaron Heiss's Minefield (2001), which follows its manual exactly."""

from pathlib import Path

from apple2ui.play.catalog import Declaration, Sizes, Sliders

SIZES = Sizes(range(5, 41), range(5, 23))
SLIDERS = Sliders.of("classic", SIZES)

_STORY = """
Aaron Heiss wrote Minefield for the Apple II, and gave it away in January 2001. It ran under
ProDOS. He had tried it only on his Apple //c.

We had only his manual. The rules, the keys, the symbols and the nine levels are his. The title and
the layout of every screen are ours.
"""

GAME = Declaration(
    "classic",
    "Clear the 2001 field, by keys",
    f"{__name__}.app:Classic",
    title="Minefield",
    credit="Aaron Heiss",
    story=_STORY,
    picture=Path(__file__).with_name("picture.txt"),
    settings=SLIDERS,
    board_sizes=SIZES,
)
