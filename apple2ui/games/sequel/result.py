"""The figures of a game that has ended, and how it compares with others."""

from apple2ui.engine.played import Measures
from apple2ui.games.sequel.calendar import news_of_today
from apple2ui.machine.colors import Color
from apple2ui.play.screens.status import ABOUT_3BV
from apple2ui.play.session import Session
from apple2ui.records import results
from apple2ui.text import counted
from apple2ui.ui.canvas import EVERY_COLUMN, Canvas
from apple2ui.ui.text import fitted

_TOP = 4


class WinCard:
    """Lies over a won field, which has nothing more to tell."""

    def __init__(self, session: Session) -> None:
        self._measures = Measures.of(session.game, session.clock.seconds)
        self._verdict = "Best time!" if session.is_best_time else "You win!"
        is_today = session.field.day == session.context.today
        self._comparisons = [
            _rank(session),
            _race(session),
            "The game was paused" if session.was_paused else "",
            news_of_today(session.context) if is_today else "",
        ]

    def lay_out(self, canvas: Canvas) -> None:
        measures, lines = self._measures, [line for line in self._comparisons if line]
        rows = range(_TOP, _TOP + 9 + 2 * len(lines))
        canvas.box(EVERY_COLUMN, rows, Color.GREEN)
        canvas.large(_TOP + 1, f"{self._verdict} {measures.seconds:.2f} s", Color.GREEN)
        rate = "-" if measures.rate is None else f"{measures.rate:.2f}"
        for number, line in enumerate(
            [f"3BV/s {rate}   Efficiency {measures.efficiency:.0%}", *lines]
        ):
            canvas.centre(_TOP + 4 + 2 * number, line)
        canvas.note(rows.stop - 3, ABOUT_3BV)
        canvas.note(
            rows.stop - 2,
            f"Its 3BV is {measures.bbbv}; you made {counted(measures.clicks, 'click')}",
        )


def _rank(session: Session) -> str:
    context, field, seconds = session.context, session.field, session.clock.seconds
    if not session.worth.ranks:
        return session.worth.value
    group = results.Group(session.player, context.sharers(session.program), field.category)
    place, wins = results.rank(context.database, group, seconds)
    return f"Number {place} of your {wins} wins" if wins > 1 else "Your first win on such a field"


def _race(session: Session) -> str:
    if not session.rival:
        return ""
    name, lead = (
        fitted(session.rival.name, 14),
        round(session.rival.seconds - session.clock.seconds, 2),
    )
    if not lead:
        return f"A dead heat with {name}"
    return f"{abs(lead):.2f} s {'ahead of' if lead > 0 else 'behind'} {name}"
