"""This module reviews a player's latest games, and keeps each result so that it is found once."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from apple2ui.engine.played import Measures
from apple2ui.engine.solver.advice import Advice, advise
from apple2ui.engine.solver.appraisal import Appraisal, Cause, appraise
from apple2ui.engine.solver.review import Judgement, review
from apple2ui.records import appraisals, learning
from apple2ui.records.appraisals import Decided
from apple2ui.records.games import GameStore
from apple2ui.records.learning import Mistake
from apple2ui.records.saved import SavedGame

LATEST = 100
_MISTAKES_A_GAME = 3


class Progress(NamedTuple):
    """This holds a player's won and lost games, latest first, and what they show."""

    games: dict[int, Decided]
    appraisals: dict[int, Appraisal]
    given_up_early: int
    advice: Advice | None

    def lost_by(self, cause: Cause) -> list[int]:
        """Return the ids of the games that were lost for this cause."""
        return [game for game, appraisal in self.appraisals.items() if appraisal.loss is cause]

    @property
    def wasted(self) -> tuple[int, float]:
        """Count the clicks that did nothing, and the seconds that they took."""
        games = self.appraisals.values()
        return sum(g.wasted_clicks for g in games), sum(g.wasted_seconds for g in games)

    def wins_by_level(self) -> dict[str, list[Measures]]:
        """Return each level's ranked wins, earliest first. The level with most wins leads."""
        levels: dict[str, list[Measures]] = {}
        for game in reversed(self.games.values()):
            if game.is_a_ranked_win:
                clicks = self.appraisals[game.id].clicks
                measures = Measures(game.bbbv, game.bbbv, game.seconds, clicks, no_flag=False)
                levels.setdefault(game.level, []).append(measures)
        return dict(sorted(levels.items(), key=lambda level: -len(level[1])))


def progress_of(
    store: GameStore, player: str, count: int = LATEST
) -> Generator[float | None, None, Progress]:
    """Gather a player's progress, yielding the share of the work that is done.

    A game that has no appraisal yet is reviewed, which writes to the records.
    """
    database = store.database
    latest, found = appraisals.decided(database, player, count), {}
    for done, game in enumerate(latest):
        yield done / len(latest)
        if appraisal := appraisals.kept(database, game.id) or (yield from _review(store, game.id)):
            found[game.id] = appraisal
    games = {game.id: game for game in latest if game.id in found}
    early = appraisals.given_up_early(database, player, since=latest[-1].id if latest else None)
    return Progress(games, found, early, advise(found))


def _review(store: GameStore, game_id: int) -> Generator[None, None, Appraisal | None]:
    """Appraise one game, and store the appraisal and its last few mistakes for the drills."""
    saved = store.load(game_id)
    if not (saved and saved.layout):
        return None
    game, is_safe = saved.at_start(), saved.field.has_safe_start
    judgements = yield from review(game, saved.moves, safe_start=is_safe)
    appraisal = yield from appraise(game, judgements)
    learning.keep_mistakes(store.database, _mistakes(saved, judgements)[-_MISTAKES_A_GAME:])
    appraisals.keep(store.database, game_id, appraisal)
    return appraisal


def _mistakes(saved: SavedGame, judgements: list[Judgement]) -> list[Mistake]:
    """Return the game's needless guesses, as positions for the drills.

    A guess made while the field's safe start was still covered is left out: the answer would only
    be to open the start, which is no puzzle.
    """
    assert saved.layout
    mistakes = []
    for number, judged in enumerate(judgements):
        opened = judged.before.opened
        start_is_covered = bool(saved.layout.safe_start & ~opened)
        if judged.is_needless_guess and not start_is_covered:
            position = replace(saved.layout, opened=opened)
            mistakes.append(Mistake(saved.id, number, position, judged.move.square))
    return mistakes
