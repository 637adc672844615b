"""The double hi-res sequel that Heiss's manual announced. The idea is his; the design is ours."""

from pathlib import Path

from apple2ui.engine.field import Field
from apple2ui.play.catalog import Declaration, Sizes, Sliders

SIZES = Sizes(range(5, 36), range(5, 18))
SLIDERS = Sliders.of("sequel", SIZES)

LEVELS = Field.presets("beginner", "intermediate", "expert")

GAME = Declaration(
    "sequel",
    "Race a clock or friend",
    f"{__name__}.app:Sequel",
    credit="After Aaron Heiss",
    picture=Path(__file__).with_name("picture.txt"),
    title="Minefield II",
    is_home=True,
    shares_records_with="mines",
    settings=SLIDERS,
    board_sizes=SIZES,
)


def name_of(field: Field) -> str:
    """A level's name, or else the size."""
    size = field.category[:3]
    names = (name.capitalize() for name, level in LEVELS.items() if level.category[:3] == size)
    return next(names, f"{field.grid.width}x{field.grid.height}")
