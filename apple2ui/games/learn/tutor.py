"""Chooses each drill, and keeps the score."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from apple2ui.engine.game import Goal
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.engine.solver.drills import Skill, Wanted, make_drill, needing
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof import Step
from apple2ui.engine.solver.review import Verdict, review
from apple2ui.play.context import Context
from apple2ui.play.explaining import is_beside_its_numbers
from apple2ui.records import learning
from apple2ui.records.learning import Mistake, Progress

RUN_TO_PASS = 3
_OWN_MISTAKE_EVERY = 3
_GAMES_SEARCHED = 20
_MISTAKES_A_GAME = 3


_FEW = 4
_PLAIN_GAP = 0.3
"""How much riskier than the best guess some other must be, for a drill in guessing."""


class Drill(NamedTuple):
    """A position, what to call it, and where it comes from."""

    layout: Layout
    title: str
    source: Skill | Mistake | None = None
    comes_flagged: bool = False
    """Whether the mines that one number at a time can find come flagged."""


class Tutor(ABC):
    """A source of drills."""

    run_to_pass = 0
    """How many right answers in a row end them, if any do."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._dice = context.dice(context.seed)

    @abstractmethod
    def next_drill(self) -> Generator[None, None, Drill | None]: ...

    def count(self, drill: Drill, *, solved: bool) -> None:
        database = self._context.database
        if isinstance(drill.source, Skill):
            learning.count_answer(database, self._context.player, drill.source, solved=solved)
        elif drill.source:
            learning.count_retry(database, drill.source, solved=solved)

    def put_off(self, drill: Drill) -> None:
        """Skip a drill. That costs nothing, but sends an old mistake to the back of the queue."""
        if isinstance(drill.source, Mistake):
            self.count(drill, solved=False)


class ChapterTutor(Tutor):
    """Asks only for what a chapter has taught."""

    run_to_pass = RUN_TO_PASS

    def __init__(self, context: Context, title: str, kind: str) -> None:
        super().__init__(context)
        self._title, self._kind = title, kind

    def next_drill(self) -> Generator[None, None, Drill | None]:
        layout = yield from make_drill(CHAPTER_DRILLS[self._kind], self._dice)
        return Drill(layout, self._title, comes_flagged=self._kind != Skill.ONE_NUMBER)


class MistakeTutor(Tutor):
    """Brings back the player's own needless guesses, until all are put right."""

    def next_drill(self) -> Generator[None, None, Drill | None]:
        yield from find_mistakes(self._context)
        mistake = learning.next_mistake(self._context.database, self._context.player)
        return mistake and Drill(mistake.layout, "Your own game", mistake)


class MixedTutor(MistakeTutor):
    """Rises through the skills, drops back to one that is missed, and mixes in old mistakes."""

    _asked = 0

    def progress(self) -> dict[Skill, Progress]:
        stored = learning.progress(self._context.database, self._context.player)
        return {skill: stored.get(skill, Progress()) for skill in Skill}

    def next_drill(self) -> Generator[None, None, Drill | None]:
        self._asked += 1
        if self._asked % _OWN_MISTAKE_EVERY == 1 and (own := (yield from super().next_drill())):
            return own
        skill = self._next_skill()
        return Drill((yield from make_drill(needing(skill), self._dice)), skill, skill)

    def _next_skill(self) -> Skill:
        """The first skill that is not passed. After that any, and most often those most missed."""
        progress = self.progress()
        if unpassed := [skill for skill in Skill if progress[skill].run < RUN_TO_PASS]:
            return unpassed[0]
        tickets = [
            skill
            for skill, (solved, missed, _) in progress.items()
            for _ in range(1 + 10 * missed // (solved + missed))
        ]
        return tickets[self._dice.below(len(tickets))]


def find_mistakes(context: Context) -> Generator[None, None, None]:
    """Search those of the player's latest games that have not been searched."""
    for game_id in learning.unreviewed_games(context.database, context.player, _GAMES_SEARCHED):
        saved, mistakes = context.games.load(game_id), []
        if saved and saved.layout and saved.field.rules.goal is not Goal.CROSS:
            judgements = yield from review(saved.at_start(), saved.moves, safe_start=True)
            # To pass over the field's start is a mistake, but makes no puzzle.
            start = saved.layout.safe_start
            mistakes = [
                Mistake(
                    game_id,
                    number,
                    replace(saved.layout, opened=j.before.opened),
                    j.move.square,
                )
                for number, j in enumerate(judgements)
                if j.verdict is Verdict.NEEDLESS and not start & ~j.before.opened
            ]
        learning.keep_mistakes(context.database, game_id, mistakes[-_MISTAKES_A_GAME:])


def _is_hidden(position: Position, step: Step) -> bool:
    """Whether a step's numbers have known mines, which must be taken off them first."""
    digits = tuple(position.numbers.at(position.grid.only(number)) for number in step.numbers)
    return digits != step.still_needed


def _in_plain_view(pattern: str) -> Wanted:
    """Positions in which every safe square takes that pattern, and no other will do."""

    def shows_it(position: Position, steps: list[Step]) -> bool:
        if [step.pattern for step in steps] != [pattern]:
            return False
        return odds_of(position).safe == steps[0].safe and not _is_hidden(position, steps[0])

    return shows_it


def _has_plain_count(position: Position, steps: list[Step]) -> bool:
    """Whether a few numbers need all the mines that are left."""
    if not needing(Skill.COUNTING)(position, steps):
        return False
    return len(steps[-1].numbers) <= _FEW and not is_beside_its_numbers(position, steps[-1])


def _has_hidden_pattern(position: Position, steps: list[Step]) -> bool:
    patterns = [step for step in steps if len(step.numbers) != 1]
    is_last = patterns == steps[-1:] and bool(patterns)
    return is_last and bool(steps[-1].pattern) and _is_hidden(position, steps[-1])


def _has_plain_guess(position: Position, steps: list[Step]) -> bool:
    chances = [] if steps else [c for squares, c in odds_of(position).chances if squares and c < 1]
    return bool(chances) and max(chances) - min(chances) >= _PLAIN_GAP


CHAPTER_DRILLS: dict[str, Wanted] = {
    "flagged": needing(Skill.ONE_NUMBER),
    Skill.ONE_NUMBER: lambda _, steps: [len(step.numbers) for step in steps] == [1, 1],
    **{skill: _in_plain_view(skill) for skill in (Skill.ONE_ONE, Skill.ONE_TWO, Skill.ONE_TWO_ONE)},
    "hidden": _has_hidden_pattern,
    Skill.COUNTING: _has_plain_count,
    "guess": _has_plain_guess,
}
"""What a chapter's `drills:` line may name."""
