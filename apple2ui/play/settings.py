"""The settings that all the games share."""

from typing import Any

from apple2ui.engine.field import Guarantee
from apple2ui.engine.layout import FirstMove
from apple2ui.engine.solver.grades import Grade
from apple2ui.machine import switches
from apple2ui.settings import Flag, Setting, Settings, Toggle

PLAYER = Setting("player", "", label="Player", about="RETURN, type a name, RETURN")
FIRST_MOVE = Setting(
    "first_move",
    FirstMove.SAFE,
    list(FirstMove),
    [Flag("--first-move", "the first square's protection")],
    label="First move",
    about="Safe: no mine.  Open: an opening",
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
    about="A grade brings no-guess with it",
)

HELP: tuple[Setting[Any], ...] = (FIRST_MOVE, NO_GUESS, GRADE, COACH)
"""For the games in which a field is cleared."""
PANEL: tuple[Setting[Any], ...] = (
    switches.MODEL,
    switches.MONITOR,
    switches.EFFECTS,
    switches.DOTS,
    switches.FLASHING,
    switches.SOUND,
    switches.FULLSCREEN,
    PLAYER,
    FIRST_MOVE,
    NO_GUESS,
    COACH,
    switches.VOLUME,
    switches.GRAPHICS,
    GRADE,
)
"""The control panel's rows. Scripts count them, so a new one goes at the end."""


def guarantee_asked(settings: Settings) -> Guarantee:
    """A grade implies no-guess."""
    if settings[GRADE] != GRADE.default:
        return Guarantee(settings[GRADE])
    return Guarantee.NO_GUESS if settings[NO_GUESS] else Guarantee.NONE


def ask_for(settings: Settings, guarantee: Guarantee) -> None:
    """For this run."""
    settings.override(NO_GUESS, Toggle.ON if guarantee else Toggle.OFF)
    settings.override(GRADE, GRADE.read(guarantee))
