"""What lies over the game: the options, the custom field and the high scores."""

from collections.abc import Callable
from functools import partial
from itertools import product

from apple2ui.engine.field import Category, Terms, labelled
from apple2ui.engine.judge import PRACTICE_TERMS
from apple2ui.games.mines import COLOR, HEIGHT, LIVE_CLOCK, MINE_COUNT, ONE_BUTTON, WIDTH, levels
from apple2ui.games.mines.levels import LEVELS
from apple2ui.machine.page import COLUMNS
from apple2ui.play.context import Context
from apple2ui.play.session import Session
from apple2ui.play.settings import PLAYER
from apple2ui.ui.canvas import Canvas, CanvasScreen
from apple2ui.ui.commands import ANY_KEY, BACK, LEFT, RIGHT, Command, Commands
from apple2ui.ui.controls import Buttons, Name, Slider, control_for
from apple2ui.ui.form import Form
from apple2ui.ui.text import BRIGHT, fitted, up_and_down

SCORES = Command("S")
_PLACES = 10
_RANKED = [terms for terms in Terms if terms not in PRACTICE_TERMS]


class Dialog(Form):
    """A form that lies over the game."""

    closes_on_escape = True
    heading: str

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading(self.heading)
        super().lay_out(canvas)
        canvas.note(22, f"{up_and_down(self.machine)} MOVE   LEFT/RIGHT CHANGE")
        canvas.note(23, "RETURN PRESSES   ESC GOES BACK")


class Options(Dialog):
    """The user name, the picture, the clock and the chord."""

    heading = "OPTIONS"

    def __init__(self, context: Context) -> None:
        settings = context.settings
        super().__init__(
            context.stack,
            (4, 7, 10, 13, 17),
            Name("USER NAME", lambda: context.player, partial(settings.change, PLAYER)),
            control_for(settings, COLOR),
            control_for(settings, LIVE_CLOCK),
            control_for(settings, ONE_BUTTON),
            Buttons({"DONE": self.close}),
        )


class CustomField(Dialog):
    """Sliders for a field of the player's own size."""

    heading = "CUSTOM FIELD"

    def __init__(self, context: Context, play: Callable[[], None]) -> None:
        settings = context.settings
        super().__init__(
            context.stack,
            (4, 8, 12, 17),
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


class HighScores(CanvasScreen):
    """A table for each level and its terms, opened at that of the game in hand."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.context.stack)
        self._session = session
        in_hand = session.field_in_force._replace(seed=None)
        in_hand = in_hand.afresh() if in_hand.terms in PRACTICE_TERMS else in_hand
        self._names: dict[Category, str] = {}
        for terms, field in product(_RANKED, [*LEVELS.values(), in_hand]):
            category = field.category._replace(terms=terms)
            self._names.setdefault(category, labelled(field.name, terms))
        self._tables = list(self._names)
        self._shown = self._tables.index(in_hand.category)

    def lay_out(self, canvas: Canvas) -> None:
        category = self._tables[self._shown]
        canvas.heading("HIGH SCORES")
        canvas.centre(3, f"<  {fitted(self._names[category], 32).upper()}  >", color=BRIGHT)
        self.add_button(0, 3, 20, LEFT)
        self.add_button(20, 3, 20, RIGHT)
        times = self._session.context.best_times(self._session.program, category, _PLACES)
        for place, (_, player, seconds, started, imported) in enumerate(times, 1):
            source = fitted(imported, 10).upper() if imported else started[:10]
            line = f"{place:2} {fitted(player, 15).upper():15}{seconds:8.2f}  {source}"
            canvas.write(1, 5 + place, line)
        if not times:
            canvas.centre(10, "NO TIME HAS BEEN SET YET")
            canvas.note(12, "ONLY RANDOM FIELDS, UNAIDED, COUNT")
        canvas.note(21, "LEFT/RIGHT CHANGE THE LEVEL")
        canvas.keys([BACK])
        self.add_button(0, 23, COLUMNS, BACK)

    def commands(self) -> Commands:
        turning = {LEFT: partial(self._turn, -1), RIGHT: partial(self._turn, 1)}
        return {**turning, BACK: self.close, ANY_KEY: self.close}

    def _turn(self, step: int) -> None:
        self._shown = (self._shown + step) % len(self._tables)
