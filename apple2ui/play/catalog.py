"""How a program makes itself known to the command line, the disk and the records: plain data."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from apple2ui.engine.field import Field
from apple2ui.engine.game import Rules
from apple2ui.engine.grid import Grid
from apple2ui.engine.layout import LEVELS
from apple2ui.errors import InputError
from apple2ui.settings import Flag, Setting, Settings


class Sizes(NamedTuple):
    """The widths and heights that a screen has room for."""

    widths: range
    heights: range

    def has_room_for(self, grid: Grid) -> bool:
        """Whether a given field fits. It may be smaller than any that is offered."""
        return grid.width <= self.widths[-1] and grid.height <= self.heights[-1]

    def require_room_for(self, grid: Grid) -> None:
        if not self.has_room_for(grid):
            raise InputError(
                f"too large: the board is {grid.width}x{grid.height}; "
                f"the limit is {self.widths[-1]}x{self.heights[-1]}"
            )


CUSTOM_SIZES = Sizes(range(5, 37), range(5, 19))
"""For the games that need room for labels or menus around the field."""

_LARGEST_OPENING = 9


def custom_mines(width: int, height: int) -> range:
    return range(1, width * height - _LARGEST_OPENING)


class Sliders(NamedTuple):
    """Heiss's way of choosing a field: a width, a height and one of nine levels."""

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


class CallLimits(NamedTuple):
    """What a BBS allows one caller."""

    seconds: float
    plays: int
    status_bar: bool


class Declaration(NamedTuple):
    """Everything that is known of a game without loading it."""

    name: str
    """Its command, and what the records call it."""
    blurb: str
    """What you do in it, in at most 32 characters."""
    app: str
    """Its `App`, as `module:Class`: only a game that is run should pay for its imports."""
    title: str = ""
    """What the disk calls it, if not its name."""
    credit: str = ""
    story: str = ""
    """For Help: who wrote the original, when and for what, and which parts are ours."""
    picture: Path | None = None
    """For the disk: 11 pixels by 20, or for the first two programs, which stand out, 40 by 40."""
    rules: Rules = Rules()
    settings: Sequence[Setting[Any]] = ()
    """Its own settings, whose flags its command takes."""
    board_sizes: Sizes | None = None
    """If `--board` can give it a field, the sizes that fit."""
    is_home: bool = False
    """Whether it has the field of the day and races, and takes in games from other programs."""
    is_teacher: bool = False
    """Whether it is the course, which other screens offer to a beginner."""
    own_file: Flag | None = None
    """The argument that gives it a text file, for `GameApp.open_file`."""
    reads: str = ""
    """The kind of document that it opens when one is pasted or dropped."""
    shares_records_with: str = ""
    """Another game, whose best times are also this one's."""
    part_of: str = ""
    """Another program, in which its fields are played when they stand alone."""
    is_on_disk: bool = True
    door: str = ""
    """Its app for a BBS caller, if it has one. That takes the `CallLimits` too."""

    @property
    def record_group(self) -> str:
        return self.shares_records_with or self.name
