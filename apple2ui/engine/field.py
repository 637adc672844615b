"""Describes a field: where it came from, and the rules and help in force.

A `Grid` is only the outline, and a `Layout` adds the mines. A `Field` is all that is needed to
begin a game, and its mines may not be laid yet.
"""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from apple2ui.engine.crossing import Crossing
from apple2ui.engine.dice import Dice
from apple2ui.engine.game import Game, Goal, Rules
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import FirstMove, Layout, mines_for_level, scatter


class Origin(StrEnum):
    """Says where a field came from. The values are stored in the records."""

    SIZE = "size"  # a rectangle: a preset, a level or the player's own numbers
    SHAPE = "shape"  # one of the shaped boards on the disk
    OWN_SHAPE = "own shape"
    GIVEN = "given"  # a file or a lesson says where every mine is
    CROSSING = "crossing"
    DAILY = "daily"


class Guarantee(StrEnum):
    """Says what was promised when the mines were laid. The values are stored in the records."""

    NONE = ""
    NO_GUESS = "no-guess"
    EASY = "easy"  # the grades of a no-guess field
    MEDIUM = "medium"
    HARD = "hard"


class Terms(StrEnum):
    """Says what sets a game apart from others of its size. The values are stored in the records."""

    ORDINARY = ""
    OPENING_START = "opening start"
    NO_GUESS = "no-guess"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    DAILY = "daily"  # a first try at a field of the day
    SEEDED = "seeded"
    GIVEN = "given"
    AGAIN = "again"


class Category(NamedTuple):
    """Groups the fields that are alike enough to share their statistics and best times."""

    width: int
    height: int
    mine_count: int
    outline: str
    """The fingerprint of a shape; empty for a rectangle."""
    terms: Terms


def labelled(name: str, terms: str) -> str:
    """Add its terms to a field's name, unless they are ordinary or the name implies them."""
    return name if terms in (Terms.ORDINARY, Terms.GIVEN) else f"{name}, {terms}"


_SHAPED = (Origin.SHAPE, Origin.OWN_SHAPE)
_PRESET_SIZES = ((9, 9, 10), (16, 16, 40), (30, 16, 99))


class Field(NamedTuple):
    """Describes what a game is played on."""

    origin: Origin
    name: str
    """The name is only for people to read: no decision depends on it."""
    grid: Grid
    mine_count: int
    layout: Layout | None = None
    """The mines, if they are laid before the first reveal."""
    rules: Rules = Rules()
    seed: int | None = None
    """The seed for laying the mines, if the player chose one."""
    first_move: FirstMove | None = None
    """The protection with which the mines were laid, if that is known."""
    guarantee: Guarantee = Guarantee.NONE
    drawing: str = ""
    """A shape's file, from which its scenery is drawn."""
    place: str = ""
    """For a lesson's field, this says which board of which text it is."""
    day: date | None = None
    """The date, if this is a field of the day."""
    was_seen: bool = False
    """Whether its player had seen these mines before this game."""
    keeps_guarantee: bool = False
    """Whether the field keeps its guarantee, whatever the settings ask for."""

    @classmethod
    def sized(cls, width: int, height: int, mine_count: int) -> "Field":
        name = f"{width}x{height} with {mine_count}"
        return cls(Origin.SIZE, name, Grid(width, height), mine_count)

    @classmethod
    def at_level(cls, width: int, height: int, level: int) -> "Field":
        field = cls.sized(width, height, mines_for_level(width * height, level))
        return field._replace(name=f"{width}x{height} level {level}")

    @classmethod
    def presets(cls, *names: str) -> dict[str, "Field"]:
        """Make the three sizes that every minesweeper has, under one game's names for them."""
        sizes = zip(names, _PRESET_SIZES, strict=True)
        return {name: cls.sized(*size)._replace(name=name) for name, size in sizes}

    @classmethod
    def given(cls, layout: Layout) -> "Field":
        """Make a field whose mines are already known, as from a file or a lesson."""
        grid, mine_count = layout.grid, layout.mines.bit_count()
        name = f"board {grid.width}x{grid.height} with {mine_count}"
        return cls(Origin.GIVEN, name, grid, mine_count, layout)

    @property
    def terms(self) -> Terms:
        """Name the greatest advantage that the field gives its player."""
        if self.origin is Origin.GIVEN:
            return Terms.GIVEN
        if self.was_seen and self.layout:
            return Terms.AGAIN
        if self.origin is Origin.DAILY:
            return Terms.DAILY
        if self.seed is not None:
            return Terms.SEEDED
        if self.guarantee:
            return Terms(self.guarantee)
        return Terms.OPENING_START if self.first_move is FirstMove.OPEN else Terms.ORDINARY

    @property
    def category(self) -> Category:
        outline = self.grid.fingerprint if self.origin in _SHAPED else ""
        return Category(self.grid.width, self.grid.height, self.mine_count, outline, self.terms)

    @property
    def label(self) -> str:
        return labelled(self.name, self.terms)

    @property
    def has_safe_start(self) -> bool:
        """Tell whether the first reveal was sure to be safe. If that is not known, assume so."""
        if self.layout:
            return self.layout.start is not None
        return self.first_move is not FirstMove.RISKY or bool(self.guarantee)

    def again(self, layout: Layout) -> "Field":
        """Return this field for another try, on mines that its player has seen."""
        return self._replace(layout=layout, was_seen=True, place="")

    def afresh(self) -> "Field":
        """Return a field like this one, whose mines are still to be laid."""
        if self.origin in (Origin.GIVEN, Origin.DAILY):
            sized = Field.sized(self.grid.width, self.grid.height, self.mine_count)
            return sized._replace(guarantee=self.guarantee, keeps_guarantee=bool(self.guarantee))
        guarantee = self.guarantee if self.keeps_guarantee else Guarantee.NONE
        return self._replace(layout=None, guarantee=guarantee, was_seen=False, place="")

    def scattered(self, start: Square, dice: Dice) -> Layout:
        """Lay the mines at random, ignoring any guarantee."""
        return scatter(self.grid, self.mine_count, start, self.first_move or FirstMove.SAFE, dice)

    def new_game(self) -> Game:
        kind = Crossing if self.rules.goal is Goal.CROSS else Game
        game = kind(self.grid, self.mine_count, self.rules)
        if self.layout:
            game.lay(self.layout)
        return game


class Grade(StrEnum):
    """Rates a field by the most reasoning that it asks of a player who sees only its numbers."""

    EASY = "easy"
    """One number at a time is always enough, without the mine total."""
    MEDIUM = "medium"
    """At some point one number is not enough, but two numbers together always are."""
    HARD = "hard"
    """At some point a safe square takes three or more numbers, or the mine total."""


STANDARD_LEVELS = Field.presets("beginner", "intermediate", "expert")


def standard_level(width: int, height: int, mine_count: int) -> str | None:
    """Name the standard level of that size, or return None if there is none."""
    return dict(zip(_PRESET_SIZES, STANDARD_LEVELS, strict=True)).get((width, height, mine_count))


def level_name(field: Field) -> str:
    """Name a field in a few letters: by its level, or else by its size."""
    level = standard_level(*field.category[:3])
    return level.capitalize() if level else f"{field.grid.width}x{field.grid.height}"
