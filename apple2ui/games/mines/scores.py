"""The high scores."""

from functools import partial

from apple2ui.engine.field import Guarantee
from apple2ui.games.mines.levels import LEVELS
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.ranking import best_times
from apple2ui.play.session import Session
from apple2ui.ui.commands import ANY_KEY, CONFIRM, LEFT, RIGHT, Commands
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT, QUIET, draw_bar, fitted

_PLACES = 10
_RANKED = [guarantee for guarantee in Guarantee if guarantee is not Guarantee.AGAIN]


class HighScores(Screen):
    """A table for each level and guarantee, opened at that of the game in hand."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.context.stack)
        self._session = session
        current = session.field_in_force.category
        sizes = [*(level.category for level in LEVELS.values()), current]
        tables = (size._replace(guarantee=guarantee) for guarantee in _RANKED for size in sizes)
        self._tables = list(dict.fromkeys([*tables, current]))
        self._shown = self._tables.index(current)

    def draw(self, page: Page) -> None:
        category = self._tables[self._shown]
        draw_bar(page, 0, "HIGH SCORES", BRIGHT)
        page.centre(3, f"<  {fitted(category.label, 32)}  >", color=BRIGHT)
        self.clickable(0, 3, 20, self.obeys(LEFT))
        self.clickable(20, 3, 20, self.obeys(RIGHT))
        times = best_times(self._session.context, self._session.program, category, _PLACES)
        for place, (player, seconds, started) in enumerate(times, 1):
            line = f"{place:2} {fitted(player, 15):15}{seconds:8.2f}  {started[:10]}"
            page.write(1, 5 + place, line)
        if not times:
            page.centre(10, "NO TIME HAS BEEN SET YET")
            page.centre(12, "ONLY RANDOM FIELDS, UNAIDED, COUNT", color=QUIET)
        page.centre(22, "LEFT/RIGHT CHANGE THE LEVEL", color=QUIET)
        self.draw_commands(page, 23, {CONFIRM: "BACK"})
        self.clickable(0, 23, COLUMNS, self.obeys(CONFIRM))

    def commands(self) -> Commands:
        return {LEFT: partial(self._turn, -1), RIGHT: partial(self._turn, 1), ANY_KEY: self.close}

    def _turn(self, step: int) -> None:
        self._shown = (self._shown + step) % len(self._tables)
