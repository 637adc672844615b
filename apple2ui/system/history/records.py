"""The records as a program, and its first screen."""

from collections.abc import Callable
from functools import partial

from apple2ui.machine.colors import PLAIN
from apple2ui.machine.keys import SHORTCUTS_LINE
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.context import Context
from apple2ui.records import results
from apple2ui.records.players import key_of
from apple2ui.records.results import Totals
from apple2ui.system.history.group import GroupScreen, group_name, totals_of
from apple2ui.ui.commands import BACK, CONFIRM, DOWN, LEFT, QUIT, RIGHT, UP, Commands
from apple2ui.ui.listing import Listing, Viewport
from apple2ui.ui.screen import App
from apple2ui.ui.text import BRIGHT, QUIET, draw_bar, fitted

_GUIDE = """
Every game that you finish is kept
here.

Each line is one kind of field, with
your wins and your best time. Choose a
line, and press RETURN to look inside.

There, left and right turn the pages:
your best times, a chart of the weeks,
and all the games. RETURN on a game
lets you watch it or play it again.

3BV is the fewest clicks that clear a
field. NF is a win with no flags.

ESC goes back.
"""


class Records(App):
    """The program that browses the records."""

    name = "records"
    blurb = "Best times, charts and replays"
    guide = _GUIDE
    in_color = True

    def __init__(self, context: Context) -> None:
        super().__init__(context.stack)
        self._context = context

    def start(self) -> None:
        self.go(Overview(self._context, self.close))


class Overview(Listing):
    """One player at a time, with a line for each program and field."""

    rows = range(5, 21)

    def __init__(self, context: Context, leave: Callable[[], None]) -> None:
        super().__init__(context.stack)
        self._context = context
        self._leave = leave
        self._player_key = key_of(context.player)
        self._players: dict[str, str] = {}
        self._groups: list[Totals] = []
        self.viewport = Viewport(0, len(self.rows))

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def set_visible(self, visible: bool) -> None:
        """Read the figures afresh, since a game may have been played meanwhile."""
        if visible:
            self._players = results.players(self._context.database)
            self._turn(0, self.viewport.selected)

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, "RECORDS", BRIGHT)
        if not self._players:
            page.centre(9, "NO GAME HAS BEEN FINISHED YET")
            page.centre(11, "F3 OPENS THE DISK", color=QUIET)
            self.draw_commands(page, 23, {QUIT: "QUIT"})
            return
        name = fitted(self._players[self._player_key], 30)
        page.centre(2, f"<  {name}  >" if len(self._players) > 1 else name, color=BRIGHT)
        self.add_button(0, 2, COLUMNS // 2, LEFT)
        self.add_button(COLUMNS // 2, 2, COLUMNS // 2, RIGHT)
        page.write(1, 4, f"{'FIELD':26}{'WINS':>5}{'BEST':>7}", color=QUIET)
        super().draw(page)
        self.draw_commands(page, 23, {UP: "UP", DOWN: "DOWN", CONFIRM: "OPEN", QUIT: "QUIT"})

    def commands(self) -> Commands:
        return {
            **super().commands(),
            LEFT: partial(self._turn, -1),
            RIGHT: partial(self._turn, 1),
            QUIT: self._leave,
            BACK: self._leave,
        }

    def lines(self, places: range) -> list[tuple[str, int]]:
        return [(_line(self._groups[place]), PLAIN) for place in places]

    def open(self, place: int) -> None:
        self.stack.push(GroupScreen(self._context, self._groups[place]))

    def _turn(self, step: int, selected: int = 0) -> None:
        if not self._players:
            return
        keys, key = list(self._players), self._player_key
        self._player_key = keys[((keys.index(key) if key in keys else 0) + step) % len(keys)]
        self._groups = totals_of(self._context, self._player_key)
        self.viewport = Viewport(len(self._groups), len(self.rows))
        self.viewport.select(selected)


def _line(totals: Totals) -> str:
    best = "" if totals.best_seconds is None else f"{totals.best_seconds:.2f}"[:6].rstrip(".")
    wins = str(totals.won)
    width = 30 - len(wins)
    return f"{fitted(group_name(totals), width):{width}} {wins}{best:>7}"
