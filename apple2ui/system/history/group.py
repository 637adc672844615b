"""This screen shows the records of one group: a kind of field, a day, or all a player's games."""

from collections.abc import Generator, Sequence
from functools import partial

from apple2ui.engine.field import Field, level_name, standard_level
from apple2ui.engine.game import Outcome
from apple2ui.engine.slices import finish
from apple2ui.machine.colors import Color
from apple2ui.play.context import Context
from apple2ui.records import results
from apple2ui.records.results import Ranking, Totals
from apple2ui.records.saved import SavedGame
from apple2ui.system.history.summary import OUTCOME_COLORS, Summary
from apple2ui.system.spoilers import show_mines
from apple2ui.ui.buttons import Tabs
from apple2ui.ui.commands import BACK, CONFIRM, LEFT, NEXT_TAB, RIGHT, Commands
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys, Line, figures

_GAMES_A_SLICE = 20_000
RECENT = 100
"""The recent win rate is taken over this many games."""
_RANKINGS = {"Fastest": Ranking.TIME, "Best pace": Ranking.RATE, "No flags": Ranking.NO_FLAGS}
_GAMES = "Games"
_PLACES = 10
_FIGURES = ("Time", "3BV/s", "Eff.")
_RESULTS = {Outcome.WON: "won", Outcome.LOST: "lost", Outcome.ABANDONED: "left"}


def totals_of(context: Context, player: str) -> Generator[None, None, list[Totals]]:
    """Return the totals of all the player's games, then of today's, and then of each kind."""
    parts = results.totals(context.database, player)
    if sum(part.played for part in parts) > _GAMES_A_SLICE:
        yield
    today = results.on_day(context.database, player, context.today)
    return [results.combined(player, parts), today, *results.shared(parts, context.sharers)]


def group_name(context: Context, totals: Totals) -> str:
    """Name a group by its field, after its program unless that shares the home's best times."""
    programs = totals.group.programs
    is_plain = not programs or programs[0] in context.sharers(context.home)
    name, category = totals.label, totals.group.category
    if is_plain and category and (level := standard_level(*category[:3])):
        name = name.replace(Field.sized(*category[:3]).name, level)  # a replay names no level
    name = name if is_plain else f"{context.title_of(programs[0])} {name}"
    return name[:1].upper() + name[1:]


def wins_or_replays(totals: Totals, caption: str) -> tuple[str, str]:
    """Return a figure and its caption: the wins, or the replays if there is nothing else."""
    if totals.replays and not totals.played:
        return str(totals.replays), "replay" if totals.replays == 1 else "replays"
    return str(totals.won), caption


def recent_rate(recent: Totals) -> tuple[str, str]:
    """Return the share of the latest games that were won, and its caption."""
    if not recent.played:
        return "-", "win rate"
    return f"{recent.win_rate:.0%}", f"of last {recent.played}"


class GroupScreen(Form):
    """This shows a group's totals and streaks, above a ranking or the list of its games."""

    closes_on_escape = True

    def __init__(self, context: Context, totals: Totals) -> None:
        self._listing = Listing.of([])
        super().__init__(context.stack, self._listing)
        self._context = context
        self._totals = totals
        rankings = _RANKINGS if totals.best_seconds is not None else ()
        self._pages = [*rankings, _GAMES]
        self._tabs = Tabs(self._pages, lambda _: self._show())
        self._recent = totals
        self._streaks = results.Streaks(0, 0)
        self._ranked: list[int] = []
        self._is_fresh = True

    def set_visible(self, visible: bool) -> None:
        """Read the figures afresh, since a game may have been played meanwhile."""
        if visible:
            database, totals = self._context.database, self._totals
            if not self._is_fresh:
                groups = finish(totals_of(self._context, totals.group.player))
                self._totals = next((s for s in groups if s.group == totals.group), totals)
            self._is_fresh = False
            self._recent = results.recent(database, totals.group, RECENT)
            self._streaks = results.streaks(database, totals.group)
            self._show(self._listing.index)

    def parts(self) -> Sequence[Part | None]:
        totals, (streak, longest) = self._totals, self._streaks
        best = totals.best_seconds
        won = wins_or_replays(totals, f"won of {totals.played}")
        apart = {"Replays": totals.replays, "Practice": totals.practice}
        uncounted = "  ".join(f"{kind}: {count}" for kind, count in apart.items() if count)
        return [
            Heading(group_name(self._context, totals)),
            figures(
                won if best is None else (f"{best:.2f}"[:6].rstrip("."), "best time"),
                recent_rate(self._recent),
                (str(streak), "in a row"),
            ),
            self._tabs if len(self._pages) > 1 else None,
            self._listing,
            Line(f"Most in a row: {longest}" if longest else "", uncounted, color=Color.GREY),
            Keys(NEXT_TAB, CONFIRM, BACK),
        ]

    def commands(self) -> Commands:
        return {
            **super().commands(),
            LEFT: partial(self._tabs.adjust, -1),
            RIGHT: self._tabs.press,
            **({NEXT_TAB: self._tabs.press} if len(self._pages) > 1 else {}),
        }

    def _open(self, place: int) -> None:
        if saved := self._game_at(place):
            show_mines(self._context, saved, partial(Summary, self._context, saved))

    def _game_at(self, place: int) -> SavedGame | None:
        if self._tabs.name in _RANKINGS:
            return self._context.games.load(self._ranked[place])
        ids = results.latest(self._context.database, self._totals.group, range(place, place + 1))
        return self._context.games.load(ids[0]) if ids else None

    def _entry(self, place: int) -> Entry:
        if not (saved := self._game_at(place)):
            return Entry(["Damaged"], Color.GREY)
        measures = saved.measures
        cells = [f"{saved.seconds:.{2 if saved.seconds < 1000 else 0}f}", "", ""]
        if measures.bbbv:
            cells[1:] = (
                f"{min(measures.rate or 0, 99.99):.2f}",
                f"{min(measures.efficiency, 9.99):.0%}",
            )
        day, outcome = saved.started[:10], saved.outcome or Outcome.ABANDONED
        if self._tabs.name in _RANKINGS:
            return Entry([f"{place + 1}. {day}", *cells])
        when = saved.started[11:16] if day == self._context.today.isoformat() else day
        if not self._totals.group.category:  # fields of every kind, so each line must say its own
            cells = [level_name(saved.field), cells[0]]
        return Entry([when, _RESULTS[outcome], *cells], OUTCOME_COLORS[outcome])

    def _show(self, selected: int = 0) -> None:
        database, totals, page = self._context.database, self._totals, self._tabs.name
        count, titles = totals.listed, ["When", "", *_FIGURES]
        if not totals.group.category:
            titles = ["When", "", "Field", "Time"]
        if page in _RANKINGS:
            self._ranked = results.best(database, totals.group, _RANKINGS[page], _PLACES)
            count, titles = len(self._ranked), ["Date", *_FIGURES]
        self._listing = Listing(count, self._entry, self._open, titles=titles)
        self._listing.select(selected)
        self.offer(self._listing)
