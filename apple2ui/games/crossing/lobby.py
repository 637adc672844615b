"""Shows the month's scores between games, and asks how many mines to plant."""

from collections.abc import Callable, Sequence
from functools import partial

from apple2ui.engine import crossing
from apple2ui.machine.charset import Style
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import Box
from apple2ui.machine.page import Page
from apple2ui.machine.touch import ThumbKey
from apple2ui.play.app import GameApp
from apple2ui.records import scores
from apple2ui.ui.cards import Card
from apple2ui.ui.commands import FIRE, QUIT, REDRAW, Command, Commands
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT, QUIET, draw_bar, fitted

_PLACES = 8
_MONTHS_OF_HISTORY = 18
_PLANT = {mines: Command(str(mines)) for mines in crossing.MOVE_VALUES}
_HISTORY = Command("H")


class Lobby(Screen):
    """Waits between games. `plant` starts a game of so many mines, if a play is left."""

    reads_digits = True

    def __init__(self, app: GameApp, plant: Callable[[int], bool], *, is_public: bool) -> None:
        super().__init__(app.stack)
        self._context = app.context
        self._app = app
        self._plant = plant
        self._is_public = is_public
        self._refused = False
        self._aim = min(crossing.MOVE_VALUES)
        """The number of mines that the joystick is on."""

    def draw(self, page: Page) -> None:
        database, today = self._context.database, self._context.calendar()
        draw_bar(page, 0, f"SCORES FOR {today:%B %Y}".upper(), BRIGHT)
        table = scores.table(database, today, _PLACES)
        for place, score in enumerate(table, 1):
            page.write(2, 1 + place, f"{place}. {self._name(score, 23):23}{score.points:10}")
        if not table:
            page.centre(5, "NOBODY HAS CROSSED YET")
        last_month = scores.table(database, scores.month_before(today), 1)
        winner = f"{self._name(last_month[0], 16)} {last_month[0].points}" if last_month else ""
        page.write(2, 11, f"LAST MONTH: {winner or 'NO WINNER'}", color=QUIET)
        own = scores.points_of(database, self._context.player, today)
        page.write(2, 13, f"YOUR SCORE: {own}", color=BRIGHT)
        self._draw_choice(page)
        self.draw_commands(page, 21, {_HISTORY: "HISTORY", REDRAW: "REDRAW", QUIT: "QUIT"})

    def commands(self) -> Commands:
        return {
            **{command: partial(self._choose, mines) for mines, command in _PLANT.items()},
            FIRE: partial(self._choose, self._aim),
            _HISTORY: self._show_history,
            REDRAW: self.machine.redraw,
            QUIT: self._app.close,
        }

    def thumb_pad(self) -> Sequence[ThumbKey | None]:
        press = self.machine.press
        plantings = (ThumbKey(str(mines), partial(press, str(mines)), "MINES") for mines in _PLANT)
        return [*plantings]

    def on_nudge(self, nudge: Nudge) -> None:
        if self._aim + nudge.across in crossing.MOVE_VALUES:
            self._aim += nudge.across

    def _name(self, score: scores.Score, width: int) -> str:
        """Return the name to show. Callers must not learn the login name of a player at home."""
        is_shown = score.name_was_chosen or not self._is_public
        return fitted(score.player if is_shown else "ANONYMOUS", width).upper()

    def _choose(self, mine_count: int) -> None:
        self._refused = not self._plant(mine_count)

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
            if self.machine.joystick.used and mines == self._aim:
                page.write(column - 1, 18, f"> {mines} <", Style.INVERSE, BRIGHT)
            self.add_button(Box.of_cells(column, 18, 3), _PLANT[mines])

    def _show_history(self) -> None:
        winners = scores.winners(
            self._context.database, self._context.calendar(), _MONTHS_OF_HISTORY
        )
        lines = [f"{month}  {self._name(won, 19):19}{won.points:10}" for month, won in winners]
        text = "\n".join(lines) or "NO MONTH HAS BEEN WON YET"
        self.stack.push(Card(self.stack, "WINNERS OF PAST MONTHS", text))
