"""This module holds the Records program and its first screen."""

from collections.abc import Callable, Generator, Sequence
from functools import partial

from apple2ui.engine.field import Category, Terms
from apple2ui.machine.keys import SHORTCUTS_LINE, Signal
from apple2ui.play.context import Context
from apple2ui.records import results
from apple2ui.records.players import key_of
from apple2ui.records.results import Group, Totals
from apple2ui.system.history.group import (
    RECENT,
    GroupScreen,
    group_name,
    recent_rate,
    totals_of,
    wins_or_replays,
)
from apple2ui.ui.canvas import Align
from apple2ui.ui.commands import BACK, CONFIRM, DISK, LEFT, QUIT, RIGHT, Command, Commands
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys, Line, figures
from apple2ui.ui.screen import App
from apple2ui.ui.text import fitted

_NEXT_PLAYER = Command("P", word="Player")
_PROGRESS = Command("G", word="Progress")
_SAVE = Command("S", word="Save a copy")
_ANY_DAY = Category(0, 0, 0, "", Terms.DAILY)
"""This made-up category marks the one line that stands for all the daily fields."""
_GUIDE = """
Each line is one kind of field, with your wins and your best time. Choose one to look inside.

There you find your best wins, and all the games.

Progress has the charts, your medals, and what to practise.

3BV is the fewest clicks that clear a field, and 3BV/s is that over the time.

[finger] Save a copy to keep your games safe. Open a file, in the Menu, adds the games of one.

[keys] S saves a copy to take away. Drop one on this window to add its games, or a folder of
replays.
"""


class Records(App):
    """This program browses the records."""

    name = "records"
    blurb = "Best times, and every game"
    guide = _GUIDE
    in_color = paints = True

    def __init__(self, context: Context) -> None:
        super().__init__(context.stack)
        self._context = context

    def start(self) -> None:
        self.go(Overview(self._context, self.close))


class Overview(Form):
    """This shows one player's totals, with a line for each program and kind of field."""

    def __init__(self, context: Context, leave: Callable[[], None]) -> None:
        self._listing = Listing.of([])
        super().__init__(context.stack, self._listing)
        self._context = context
        self._leave = leave
        self._player_key = key_of(context.player)
        self._players: dict[str, str] = {}
        self._groups: list[Totals] = []
        self._lines: list[Totals] = []
        self._recent = Totals(Group(""), "", 0, 0)

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def set_visible(self, visible: bool) -> None:
        """Read the figures afresh, since a game may have been played meanwhile."""
        if visible:
            self._players = results.players(self._context.database)
            self._turn(0, self._listing.index)

    def parts(self) -> Sequence[Part]:
        if not self._groups:
            words = "Adding up..." if self._players else "No game has been finished yet"
            line = Line(words, align=Align.CENTRE)
            return [Heading("Records"), Space(), line, Space(), Keys(DISK, QUIT, buttons=[BACK])]
        (everything, today, *_), keys = self._groups, (_PROGRESS, _NEXT_PLAYER, _SAVE)
        return [
            Heading(f"{fitted(self._players[self._player_key], 11)}'s records"),
            figures(
                (f"{today.won}/{today.played}", "won today"),
                recent_rate(self._recent),
                wins_or_replays(everything, "won in all"),
            ),
            self._listing,
            Keys(*keys, CONFIRM, QUIT, buttons=(*keys, BACK)),
        ]

    def commands(self) -> Commands:
        return {
            **super().commands(),
            LEFT: partial(self._turn, -1),
            RIGHT: partial(self._turn, 1),
            **({_NEXT_PLAYER: partial(self._turn, 1)} if len(self._players) > 1 else {}),
            **({_SAVE: self._save, _PROGRESS: self._show_progress} if self._players else {}),
            DISK: partial(self.machine.signal, Signal.DISK),
            QUIT: self._leave,
            BACK: self._leave,
        }

    def _open(self, place: int) -> None:
        line = self._lines[place]
        if line.group.category == _ANY_DAY:
            self.stack.push(_Weekdays(self._context, [*filter(_is_daily, self._groups)]))
        else:
            self.stack.push(GroupScreen(self._context, line))

    def _show_progress(self) -> None:
        from apple2ui.system.history.progress import show_progress  # it brings in the solver

        show_progress(self._context, self._player_key)

    def _save(self) -> None:
        from apple2ui.system.carrying import take_a_copy  # it brings in the file formats

        take_a_copy(self._context)

    def _turn(self, step: int, selected: int = 0) -> None:
        """Move `step` players along the list, and add up that player's totals. 0 only refreshes."""
        if not self._players:
            return
        keys, key = list(self._players), self._player_key
        self._player_key = keys[((keys.index(key) if key in keys else 0) + step) % len(keys)]
        self.work_on(self._add_up(selected))

    def _add_up(self, selected: int) -> Generator[None, None, None]:
        self._groups = yield from totals_of(self._context, self._player_key)
        self._recent = results.recent(self._context.database, Group(self._player_key), RECENT)
        self._lines = _with_days_folded([totals for totals in self._groups if totals.listed])
        self._listing = _listing_of(self._context, self._lines, self._open)
        self._listing.select(selected)
        self.offer(self._listing)


class _Weekdays(Form):
    """This has a line for each weekday's field, since each has its own size and best time."""

    closes_on_escape = True

    def __init__(self, context: Context, days: Sequence[Totals]) -> None:
        def show(place: int) -> None:
            context.stack.push(GroupScreen(context, days[place]))

        super().__init__(context.stack, _listing_of(context, days, show))

    def parts(self) -> Sequence[Part]:
        return [Heading("Daily fields"), self.selected, Keys(CONFIRM, BACK)]


def _is_daily(totals: Totals) -> bool:
    return bool(totals.group.category and totals.group.category.terms is Terms.DAILY)


def _with_days_folded(groups: list[Totals]) -> list[Totals]:
    """Replace the daily fields' lines with one that sums them, where the first stood."""
    if not (days := [*filter(_is_daily, groups)]):
        return groups
    played, won = sum(day.played for day in days), sum(day.won for day in days)
    folded = Totals(Group(days[0].group.player, category=_ANY_DAY), "daily fields", played, won)
    return [folded if line is days[0] else line for line in groups if line not in days[1:]]


def _listing_of(
    context: Context, lines: Sequence[Totals], open_line: Callable[[int], None]
) -> Listing:
    has_replays = any(totals.replays for totals in lines)

    def entry(totals: Totals) -> Entry:
        best = "" if totals.best_seconds is None else f"{totals.best_seconds:.2f}"
        won = f"{totals.won}/{totals.played}" if totals.played else "-"
        replays = [str(totals.replays or "")] * has_replays
        return Entry([group_name(context, totals), won, *replays, best])

    titles = ["Field", "Won", *["Replays"] * has_replays, "Best"]
    return Listing.of([*map(entry, lines)], open_line, titles=titles)
