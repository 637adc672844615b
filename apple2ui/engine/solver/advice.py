"""Adds many games up, and names the one thing that their player should practise."""

from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

from apple2ui.engine.solver.appraisal import Appraisal, Cause
from apple2ui.engine.solver.drills import Skill

FEWEST_GAMES = 10
GUESSING, CHORDING = "guess", "chord"
"""What there is to practise, beside the skills."""
# A weakness must show so many times, and in such a share of its chances.
_FEWEST_TIMES, _WEAK_SHARE = 4, 0.3
_SLIPS_A_GAME = 0.1  # for what could go wrong at any move
_TIMES_SLOWER, _SECONDS_SLOWER = 3, 2
_NAMES = {
    Skill.ONE_NUMBER: "reading one number",
    Skill.MANY_NUMBERS: "using many numbers",
    Skill.COUNTING: "counting the mines",
}


class Moment(NamedTuple):
    """A move in a stored game."""

    game: int
    place: int | None
    """None for the fatal one."""


class Standing(NamedTuple):
    """How a player does when a skill is called for."""

    missed: list[Moment]
    solved: list[tuple[float, Moment]]
    """With the seconds that each took, the slowest first."""

    @property
    def met(self) -> int:
        return len(self.missed) + len(self.solved)

    @property
    def seconds(self) -> float | None:
        """The median."""
        return median(seconds for seconds, _ in self.solved) if self.solved else None

    @property
    def moments(self) -> list[Moment]:
        """From the worst."""
        return [*self.missed, *(moment for _, moment in self.solved)]


class Advice(NamedTuple):
    """One sentence, what it is about, and where the player showed it."""

    words: str
    topic: str | None
    moments: list[Moment]


def standings(games: Mapping[int, Appraisal]) -> dict[Skill, Standing]:
    found = {skill: Standing([], []) for skill in Skill}
    for game, appraisal in games.items():
        for skill, place, seconds, is_missed in appraisal.hurdles:
            if is_missed:
                found[skill].missed.append(Moment(game, place))
            else:
                found[skill].solved.append((seconds, Moment(game, place)))
    for standing in found.values():
        standing.solved.sort(reverse=True)
    return found


def advise(games: Mapping[int, Appraisal]) -> Advice | None:
    """What loses games comes before what loses time, and an easy skill before a hard one."""
    if len(games) < FEWEST_GAMES:
        return None
    skills, basis = standings(games), f"In your last {len(games)} games"
    fewest_slips = max(_FEWEST_TIMES, _SLIPS_A_GAME * len(games))
    for skill, standing in skills.items():
        missed, met = len(standing.missed), standing.met
        if skill is Skill.ONE_NUMBER and missed >= fewest_slips:
            words = f"{basis} you guessed {missed} times when one number showed a safe square."
            return Advice(words, skill, standing.missed)
        if skill is not Skill.ONE_NUMBER and _is_weak(missed, met):
            words = f"{basis}, {_name(skill)} would have saved you {missed} guesses."
            return Advice(words, skill, standing.missed)
    chords = sum(appraisal.loss is Cause.WRONG_CHORD for appraisal in games.values())
    if chords >= fewest_slips:
        return Advice(f"{basis} you lost {chords} by trusting a wrong flag.", CHORDING, [])
    bad = [Moment(game, place) for game, it in games.items() for place in it.bad_guesses]
    if _is_weak(len(bad), guesses := sum(appraisal.guesses for appraisal in games.values())):
        words = f"{basis}, {len(bad)} of your {guesses} guesses could have been much safer."
        return Advice(words, GUESSING, bad)
    for skill, standing in skills.items():
        others = [s for other in skills.values() if other is not standing for s, _ in other.solved]
        if min(len(standing.solved), len(others)) >= _FEWEST_TIMES:
            seconds, usual = standing.seconds or 0, median(others)
            if seconds >= max(_TIMES_SLOWER * usual, usual + _SECONDS_SLOWER):
                words = f"{basis}, {_name(skill)} took {seconds:.0f} s, and other patterns"
                return Advice(f"{words} {usual:.1f}.", skill, standing.moments)
    return Advice(f"{basis} no weakness stands out.", None, [])


def _is_weak(failures: int, chances: int) -> bool:
    return failures >= max(_FEWEST_TIMES, _WEAK_SHARE * chances)


def _name(skill: Skill) -> str:
    return _NAMES.get(skill, f"the {skill}")
