"""Chooses each drill, and keeps the score."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from apple2ui.engine.game import Goal
from apple2ui.engine.layout import Layout
from apple2ui.engine.solver.drills import Skill, make_drill
from apple2ui.engine.solver.review import Verdict, review
from apple2ui.play.context import Context
from apple2ui.records import drills
from apple2ui.records.drills import Mistake, Progress

RUN_TO_PASS = 3
_OWN_MISTAKE_EVERY = 3
_GAMES_SEARCHED = 20
_MISTAKES_A_GAME = 3


class Drill(NamedTuple):
    """A position, and the skill or the mistake that it comes from."""

    layout: Layout
    source: Skill | Mistake


class Tutor:
    """Rises through the skills, drops back to one that is missed, and mixes in old mistakes."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._dice = context.dice(context.seed)
        self._asked = 0

    def progress(self) -> dict[Skill, Progress]:
        stored = drills.progress(self._context.database, self._context.player)
        return {skill: stored.get(skill, Progress()) for skill in Skill}

    def next_drill(self) -> Generator[None, None, Drill]:
        self._asked += 1
        if self._asked % _OWN_MISTAKE_EVERY == 1:
            yield from self._find_mistakes()
            if mistake := drills.next_mistake(self._context.database, self._context.player):
                return Drill(mistake.layout, mistake)
        skill = self._next_skill()
        return Drill((yield from make_drill(skill, self._dice)), skill)

    def count(self, drill: Drill, *, solved: bool) -> None:
        database = self._context.database
        if isinstance(drill.source, Skill):
            drills.count_answer(database, self._context.player, drill.source, solved=solved)
        else:
            drills.count_retry(database, drill.source, solved=solved)

    def put_off(self, drill: Drill) -> None:
        """Skip a drill. That costs nothing, but sends an old mistake to the back of the queue."""
        if isinstance(drill.source, Mistake):
            self.count(drill, solved=False)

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

    def _find_mistakes(self) -> Generator[None, None, None]:
        context = self._context
        for game_id in drills.unreviewed_games(context.database, context.player, _GAMES_SEARCHED):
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
            drills.keep_mistakes(context.database, game_id, mistakes[-_MISTAKES_A_GAME:])
