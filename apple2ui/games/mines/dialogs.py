"""What lies over the game: the options, the custom field and the high scores."""

from collections.abc import Callable
from functools import partial
from itertools import product

from apple2ui.engine.field import Category, Terms, labelled
from apple2ui.games.mines import COLOR, HEIGHT, LIVE_CLOCK, MINE_COUNT, ONE_BUTTON, WIDTH, levels
from apple2ui.games.mines.levels import LEVELS
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.context import Context
from apple2ui.play.session import Session
from apple2ui.play.settings import player_control
from apple2ui.ui.commands import ANY_KEY, CONFIRM, LEFT, RIGHT, Command, Commands
from apple2ui.ui.controls import Buttons, Slider, control_for
from apple2ui.ui.form import Form
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT, QUIET, draw_bar, fitted, up_and_down

SCORES = Command("S")
_PLACES = 10
_RANKED = [terms for terms in Terms if not terms.is_known]


class Dialog(Form):
    """A form that lies over the game."""

    closes_on_escape = True
    heading: str

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, self.heading, BRIGHT)
        super().draw(page)
        page.centre(22, f"{up_and_down(self.machine)} MOVE   LEFT/RIGHT CHANGE", color=QUIET)
        page.centre(23, "RETURN PRESSES   ESC GOES BACK", color=QUIET)


class Options(Dialog):
    """The chord, the user name, the picture and the clock."""

    heading = "OPTIONS"

    def __init__(self, context: Context) -> None:
        super().__init__(
            context.stack,
            (2, 5, 8, 11, 16),
            control_for(context.settings, ONE_BUTTON),
            player_control(context.settings, "USER NAME"),
            control_for(context.settings, COLOR),
            control_for(context.settings, LIVE_CLOCK),
            Buttons({"DONE": self.close}),
        )
        self.select(1)  # scripts count the rows from the name


class CustomField(Dialog):
    """Sliders for a field of the player's own size."""

    heading = "CUSTOM FIELD"

    def __init__(self, context: Context, play: Callable[[], None]) -> None:
        settings = context.settings
        super().__init__(
            context.stack,
            (3, 7, 11, 16),
            control_for(settings, WIDTH),
            control_for(settings, HEIGHT),
            Slider(
                MINE_COUNT.label,
                allowed=partial(levels.allowed_mines, settings),
                get=partial(levels.custom_mine_count, settings),
                put=partial(settings.change, MINE_COUNT),
            ),
            Buttons({"PLAY": play, "BACK": self.close}),
        )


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
        self.add_button(0, 3, 20, LEFT)
        self.add_button(20, 3, 20, RIGHT)
        times = self._session.context.best_times(self._session.program, category, _PLACES)
        for place, (_, player, seconds, started) in enumerate(times, 1):
            line = f"{place:2} {fitted(player, 15):15}{seconds:8.2f}  {started[:10]}"
            page.write(1, 5 + place, line)
        if not times:
            page.centre(10, "NO TIME HAS BEEN SET YET")
            page.centre(12, "ONLY RANDOM FIELDS, UNAIDED, COUNT", color=QUIET)
        page.centre(22, "LEFT/RIGHT CHANGE THE LEVEL", color=QUIET)
        self.draw_commands(page, 23, {CONFIRM: "BACK"})
        self.add_button(0, 23, COLUMNS, CONFIRM)

    def commands(self) -> Commands:
        return {LEFT: partial(self._turn, -1), RIGHT: partial(self._turn, 1), ANY_KEY: self.close}

    def _turn(self, step: int) -> None:
        self._shown = (self._shown + step) % len(self._tables)
