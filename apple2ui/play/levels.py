"""Heiss's way of choosing a field: a width, a height and one of nine levels."""

from typing import NamedTuple

from apple2ui.engine.field import Field
from apple2ui.engine.layout import LEVELS
from apple2ui.play.sizes import Sizes
from apple2ui.settings import Flag, Setting, Settings


class Sliders(NamedTuple):
    """One program's three settings."""

    width: Setting[int]
    height: Setting[int]
    level: Setting[int]

    @classmethod
    def of(cls, program: str, sizes: Sizes) -> "Sliders":
        return cls(
            Setting(
                f"{program}.width",
                20,
                sizes.widths,
                [Flag("--width", "the field's width")],
                "WIDTH",
            ),
            Setting(
                f"{program}.height",
                15,
                sizes.heights,
                [Flag("--height", "the field's height")],
                "HEIGHT",
            ),
            Setting(
                f"{program}.level", 3, LEVELS, [Flag("--level", "the difficulty")], "DIFFICULTY"
            ),
        )

    def field(self, settings: Settings) -> Field:
        return Field.at_level(*(settings[slider] for slider in self))
