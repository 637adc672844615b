"""The options and the custom field."""

from collections.abc import Callable
from functools import partial

from apple2ui.games.mines import COLOR, HEIGHT, LIVE_CLOCK, MINE_COUNT, ONE_BUTTON, WIDTH, levels
from apple2ui.machine.page import Page
from apple2ui.play.context import Context
from apple2ui.play.settings import player_control
from apple2ui.ui.controls import Buttons, Slider, control_for
from apple2ui.ui.form import Form
from apple2ui.ui.text import BRIGHT, QUIET, draw_bar, up_and_down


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
