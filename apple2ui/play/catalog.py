"""A program declares itself to the command line, the disk and the records with this plain data."""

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
    """These are the widths and heights of field that a game's screen has room for."""

    widths: range
    heights: range

    def has_room_for(self, grid: Grid) -> bool:
        """Say whether a field fits. Only the upper limits apply, so any small field does."""
        return grid.width <= self.widths[-1] and grid.height <= self.heights[-1]

    def require_room_for(self, grid: Grid) -> None:
        if not self.has_room_for(grid):
            raise InputError(
                f"too large: the board is {grid.width}x{grid.height}; "
                f"the limit is {self.widths[-1]}x{self.heights[-1]}"
            )


CUSTOM_SIZES = Sizes(range(5, 37), range(5, 19))
"""These sizes suit the games that need room for labels or menus around the field."""

_LARGEST_OPENING = 9


def custom_mines(width: int, height: int) -> range:
    """Return the mine counts that leave more safe squares than a 3x3 opening needs."""
    return range(1, width * height - _LARGEST_OPENING)


class Sliders(NamedTuple):
    """These settings choose a field in Heiss's way: by width, height and one of nine levels."""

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
    """A bulletin board (BBS) sets these limits on one caller."""

    seconds: float
    plays: int
    status_bar: bool


class Declaration(NamedTuple):
    """A declaration holds everything that is known of a game without importing it."""

    name: str
    """This is the game's command, and its name in the records."""
    blurb: str
    """This says what you do in the game, in at most 32 characters."""
    app: str
    """This names the `App` as `module:Class`, so that only a game that is run is imported."""
    title: str = ""
    """The disk shows this in place of the name, if it is given."""
    credit: str = ""
    story: str = ""
    """Help shows this: who wrote the original, when and for what, and which parts are ours."""
    picture: Path | None = None
    """The disk shows this icon. It is 11 pixels by 20, or 40 by 40 for the first two programs."""
    rules: Rules = Rules()
    settings: Sequence[Setting[Any]] = ()
    """The game's command takes the flags of these settings."""
    board_sizes: Sizes | None = None
    """`--board` can give the game a field of these sizes. None means that it takes none."""
    is_home: bool = False
    """The home program has the field of the day and races, and takes in games from outside."""
    is_teacher: bool = False
    """The teacher is the program with the course, which other screens offer to a beginner."""
    own_file: Flag | None = None
    """This argument gives the game a text file, for `GameApp.open_file`."""
    reads: str = ""
    """The game opens this kind of document when one is pasted or dropped."""
    shares_records_with: str = ""
    """This names another game, whose best times are also this one's."""
    part_of: str = ""
    """This names another program, which plays this one's fields when they stand alone."""
    is_on_disk: bool = True
    door: str = ""
    """This names the app for a BBS caller, if there is one. It is also given the `CallLimits`."""

    @property
    def record_group(self) -> str:
        return self.shares_records_with or self.name
