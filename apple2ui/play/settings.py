"""All the games share these settings."""

from typing import Any

from apple2ui.engine.field import Field, Grade, Guarantee
from apple2ui.engine.layout import FirstMove
from apple2ui.settings import Flag, Setting, Settings, Toggle

PLAYER = Setting("player", "", label="Player", about="Each player has their own records")
FIRST_MOVE = Setting(
    "first_move",
    FirstMove.SAFE,
    list(FirstMove),
    [Flag("--first-move", "the first square's protection")],
    label="First move",
    about="Safe: not a mine. Open: opens an area",
)
NO_GUESS = Setting(
    "no_guess",
    Toggle.OFF,
    list(Toggle),
    [Flag("--no-guess", "only fields that deduction alone can finish", Toggle.ON)],
    label="No-guess",
    about="Fields that logic alone can finish",
)
COACH = Setting(
    "coach",
    Toggle.OFF,
    list(Toggle),
    [Flag("--coach", "hints, odds and undo", Toggle.ON)],
    label="Coach",
    about="Hints, proofs, odds and undo",
)
GRADE = Setting(
    "grade",
    "any",
    ("any", *Grade),
    [Flag("--grade", "no-guess fields that need one number at a time, two, or more")],
    label="Grade",
    about="How hard a no-guess field is",
)

SWAPPED_BUTTONS = Setting(
    "swapped_buttons",
    Toggle.OFF,
    list(Toggle),
    label="Swap buttons",
    about="On, the right button opens a square",
)
CLOCK = Setting(
    "clock_shown",
    "on",
    ("on", "seconds", "off"),
    label="Clock",
    about="How the time shows until the game ends",
    spellings={"on": "Minutes", "off": "Hidden"},
)
SQUARES = Setting(
    "squares",
    "fit",
    ("fit", "small", "medium", "large", "huge"),
    label="Squares",
    about="Fit shows the whole field, if it can",
)
ZOOM = Setting("zoom", Toggle.OFF, list(Toggle))
"""Whether a finger has enlarged the squares to its own size."""
FLAG_BUTTON = Setting("flag_button", Toggle.OFF, list(Toggle))
"""Whether a tap flags and a hold opens, on the screens that show that button."""

HELP: tuple[Setting[Any], ...] = (FIRST_MOVE, NO_GUESS, GRADE, COACH)
"""These settings help the player, in the games whose goal is to clear a field."""
REPLAY_SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)


def guarantee_asked(settings: Settings) -> Guarantee:
    """Return the guarantee that the settings ask for. Choosing a grade implies no-guess."""
    if settings[GRADE] != GRADE.default:
        return Guarantee(settings[GRADE])
    return Guarantee.NO_GUESS if settings[NO_GUESS] else Guarantee.NONE


def ask_for(settings: Settings, field: Field) -> None:
    """Override the settings, for this run only, with the help that a field was laid with."""
    settings.override(NO_GUESS, Toggle.ON if field.guarantee else Toggle.OFF)
    settings.override(GRADE, GRADE.read(field.guarantee))
    settings.override(FIRST_MOVE, field.first_move or settings[FIRST_MOVE])
