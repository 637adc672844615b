"""The records of one kind of field, of one day, or of all a player's games."""

from collections.abc import Generator
from functools import partial

from apple2ui.engine.game import Outcome
from apple2ui.engine.played import Measures
from apple2ui.engine.slices import finish
from apple2ui.machine.bitmap import LONGEST_HEADLINE
from apple2ui.machine.colors import Color
from apple2ui.play.context import Context
from apple2ui.records import results
from apple2ui.records.results import Ranking, Totals
from apple2ui.system.history.chart import WEEKS, lay_out_chart
from apple2ui.system.history.summary import OUTCOME_COLORS, Summary
from apple2ui.system.spoilers import show_mines
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.commands import BACK, CONFIRM, LEFT, NEXT_PAGE, RIGHT, Commands
from apple2ui.ui.controls import Tabs
from apple2ui.ui.listing import Listing, Viewport
from apple2ui.ui.text import fitted

_GAMES_A_SLICE = 20_000
RECENT = 100
"""How many games the recent win rate is taken over."""
_RANKINGS = {"Time": Ranking.TIME, "3BV/s": Ranking.RATE, "No flags": Ranking.NO_FLAGS}
_GAMES, _WEEKS = "Games", "Weeks"
_PLACES = 10
_TAB_ROW = 8
_FIGURES = f"{'Time':>8}{'3BV':>4}{'3BV/s':>6}{'Eff':>5}"
_RESULTS = {Outcome.WON: "won", Outcome.LOST: "lost", Outcome.ABANDONED: "left"}


def totals_of(context: Context, player: str) -> Generator[None, None, list[Totals]]:
    """All the player's games together, then today's, and then each kind."""
    parts = results.totals(context.database, player)
    if sum(part.played for part in parts) > _GAMES_A_SLICE:
        yield
    today = results.on_day(context.database, player, context.today)
    return [results.combined(player, parts), today, *results.shared(parts, context.sharers)]


def group_name(context: Context, totals: Totals) -> str:
    """The field's name, after its program's unless that shares the home's best times."""
    programs = totals.group.programs
    is_plain = not programs or programs[0] in context.sharers(context.home)
    name = totals.label if is_plain else f"{programs[0]} {totals.label}"
    return name[:1].upper() + name[1:]


def recent_rate(recent: Totals) -> tuple[str, str]:
    """The share of the latest games that were won, and its caption."""
    if not recent.played:
        return "-", "win rate"
    return f"{recent.win_rate:.0%}", f"of last {recent.played}"


class GroupScreen(Listing):
    """Totals and streaks, above a ranking, the list of games or the chart."""

    rows = range(11, 22)

    def __init__(self, context: Context, totals: Totals) -> None:
        super().__init__(context.stack)
        self._context = context
        self._totals = totals
        rankings = _RANKINGS if totals.best_seconds is not None else ()
        self._pages = [*rankings, _GAMES, *([] if totals.group.day else [_WEEKS])]
        self._tabs = Tabs(self._pages, lambda _: self._show())
        self.viewport = Viewport(0, len(self.rows))
        self._recent = totals
        self._streaks = results.Streaks(0, 0)
        self._ranked: list[int] = []
        self._weeks: list[results.Week] = []
        self._lines: dict[int, tuple[str, Color]] = {}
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
            self._show(self.viewport.selected)

    def lay_out(self, canvas: Canvas) -> None:
        totals = self._totals
        canvas.heading(fitted(group_name(self._context, totals), LONGEST_HEADLINE))
        best, recent = totals.best_seconds, self._recent
        canvas.figures(
            (f"{totals.won}", f"won of {totals.played}")
            if best is None
            else (f"{best:.2f}"[:6], "best time"),
            recent_rate(recent),
            (str(self._streaks.present), f"streak; top {self._streaks.longest}"),
        )
        if totals.counted_apart:
            canvas.note(_TAB_ROW - 1, f"Not counted: {totals.counted_apart} known or imported")
        self._tabs.draw(canvas, _TAB_ROW, False, self.clickable)
        if self._page == _WEEKS:
            lay_out_chart(canvas, self._weeks, with_times=totals.best_seconds is not None)
        else:
            start = f"{'':3}{'Date':11}" if self._page in _RANKINGS else f"{'When':14}"
            canvas.table_head(self.rows.start - 1, f" {start}{_FIGURES}")
            super().lay_out(canvas)
        canvas.keys([NEXT_PAGE, CONFIRM, BACK])

    def commands(self) -> Commands:
        return {
            **super().commands(),
            LEFT: partial(self._tabs.adjust, -1),
            RIGHT: self._tabs.press,
            **({NEXT_PAGE: self._tabs.press} if len(self._pages) > 1 else {}),
            BACK: self.close,
        }

    def lines(self, places: range) -> list[tuple[str, Color]]:
        lines = []
        for place, game_id in zip(places, self._ids(places), strict=False):
            if game_id not in self._lines:
                self._lines[game_id] = self._describe(place, game_id)
            lines.append(self._lines[game_id])
        return lines

    def open(self, place: int) -> None:
        for game_id in self._ids(range(place, place + 1)):
            if saved := self._context.games.load(game_id):
                show_mines(self._context, saved, partial(Summary, self._context, saved))

    @property
    def _page(self) -> str:
        return self._pages[self._tabs.open]

    def _ids(self, places: range) -> list[int]:
        if self._page in _RANKINGS:
            return self._ranked[places.start : places.stop]
        return results.latest(self._context.database, self._totals.group, places)

    def _describe(self, place: int, game_id: int) -> tuple[str, Color]:
        saved = self._context.games.load(game_id)
        if not saved:
            return "This game is damaged", Color.GREY
        measures = Measures.of(saved.at_end(), saved.seconds)
        figures = f"{saved.seconds:8.2f}"
        if measures.bbbv:
            rate = min(measures.rate or 0, 99.99)
            figures += f"{measures.solved:4}{rate:6.2f}{min(measures.efficiency, 9.99):5.0%}"
        day, outcome = saved.started[:10], saved.outcome or Outcome.ABANDONED
        source = fitted(saved.imported, len(day)) if saved.imported else day
        if self._page in _RANKINGS:
            return f"{place + 1:3} {source:10} {figures}", Color.WHITE
        when = saved.started[11:16] if source == self._context.today.isoformat() else source
        return f"{when:11}{_RESULTS[outcome]:4}{figures}", OUTCOME_COLORS[outcome]

    def _show(self, selected: int = 0) -> None:
        database, totals = self._context.database, self._totals
        self._lines, count = {}, totals.played + totals.counted_apart
        if self._page in _RANKINGS:
            self._ranked = results.best(database, totals.group, _RANKINGS[self._page], _PLACES)
            count = len(self._ranked)
        elif self._page == _WEEKS:
            self._weeks, count = results.weeks(database, totals.group, WEEKS), 0
        self.viewport = Viewport(count, len(self.rows))
        self.viewport.select(selected)
