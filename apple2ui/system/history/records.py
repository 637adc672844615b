"""The records as a program, and its first screen."""

from collections.abc import Callable, Iterator
from functools import partial

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import SHORTCUTS_LINE, Signal
from apple2ui.play.context import Context
from apple2ui.records import results
from apple2ui.records.players import key_of
from apple2ui.records.results import Group, Totals
from apple2ui.system.history.group import RECENT, GroupScreen, group_name, recent_rate, totals_of
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.commands import BACK, CONFIRM, DISK, LEFT, QUIT, RIGHT, Command, Commands
from apple2ui.ui.listing import Listing, Viewport
from apple2ui.ui.screen import App
from apple2ui.ui.text import fitted

_NEXT_PLAYER = Command("P", word="Player")
_SAVE = Command("S", word="Save a copy")
_GUIDE = """
Every game that you finish is here.

Each line is one kind of field, with
your wins and your best time. Choose a
line, and press RETURN to look inside.

There, left and right turn the pages:
your best wins, all the games, and a
chart of the weeks. RETURN on a game
lets you watch it or play it again.

S saves a copy to take away. Drop one
on this window to add its games, or a
folder of replays.
"""


class Records(App):
    """The program that browses the records."""

    name = "records"
    blurb = "Best times, charts and replays"
    guide = _GUIDE
    in_color = paints = True

    def __init__(self, context: Context) -> None:
        super().__init__(context.stack)
        self._context = context

    def start(self) -> None:
        self.go(Overview(self._context, self.close))


class Overview(Listing):
    """One player at a time, with a line for each program and field."""

    rows = range(9, 22)

    def __init__(self, context: Context, leave: Callable[[], None]) -> None:
        super().__init__(context.stack)
        self._context = context
        self._leave = leave
        self._player_key = key_of(context.player)
        self._players: dict[str, str] = {}
        self._groups: list[Totals] = []
        self._recent = Totals(Group(""), "", 0, 0)
        self.viewport = Viewport(0, len(self.rows))

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def set_visible(self, visible: bool) -> None:
        """Read the figures afresh, since a game may have been played meanwhile."""
        if visible:
            self._players = results.players(self._context.database)
            self._turn(0, self.viewport.selected)

    def lay_out(self, canvas: Canvas) -> None:
        if not self._groups:
            canvas.heading("Records")
            canvas.centre(10, "Adding up..." if self._players else "No game has been finished yet")
            canvas.keys([DISK, QUIT])
            return
        everything, today, *_ = self._groups
        canvas.heading(f"{fitted(self._players[self._player_key], 13)}'s records")
        canvas.figures(
            (f"{today.won}/{today.played}", "won today"),
            recent_rate(self._recent),
            (str(everything.won), "wins in all"),
        )
        canvas.table_head(self.rows.start - 1, f"{'Field':22}{'Won':>9}{'Best':>7}")
        super().lay_out(canvas)
        canvas.keys([CONFIRM, _NEXT_PLAYER, _SAVE, QUIT])

    def commands(self) -> Commands:
        return {
            **super().commands(),
            LEFT: partial(self._turn, -1),
            RIGHT: partial(self._turn, 1),
            **({_NEXT_PLAYER: partial(self._turn, 1)} if len(self._players) > 1 else {}),
            **({_SAVE: self._save} if self._players else {}),
            DISK: partial(self.machine.signal, Signal.DISK),
            QUIT: self._leave,
            BACK: self._leave,
        }

    def lines(self, places: range) -> list[tuple[str, Color]]:
        return [(self._line(self._groups[place]), Color.WHITE) for place in places]

    def open(self, place: int) -> None:
        self.stack.push(GroupScreen(self._context, self._groups[place]))

    def _save(self) -> None:
        from apple2ui.system.carrying import take_a_copy  # it brings in the file formats

        take_a_copy(self._context)

    def _turn(self, step: int, selected: int = 0) -> None:
        if not self._players:
            return
        keys, key = list(self._players), self._player_key
        self._player_key = keys[((keys.index(key) if key in keys else 0) + step) % len(keys)]
        self.work_on(self._add_up(selected))

    def _add_up(self, selected: int) -> Iterator[None]:
        self._groups = yield from totals_of(self._context, self._player_key)
        self._recent = results.recent(self._context.database, Group(self._player_key), RECENT)
        self.viewport = Viewport(len(self._groups), len(self.rows))
        self.viewport.select(selected)

    def _line(self, totals: Totals) -> str:
        best = "" if totals.best_seconds is None else f"{totals.best_seconds:.2f}"[:6].rstrip(".")
        wins = f"{totals.won}/{totals.played}"
        width = 30 - len(wins)
        return f"{fitted(group_name(self._context, totals), width):{width}} {wins}{best:>7}"
