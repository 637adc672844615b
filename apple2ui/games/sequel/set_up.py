"""Where a game is chosen: a standard level, the field of the day, or one from Heiss's sliders."""

from functools import partial

from apple2ui.engine.field import Field
from apple2ui.games.sequel import LEVELS, SLIDERS
from apple2ui.games.sequel.calendar import Calendar, news_of_today
from apple2ui.games.sequel.races import Races
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import SHORTCUTS_LINE, Button
from apple2ui.play.app import GameApp
from apple2ui.play.screens.rules import rule_controls
from apple2ui.text import counted
from apple2ui.ui.canvas import KEY_ROW, THIRDS, Canvas
from apple2ui.ui.commands import QUIT, Command, Commands
from apple2ui.ui.controls import Buttons, Clickable, control_for
from apple2ui.ui.form import Form

_LEVEL_KEYS = {name: Command(str(number)) for number, name in enumerate(LEVELS, 1)}
_TODAY, _CALENDAR, _RACE = Command("D"), Command("C"), Command("R")
# A computer that sleeps stops the machine's clock, so midnight cannot simply be waited for.
_SECONDS_BETWEEN_LOOKS = 30
_RULE_KEYS = [Command(key) for key in "NGFP"]
_LEFT, _RIGHT = range(1, 18), range(19, 39)
_ROWS = (2, 9, 13, 15, 17, 20, 13, 15, 17, 19)
_FIRST_SLIDER = 2


class _Levels(Buttons):
    """A card for each standard level, with the player's best time under the rules in force."""

    about = "Press 1, 2 or 3 to play"

    def __init__(self, app: GameApp) -> None:
        super().__init__({name: partial(app.play, field) for name, field in LEVELS.items()})
        self._app = app

    def draw(self, canvas: Canvas, row: int, selected: bool, clickable: Clickable) -> None:
        for index, ((name, field), (columns, color)) in enumerate(
            zip(LEVELS.items(), THIRDS, strict=True)
        ):
            is_chosen, rows = selected and index == self.chosen, range(row, row + 6)
            canvas.box(columns, rows, Color.YELLOW if is_chosen else color)
            canvas.large(row + 1, _LEVEL_KEYS[name].key_name, color, columns)
            style = Style.INVERSE if is_chosen else Style.NORMAL
            canvas.centre(row + 3, name.capitalize(), style, columns=columns)
            canvas.note(row + 4, self._caption(field), columns)
            for line in rows:
                clickable(columns.start, line, len(columns), partial(self._play, field))

    def _caption(self, field: Field) -> str:
        context = self._app.context
        best = context.best_times(
            self._app.name, context.with_help(field).category, 1, context.player
        )
        return f"Best {best[0].seconds:.2f}" if best else counted(field.mine_count, "mine")

    def _play(self, field: Field, _: Button) -> None:
        self._app.play(field)


class SetUp(Form):
    """It opens on the sliders, so that the classic game's keys still start a game."""

    wraps = True

    def __init__(self, app: GameApp) -> None:
        self._app = app
        context = app.context
        self._days = Buttons(
            {
                "D Today": self._play_today,
                "C Calendar": self._show_calendar,
                "R Race": self._show_races,
            }
        )
        own = [
            *(control_for(context.settings, slider) for slider in SLIDERS),
            Buttons({"Play": lambda: app.play(self._own_field), QUIT.word: app.close}),
        ]
        for control in own:
            control.columns, control.label = _LEFT, control.label.capitalize()
        rules = rule_controls(context)
        for control, key in zip(rules, _RULE_KEYS, strict=True):
            control.columns, control.command = _RIGHT, key
        super().__init__(app.stack, _ROWS, _Levels(app), self._days, *own, *rules)
        self.select(_FIRST_SLIDER)
        self._news, self._next_look = "", 0.0

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def set_visible(self, visible: bool) -> None:
        if visible:
            self.tick()

    def obey(self, command: Command) -> None:
        super().obey(command)
        self._next_look = self.machine.now  # the player may have changed

    def wake_at(self) -> float | None:
        return self._next_look

    def tick(self) -> None:
        self._news = news_of_today(self._app.context)
        self._next_look = self.machine.now + _SECONDS_BETWEEN_LOOKS

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading("Minefield II")
        mines = counted(self._own_field.mine_count, "mine")
        canvas.section(11, f"Custom: {mines}", range(_LEFT.stop + 1))
        canvas.section(11, "Rules", range(_RIGHT.start, _RIGHT.stop + 1))
        super().lay_out(canvas)
        canvas.note(KEY_ROW - 1, self.selected.about or self._news)
        canvas.note(KEY_ROW, "Press a key that is shown, or use arrows")

    def commands(self) -> Commands:
        return {
            **super().commands(),
            **{key: partial(self._app.play, LEVELS[name]) for name, key in _LEVEL_KEYS.items()},
            _TODAY: self._play_today,
            _CALENDAR: self._show_calendar,
            _RACE: self._show_races,
            QUIT: self._app.close,
        }

    @property
    def _own_field(self) -> Field:
        return SLIDERS.field(self._app.context.settings)

    def _play_today(self) -> None:
        self._app.play_day(self._app.context.today)

    def _show_calendar(self) -> None:
        self.stack.push(Calendar(self._app))

    def _show_races(self) -> None:
        self.stack.push(Races(self._app))
