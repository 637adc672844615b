"""A player's latest games, each reviewed once and then kept."""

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
    """The won and lost games, from the latest, and what they show."""

    games: dict[int, Decided]
    appraisals: dict[int, Appraisal]
    given_up_early: int
    advice: Advice | None

    def lost_by(self, cause: Cause) -> list[int]:
        return [game for game, appraisal in self.appraisals.items() if appraisal.loss is cause]

    @property
    def wasted(self) -> tuple[int, float]:
        """The clicks that did nothing, and the seconds that they took."""
        games = self.appraisals.values()
        return sum(g.wasted_clicks for g in games), sum(g.wasted_seconds for g in games)

    def wins_by_level(self) -> dict[str, list[Measures]]:
        """The ranked wins from the earliest, with the level that has most first."""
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
    """Yields the share that is done. Needless guesses are kept for the drills on the way."""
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
    """To pass over the field's start is one too, but makes no puzzle."""
    assert saved.layout
    return [
        Mistake(saved.id, number, replace(saved.layout, opened=j.before.opened), j.move.square)
        for number, j in enumerate(judgements)
        if j.is_needless_guess and not saved.layout.safe_start & ~j.before.opened
    ]
