"""Shows the dialogues that lie over the game: the options, the custom field and the high scores."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from apple2ui.engine.field import Category, Terms, labelled
from apple2ui.engine.judge import PRACTICE_TERMS
from apple2ui.games.mines import COLOR, HEIGHT, LIVE_CLOCK, MINE_COUNT, ONE_BUTTON, WIDTH, levels
from apple2ui.games.mines.levels import LEVELS
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Key
from apple2ui.play.context import Context
from apple2ui.play.screens.players import take_name
from apple2ui.play.session import Session
from apple2ui.ui.buttons import Buttons
from apple2ui.ui.canvas import Align
from apple2ui.ui.choosers import WideSlider, control_for
from apple2ui.ui.commands import ANY_KEY, BACK, CONFIRM, Command, Commands
from apple2ui.ui.form import Form
from apple2ui.ui.laid_out import LaidOut
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys, Line, Words
from apple2ui.ui.text import fitted, up_and_down
from apple2ui.ui.typing_in import Name
from apple2ui.ui.wording import either

SCORES = Command("S", word="Scores")
_LEVEL_BEFORE, _NEXT_LEVEL = Command(Key.LEFT, word="Previous"), Command(Key.RIGHT, word="Next")
_PLACES = 10
_RANKED = [terms for terms in Terms if terms not in PRACTICE_TERMS]


class Dialog(Form):
    """Lays out a form that lies over the game."""

    closes_on_escape = True
    heading: str

    def parts(self) -> Sequence[Part]:
        moves = f"{up_and_down(self.machine)} MOVE\nLEFT/RIGHT CHANGE"
        advice = Words(
            either(self.machine, keys=moves, finger=""), align=Align.CENTRE, color=Color.GREY
        )
        return [
            Heading(self.heading),
            Space(),
            *self.controls,
            Space(),
            advice,
            Keys(CONFIRM, BACK, buttons=()),
        ]


class Options(Dialog):
    """Lets the player set the user name, the picture, the clock and the way to chord."""

    heading = "OPTIONS"

    def __init__(self, context: Context) -> None:
        settings = context.settings
        super().__init__(
            context.stack,
            Name("USER NAME", lambda: context.player, partial(take_name, context)),
            control_for(settings, COLOR),
            control_for(settings, LIVE_CLOCK),
            *[control_for(settings, ONE_BUTTON)] * (not context.machine.is_touched),
            Buttons({"DONE": self.close}),
        )


class CustomField(Dialog):
    """Offers sliders for a field of the player's own size."""

    heading = "CUSTOM FIELD"

    def __init__(self, context: Context, play: Callable[[], None]) -> None:
        settings = context.settings
        super().__init__(
            context.stack,
            control_for(settings, WIDTH, WideSlider),
            control_for(settings, HEIGHT, WideSlider),
            WideSlider(
                MINE_COUNT.label,
                allowed=partial(levels.allowed_mines, settings),
                get=partial(levels.custom_mine_count, settings),
                put=partial(settings.change, MINE_COUNT),
            ),
            Buttons({"PLAY": play, "BACK": self.close}),
        )


class HighScores(LaidOut):
    """Shows a table for each level and its terms, beginning with that of the current game."""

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
        self._turn(0)

    def parts(self) -> Sequence[Part]:
        name = self._names[self._tables[self._shown]].upper()
        none = Words(
            "NO TIME HAS BEEN SET YET.\nONLY RANDOM FIELDS, UNAIDED, COUNT.", align=Align.CENTRE
        )
        return [
            Heading("HIGH SCORES"),
            Line(name, align=Align.CENTRE, color=Color.YELLOW),
            *([self._times] if self._times else [Space(), none, Space()]),
            Keys(_LEVEL_BEFORE, _NEXT_LEVEL, BACK),
        ]

    def commands(self) -> Commands:
        turning = {_LEVEL_BEFORE: partial(self._turn, -1), _NEXT_LEVEL: partial(self._turn, 1)}
        return {**turning, BACK: self.close, ANY_KEY: self.close}

    def _turn(self, step: int) -> None:
        self._shown = (self._shown + step) % len(self._tables)
        session = self._session
        times = session.context.best_times(session.program, self._tables[self._shown], _PLACES)
        entries = [
            Entry(
                [
                    f"{place:2}",
                    player.upper(),
                    f"{seconds:.2f}",
                    fitted(imported or started[:10], 10).upper(),
                ]
            )
            for place, (_, player, seconds, started, imported) in enumerate(times, 1)
        ]
        self._times = Listing.of(entries, name_column=1) if entries else None
