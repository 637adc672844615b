"""Best times."""

from apple2ui.engine.field import Category
from apple2ui.engine.game import Outcome
from apple2ui.play.context import Context
from apple2ui.play.session import Session
from apple2ui.records import results


def best_times(
    context: Context, program: str, category: Category, limit: int, player: str | None = None
) -> list[results.BestTime]:
    """From the program, and from every other that shares its records."""
    group = context.catalog[program].record_group
    programs = [name for name, other in context.catalog.items() if other.record_group == group]
    return results.best_times(context.database, programs, category, limit, player)


def is_best_time(session: Session) -> bool:
    """Whether a game that is not yet saved beats all its player's earlier ones."""
    field, seconds = session.field, session.clock.seconds
    if session.game.outcome is not Outcome.WON or not field.ranks(session.game, seconds):
        return False
    best = best_times(session.context, session.program, field.category, 1, session.player)
    return not best or seconds < best[0].seconds
