"""Adds many games up, and names the one thing that their player should practise."""

from collections import Counter
from collections.abc import Iterator, Mapping
from statistics import median, mode
from typing import NamedTuple

from apple2ui.engine.solver.appraisal import Appraisal, Cause
from apple2ui.engine.solver.drills import Skill

FEWEST_GAMES = 10
GUESSING, CHORDING, CHECKING_FLAGS = "guess", "chord", "wrong flag"
"""These topics can be practised too, besides the skills."""
# A habit must show in this many games, and in this share of the moments when it could have.
_FEWEST_TIMES, _WEAK_SHARE = 4, 0.3
_SLIPS_A_GAME = 0.1  # the share of games that makes a habit of a slip possible at any move
_MOST_FROM_A_GAME = 3  # or one wild game would outweigh many careful ones
_TIMES_SLOWER, _SECONDS_SLOWER = 3, 2
_FLAG_RULE = "Flag a square only when a number has nowhere else for its mine."
_RULES: dict[str, str] = {
    Skill.ONE_NUMBER: "Before you guess, look for a number that has all its mines.",
    Skill.ONE_ONE: "Where a row of squares begins with 1, 1, its third square is safe.",
    Skill.ONE_TWO: "Where a 1 and a 2 face a row of squares, the one past the 2 is a mine.",
    Skill.ONE_TWO_ONE: "Where 1, 2, 1 face a row of squares, the mines face the 1s.",
    Skill.MANY_NUMBERS: "When stuck, suppose a mine somewhere, and see if the numbers still fit.",
    Skill.COUNTING: "Near the end, compare the mines left with what the numbers need.",
    CHECKING_FLAGS: _FLAG_RULE,
    CHORDING: _FLAG_RULE,
    GUESSING: "Guess where the fewest mines are shared among the most squares.",
}
_RULE_FOR_A_LONE_NUMBER = "When all that you have is a lone 2 or more, guess far away from it."
_NAMES = {
    Skill.ONE_NUMBER: "reading one number",
    Skill.MANY_NUMBERS: "using many numbers",
    Skill.COUNTING: "counting the mines",
}


class Moment(NamedTuple):
    """Points to a move in a stored game."""

    game: int
    place: int | None
    """The move's index in the game, or None for the fatal move."""


class SkillRecord(NamedTuple):
    """Records how a player does when a skill is called for."""

    missed: list[Moment]
    solved: list[tuple[float, Moment]]
    """The moments that were solved, with the seconds that each took, the slowest first."""
    solved_in_passing: int = 0
    """A count of the solved moments that are too many, and too easy, to list."""

    @property
    def met(self) -> int:
        return len(self.missed) + len(self.solved) + self.solved_in_passing

    @property
    def seconds(self) -> float | None:
        """Return the median time of the solved moments, or None if there are none."""
        return median(seconds for seconds, _ in self.solved) if self.solved else None

    @property
    def moments(self) -> list[Moment]:
        """List the moments, worst first: those missed, then those solved, from the slowest."""
        return [*self.missed, *(moment for _, moment in self.solved)]


class Advice(NamedTuple):
    """Describes a habit in one sentence, with its topic and the moments that show it."""

    words: str
    topic: str | None
    moments: list[Moment]
    rule: str = ""
    """What to do instead, at the board."""
    trend: str = ""
    """Whether the habit is fading, once there are games enough to tell."""


def standings(games: Mapping[int, Appraisal]) -> dict[Skill, SkillRecord]:
    """Add up how the player did at each skill in these games."""
    found = {skill: SkillRecord([], []) for skill in Skill}
    plain_moves = sum(appraisal.plain_moves for appraisal in games.values())
    found[Skill.ONE_NUMBER] = SkillRecord([], [], plain_moves)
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
    """Name one habit that shows in some games. The latest game must come first.

    What loses games comes before what loses time, and an easy skill before a hard one.
    """
    if len(games) < FEWEST_GAMES:
        return None
    if habit := next(_costly_habits(games), None):
        showing = _games_of(habit.moments)
        words = f"In {len(showing)} of your last {len(games)} games {habit.words}."
        return habit._replace(words=words, trend=_trend(list(games), showing))
    nothing = Advice(f"In your last {len(games)} games no weakness stands out.", None, [])
    return _slow_skill(games) or nothing


def _costly_habits(games: Mapping[int, Appraisal]) -> Iterator[Advice]:
    """Yield each habit that can lose a game. `advise` adds the start of its sentence."""
    fewest_slips = max(_FEWEST_TIMES, _SLIPS_A_GAME * len(games))
    for skill, standing in standings(games).items():
        if skill is Skill.ONE_NUMBER:
            words = "you guessed when one number showed a safe square"
            is_habit = len(_games_of(standing.missed)) >= fewest_slips
        else:
            words = f"you guessed when {_name(skill)} gave a safe square"
            is_habit = _is_weak(standing.missed, len(standing.solved))
        if is_habit:
            yield Advice(words, skill, standing.missed, _RULES[skill])

    causes = {Cause.WRONG_FLAG: CHECKING_FLAGS, Cause.WRONG_CHORD: CHORDING}
    misled = {game: causes[it.loss] for game, it in games.items() if it.loss in causes}
    if len(misled) >= fewest_slips:
        topic, moments = mode(misled.values()), [Moment(game, None) for game in misled]
        yield Advice("you lost by trusting a wrong flag", topic, moments, _RULES[topic])

    bad = [Moment(game, place) for game, it in games.items() for place in it.bad_guesses]
    if _is_weak(bad, sum(it.guesses for it in games.values()) - len(bad)):
        is_mostly_lone = 2 * sum(it.lone_guesses for it in games.values()) >= len(_games_of(bad))
        rule = _RULE_FOR_A_LONE_NUMBER if is_mostly_lone else _RULES[GUESSING]
        yield Advice("a guess of yours could have been much safer", GUESSING, bad, rule)


def _slow_skill(games: Mapping[int, Appraisal]) -> Advice | None:
    """Find the easiest skill that takes the player much longer than the others do."""
    skills = standings(games)
    for skill, standing in skills.items():
        others = [s for other in skills.values() if other is not standing for s, _ in other.solved]
        showing = _games_of([moment for _, moment in standing.solved])
        if min(len(showing), len(others)) >= _FEWEST_TIMES:
            seconds, usual = standing.seconds or 0, median(others)
            if seconds >= max(_TIMES_SLOWER * usual, usual + _SECONDS_SLOWER):
                words = (
                    f"In your last {len(games)} games, {_name(skill)} took {seconds:.0f} s,"
                    f" and other patterns {usual:.1f} s."
                )
                return Advice(words, skill, standing.moments, _RULES[skill])
    return None


def _trend(latest_first: list[int], showing: set[int]) -> str:
    """Compare the later half of the games with the earlier half."""
    half = len(latest_first) // 2
    if half < FEWEST_GAMES:
        return ""
    lately, before = (len(showing & {*latest_first[at : at + half]}) for at in (0, half))
    has_improved = 2 * lately <= before and before - lately >= _FEWEST_TIMES
    verdict = "Improving" if has_improved else "No clear gain yet"
    return f"{verdict}: from {before} games in {half} to {lately} in the latest {half}."


def _games_of(moments: list[Moment]) -> set[int]:
    return {moment.game for moment in moments}


def _is_weak(failures: list[Moment], successes: int) -> bool:
    """Tell whether the failures are in enough games, and frequent enough, to be a habit."""
    in_each_game = Counter(moment.game for moment in failures).values()
    counted = sum(min(count, _MOST_FROM_A_GAME) for count in in_each_game)
    return len(in_each_game) >= _FEWEST_TIMES and counted >= _WEAK_SHARE * (counted + successes)


def _name(skill: Skill) -> str:
    return _NAMES.get(skill, f"the {skill}")
