"""Chooses each drill, and keeps the score."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from typing import NamedTuple

from apple2ui.engine.layout import Layout
from apple2ui.engine.solver.drills import Skill, make_drill, needing
from apple2ui.games.learn.answers import Taught
from apple2ui.games.learn.chapter import Chapter
from apple2ui.games.learn.topics import FLAGGING, TOPICS
from apple2ui.play.context import Context
from apple2ui.play.progress import progress_of
from apple2ui.records import learning
from apple2ui.records.learning import Mistake, SkillTally

RUN_TO_PASS = 3
OWN_GAME = "Your own game"
_OWN_MISTAKE_EVERY = 3
_GAMES_SEARCHED = 20


class Drill(NamedTuple):
    """Holds a position to solve, what to call it, and where it comes from."""

    layout: Layout
    title: str
    source: Skill | Mistake | None = None
    comes_flagged: bool = False
    """Whether the mines that one number at a time can find come flagged."""
    topic: str = ""


class Tutor(ABC):
    """Supplies drills, and records how each was answered."""

    run_to_pass = 0
    """How many right answers in a row end the drills; with 0, no run ends them."""
    taught: Taught = None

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


class TopicTutor(Tutor):
    """Drills one topic, beginning with any positions from the player's own games."""

    def __init__(self, context: Context, title: str, topic: str, own: Sequence[Layout]) -> None:
        super().__init__(context)
        self._title, self._topic, self._own = title, topic, list(own)

    def next_drill(self) -> Generator[None, None, Drill | None]:
        title = OWN_GAME if self._own else self._title
        wanted = TOPICS[self._topic]
        layout = self._own.pop(0) if self._own else (yield from make_drill(wanted, self._dice))
        return Drill(layout, title, comes_flagged=self._topic != FLAGGING, topic=self._topic)


class ChapterTutor(TopicTutor):
    """Asks for what a chapter has taught, and explains it with nothing from a later one."""

    run_to_pass = RUN_TO_PASS

    def __init__(self, context: Context, chapter: Chapter) -> None:
        super().__init__(context, f"Drill: {chapter.title}", chapter.drills, ())
        self.taught = chapter.taught


class MistakeTutor(Tutor):
    """Brings back the player's own needless guesses, until all are put right."""

    def next_drill(self) -> Generator[None, None, Drill | None]:
        yield from find_mistakes(self._context)
        context = self._context
        mistakes = learning.mistakes_to_put_right(context.database, context.player)
        mistake = next((it for it in mistakes if not context.day_at_stake(it.layout)), None)
        return mistake and Drill(mistake.layout, OWN_GAME, mistake)


class MixedTutor(MistakeTutor):
    """Rises through the skills, drops back to one that is missed, and mixes in old mistakes."""

    _asked = 0

    def progress(self) -> dict[Skill, SkillTally]:
        stored = learning.progress(self._context.database, self._context.player)
        return {skill: stored.get(skill, SkillTally()) for skill in Skill}

    def next_drill(self) -> Generator[None, None, Drill | None]:
        self._asked += 1
        if self._asked % _OWN_MISTAKE_EVERY == 1 and (own := (yield from super().next_drill())):
            return own
        skill = self._next_skill()
        return Drill((yield from make_drill(needing(skill), self._dice)), skill, skill)

    def _next_skill(self) -> Skill:
        """Choose the first skill not passed; after that any, and most often those most missed."""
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
    """Review the player's latest games, so that their needless guesses are stored for drills."""
    for _ in progress_of(context.games, context.player, _GAMES_SEARCHED):
        yield
