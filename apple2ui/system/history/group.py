"""The records of one kind of field."""

from enum import Enum
from functools import partial

from apple2ui.engine.game import Outcome
from apple2ui.engine.played import Measures
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import PLAIN
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.context import Context
from apple2ui.records import results
from apple2ui.records.results import Totals
from apple2ui.system.history.chart import WEEKS, draw_chart
from apple2ui.system.history.summary import OUTCOME_COLORS, Summary
from apple2ui.ui.commands import BACK, CONFIRM, LEFT, RIGHT, Caption, Commands
from apple2ui.ui.listing import Listing, Viewport
from apple2ui.ui.text import BRIGHT, QUIET, draw_bar, fitted

_BEST_TIMES = 10
_TAB_ROW = 5


class Tab(Enum):
    """A page of the screen."""

    BEST = "BEST TIMES"
    WEEKS = "WEEKS"
    GAMES = "GAMES"


def totals_of(context: Context, player: str) -> list[Totals]:
    """All the player's games together, and then each kind."""
    parts = results.totals(context.database, player)
    return [results.combined(player, parts), *parts]


def group_name(totals: Totals) -> str:
    return f"{totals.group.program or ''} {totals.label}".strip()


class GroupScreen(Listing):
    """Totals and streaks, above the best times, the chart or the list of games."""

    rows = range(8, 21)

    def __init__(self, context: Context, totals: Totals) -> None:
        super().__init__(context.stack)
        self._context = context
        self._totals = totals
        self._tabs = list(Tab) if totals.best_seconds is not None else [Tab.GAMES, Tab.WEEKS]
        self._tab = self._tabs[0]
        self.viewport = Viewport(0, len(self.rows))
        self._streaks = (0, 0)
        self._fastest: list[int] = []
        self._weeks: list[results.Week] = []
        self._lines: dict[int, tuple[str, int]] = {}
        self._is_fresh = True

    def set_visible(self, visible: bool) -> None:
        """Read the figures afresh, since a game may have been played meanwhile."""
        if visible:
            database, totals = self._context.database, self._totals
            if not self._is_fresh:
                groups = totals_of(self._context, totals.group.player)
                self._totals = next((s for s in groups if s.group == totals.group), totals)
            self._is_fresh = False
            self._streaks = results.streaks(database, totals.group)
            self._show(self._tab, self.viewport.selected)

    def draw(self, page: Page) -> None:
        totals = self._totals
        draw_bar(page, 0, fitted(group_name(totals), COLUMNS - 2), BRIGHT)
        page.centre(2, f"PLAYED {totals.played}   WON {totals.won} ({totals.win_rate:.0%})")
        page.centre(3, "STREAK {}   LONGEST {}".format(*self._streaks), color=QUIET)
        if totals.counted_apart:
            page.centre(4, f"AND {totals.counted_apart} ON KNOWN FIELDS, NOT COUNTED", color=QUIET)
        self._draw_tabs(page)
        if self._tab is Tab.WEEKS:
            draw_chart(page, self._weeks, with_times=totals.best_seconds is not None)
        else:
            page.write(1, self.rows.start - 1, self._headings(), color=QUIET)
            super().draw(page)
        pages = (("< PA", LEFT), ("GES >", RIGHT), "   ")
        opening = () if self._tab is Tab.WEEKS else (("RETURN=OPEN", CONFIRM), "   ")
        self.draw_caption(page, 23, Caption(*pages, *opening, ("ESC=BACK", BACK)))

    def commands(self) -> Commands:
        return {
            **super().commands(),
            LEFT: partial(self._turn, -1),
            RIGHT: partial(self._turn, 1),
            BACK: self.close,
        }

    def lines(self, places: range) -> list[tuple[str, int]]:
        lines = []
        for place, game_id in zip(places, self._ids(places), strict=False):
            if game_id not in self._lines:
                self._lines[game_id] = self._describe(place, game_id)
            lines.append(self._lines[game_id])
        return lines

    def open(self, place: int) -> None:
        for game_id in self._ids(range(place, place + 1)):
            if saved := self._context.games.load(game_id):
                self.stack.push(Summary(self._context, saved))

    def _ids(self, places: range) -> list[int]:
        if self._tab is Tab.BEST:
            return self._fastest[places.start : places.stop]
        return results.latest(self._context.database, self._totals.group, places)

    def _headings(self) -> str:
        if self._tab is Tab.BEST:
            return f"{'TIME':>10}{'3BV':>5}{'3BV/S':>7}{'DATE':>6}"
        return (
            f"{'DATE':11}{'' if self._totals.group.category else 'GAME':9}{'RESULT':10}{'TIME':>8}"
        )

    def _describe(self, place: int, game_id: int) -> tuple[str, int]:
        saved = self._context.games.load(game_id)
        if not saved:
            return "THIS GAME IS DAMAGED", QUIET
        day, seconds = saved.started[:10], saved.seconds
        if self._tab is Tab.BEST:
            measures = Measures.of(saved.at_end(), seconds)
            figures = f"{seconds:8.2f}{measures.bbbv:5}{measures.rate or 0:7.2f}"
            return f"{place + 1:2}{figures}  {day} {' NF' * measures.no_flag}", PLAIN
        outcome = saved.outcome or Outcome.ABANDONED
        program = saved.started[11:16] if self._totals.group.category else fitted(saved.program, 8)
        return f"{day} {program:9}{outcome.upper():10}{seconds:8.2f}", OUTCOME_COLORS[outcome]

    def _draw_tabs(self, page: Page) -> None:
        column = (COLUMNS - sum(len(tab.value) + 4 for tab in self._tabs) + 2) // 2
        for tab in self._tabs:
            text = f" {tab.value} "
            style = Style.INVERSE if tab is self._tab else Style.NORMAL
            page.write(column, _TAB_ROW, text, style, BRIGHT)
            self.clickable(column, _TAB_ROW, len(text), partial(self._click_tab, tab))
            column += len(text) + 2

    def _click_tab(self, tab: Tab, _: object) -> None:
        self._show(tab)

    def _turn(self, step: int) -> None:
        self._show(self._tabs[(self._tabs.index(self._tab) + step) % len(self._tabs)])

    def _show(self, tab: Tab, selected: int = 0) -> None:
        database, totals = self._context.database, self._totals
        self._tab, self._lines, count = tab, {}, totals.played + totals.counted_apart
        player, program, category = totals.group
        if tab is Tab.BEST and program and category:
            times = results.best_times(database, [program], category, _BEST_TIMES, player)
            self._fastest = [time.id for time in times]
            count = len(self._fastest)
        elif tab is Tab.WEEKS:
            self._weeks, count = results.weeks(database, totals.group, WEEKS), 0
        self.viewport = Viewport(count, len(self.rows))
        self.viewport.select(selected)
