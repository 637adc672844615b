"""Between games: the month's table, and the choice of how many mines to plant."""

from collections.abc import Callable
from functools import partial

from apple2ui.engine import crossing
from apple2ui.machine.charset import Style
from apple2ui.machine.page import Page
from apple2ui.programs.app import GameApp
from apple2ui.programs.screen import Screen
from apple2ui.programs.widgets.cards import Card
from apple2ui.programs.widgets.text import BRIGHT, QUIET, draw_bar, fitted
from apple2ui.records import scores

_PLACES = 8
_MONTHS_OF_HISTORY = 18
_MINE_KEYS = {str(mines): mines for mines in crossing.MOVE_VALUES}


class Lobby(Screen):
    """`plant` starts a game with that many mines, or says that no play is left."""

    def __init__(self, app: GameApp, plant: Callable[[int], bool]) -> None:
        super().__init__(app.context)
        self._app = app
        self._plant = plant
        self._refused = False

    @property
    def reads_digits(self) -> bool:
        return True

    def draw(self, page: Page) -> None:
        database, today = self.context.database, self.context.calendar()
        draw_bar(page, 0, f"SCORES FOR {today:%B %Y}".upper(), BRIGHT)
        table = scores.table(database, today, _PLACES)
        for place, (player, points) in enumerate(table, 1):
            page.write(2, 1 + place, f"{place}. {fitted(player, 23):23}{points:10}")
        if not table:
            page.centre(5, "NOBODY HAS CROSSED YET")
        last_month = scores.table(database, scores.month_before(today), 1)
        winner = f"{fitted(last_month[0].player, 16)} {last_month[0].points}" if last_month else ""
        page.write(2, 11, f"LAST MONTH: {winner or 'NO WINNER'}", color=QUIET)
        own = scores.points_of(database, self.context.player, today)
        page.write(2, 13, f"YOUR SCORE: {own}", color=BRIGHT)
        self._draw_choice(page)
        self.draw_commands(page, 21, [("H", "HISTORY"), ("R", "REDRAW"), ("Q", "QUIT")])

    def on_key(self, key: str) -> None:
        key = key.upper()
        if key in _MINE_KEYS:
            self._refused = not self._plant(_MINE_KEYS[key])
        elif key == "H":
            back = partial(self._app.go, self)
            self._app.go(Card(self.context, "WINNERS OF PAST MONTHS", self._history(), back))
        elif key == "R":
            self.machine.wants_redraw = True
        elif key == "Q":
            self._app.quit()

    def _draw_choice(self, page: Page) -> None:
        if self._refused:
            page.centre(17, " NO PLAYS LEFT TODAY. CALL TOMORROW! ", Style.INVERSE, BRIGHT)
            return
        page.centre(16, "PRESS HOW MANY MINES TO PLANT")
        page.write(2, 18, "MINES", color=QUIET)
        page.write(2, 19, "A MOVE", color=QUIET)
        for index, (mines, value) in enumerate(crossing.MOVE_VALUES.items()):
            column = 10 + index * 5
            page.write(column, 18, f" {mines} ", Style.INVERSE)
            page.write(column, 19, f"{value:3}", color=QUIET)
            self.clickable(column, 18, 3, self.presses(str(mines)))

    def _history(self) -> str:
        winners = scores.winners(self.context.database, self.context.calendar(), _MONTHS_OF_HISTORY)
        lines = [f"{month}  {fitted(name, 19):19}{points:10}" for month, (name, points) in winners]
        return "\n".join(lines) or "NO MONTH HAS BEEN WON YET"
