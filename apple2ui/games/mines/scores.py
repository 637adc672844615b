"""The high scores."""

from functools import partial
from itertools import product

from apple2ui.engine.field import Category, Terms, labelled
from apple2ui.games.mines.levels import LEVELS
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.ranking import best_times
from apple2ui.play.session import Session
from apple2ui.ui.commands import ANY_KEY, CONFIRM, LEFT, RIGHT, Commands
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT, QUIET, draw_bar, fitted

_PLACES = 10
_RANKED = [terms for terms in Terms if not terms.is_known]


class HighScores(Screen):
    """A table for each level and its terms, opened at that of the game in hand."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.context.stack)
        self._session = session
        in_hand = session.field_in_force._replace(seed=None)
        in_hand = in_hand.afresh() if in_hand.terms.is_known else in_hand
        self._names: dict[Category, str] = {}
        for terms, field in product(_RANKED, [*LEVELS.values(), in_hand]):
            category = field.category._replace(terms=terms)
            self._names.setdefault(category, labelled(field.name, terms))
        self._tables = list(self._names)
        self._shown = self._tables.index(in_hand.category)

    def draw(self, page: Page) -> None:
        category = self._tables[self._shown]
        draw_bar(page, 0, "HIGH SCORES", BRIGHT)
        page.centre(3, f"<  {fitted(self._names[category], 32)}  >", color=BRIGHT)
        self.clickable(0, 3, 20, self.obeys(LEFT))
        self.clickable(20, 3, 20, self.obeys(RIGHT))
        times = best_times(self._session.context, self._session.program, category, _PLACES)
        for place, (_, player, seconds, started) in enumerate(times, 1):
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
