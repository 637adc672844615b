"""The options, the custom field and the high scores."""

from collections.abc import Callable
from functools import partial

from apple2ui.machine.keys import Key
from apple2ui.machine.page import Page
from apple2ui.machine.switches import Toggle
from apple2ui.programs import sizes
from apple2ui.programs.context import Context
from apple2ui.programs.controls import HORIZONTAL
from apple2ui.programs.mines import board, levels
from apple2ui.programs.screen import Screen
from apple2ui.programs.widgets.form import Buttons, Choice, Control, Form, Name, Slider
from apple2ui.programs.widgets.text import BRIGHT, QUIET, draw_bar, fitted
from apple2ui.records import results

_PLACES = 10
# A board inside a text shares the full game's tables.
_GAMES = ("mines", "lessons")


class Dialog(Screen):
    def __init__(
        self, context: Context, heading: str, controls: dict[int, Control], back: Callable[[], None]
    ) -> None:
        super().__init__(context)
        self._heading = heading
        self._form = Form(self, controls, back)

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, self._heading, BRIGHT)
        self._form.draw(page)
        page.centre(22, "UP/DOWN OR A/Z MOVE   LEFT/RIGHT CHANGE", color=QUIET)
        page.centre(23, "RETURN PRESSES   ESC GOES BACK", color=QUIET)

    def on_key(self, key: str) -> None:
        self._form.on_key(key)


def options(context: Context, back: Callable[[], None]) -> Screen:
    change = context.settings.change
    controls: dict[int, Control] = {
        5: Name("USER NAME", lambda: context.player, partial(change, "player")),
        8: Choice(
            "PICTURE",
            list(Toggle),
            partial(board.color_mode, context),
            partial(change, "mines.color"),
            lambda on: "COLOR" if on else "BLACK AND WHITE",
        ),
        11: Choice(
            "CLOCK",
            list(Toggle),
            partial(board.live_clock, context),
            partial(change, "mines.live_clock"),
            lambda on: "LIVE" if on else "ON EACH MOVE",
        ),
        16: Buttons({"DONE": back}),
    }
    return Dialog(context, "OPTIONS", controls, back)


def custom(context: Context, play: Callable[[], None], back: Callable[[], None]) -> Screen:
    size = partial(levels.custom_size, context.settings)

    def slider(index: int, name: str, allowed: Callable[[], range]) -> Slider:
        put = partial(context.settings.change, f"mines.{name}")
        return Slider(name.upper(), allowed, lambda: size()[index], put)

    controls: dict[int, Control] = {
        3: slider(0, "width", lambda: sizes.CUSTOM.widths),
        7: slider(1, "height", lambda: sizes.CUSTOM.heights),
        11: slider(2, "mines", lambda: sizes.custom_mines(*size()[:2])),
        16: Buttons({"PLAY": play, "BACK": back}),
    }
    return Dialog(context, "CUSTOM FIELD", controls, back)


class HighScores(Screen):
    def __init__(self, context: Context, field: str, back: Callable[[], None]) -> None:
        super().__init__(context)
        self._fields = list(dict.fromkeys([*levels.LEVELS, field]))
        self._shown = self._fields.index(field)
        self._back = back

    def draw(self, page: Page) -> None:
        field = self._fields[self._shown]
        draw_bar(page, 0, "HIGH SCORES", BRIGHT)
        page.centre(3, f"<  {fitted(field, 30)}  >", color=BRIGHT)
        self.clickable(0, 3, 20, self.presses(Key.LEFT))
        self.clickable(20, 3, 20, self.presses(Key.RIGHT))
        times = results.best_times(self.context.database, _GAMES, field, _PLACES)
        for place, (player, seconds, started) in enumerate(times, 1):
            line = f"{place:2} {fitted(player, 15):15}{seconds:8.2f}  {started[:10]}"
            page.write(1, 5 + place, line)
        if not times:
            page.centre(10, "NO TIME HAS BEEN SET YET")
            page.centre(12, "ONLY RANDOM FIELDS, UNAIDED, COUNT", color=QUIET)
        page.centre(22, "LEFT/RIGHT CHANGE THE LEVEL", color=QUIET)
        self.draw_commands(page, 23, [(Key.RETURN, "GOES BACK")])

    def on_key(self, key: str) -> None:
        if key in HORIZONTAL:
            self._shown = (self._shown + HORIZONTAL[key]) % len(self._fields)
        else:
            self._back()
