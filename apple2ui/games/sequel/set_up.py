"""Lets the player choose a standard level, the field of the day, a race or a custom field."""

from collections.abc import Sequence
from functools import partial

from apple2ui.engine.field import STANDARD_LEVELS, Field
from apple2ui.games.sequel import LAST_PLAYED, custom
from apple2ui.games.sequel.calendar import Calendar
from apple2ui.games.sequel.races import Races
from apple2ui.machine.keys import SHORTCUTS_LINE, Mouse
from apple2ui.play.app import GameApp
from apple2ui.play.medals import Rung, rung_of
from apple2ui.play.screens.controls import BRING_BACK
from apple2ui.play.screens.rules import rule_controls
from apple2ui.play.today import news_of_today
from apple2ui.text import counted
from apple2ui.ui.buttons import Tile
from apple2ui.ui.canvas import Align
from apple2ui.ui.commands import CONFIRM, QUIT, Command, Commands
from apple2ui.ui.control import About
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Columns, Part, Row, Space, Stack
from apple2ui.ui.parts import CARD_COLORS, Heading, Keys, Large, Line, Picture, Section
from apple2ui.ui.wording import either

_LEVEL_KEYS = [Command(key) for key in "123"]
_TODAY, _CALENDAR, _RACE = map(Command, "DCR")
_RULE_KEYS = [Command(key) for key in "NGFP"]
_PLAY = Command(*CONFIRM.keys, word="Play", button=CONFIRM.button, needs_cursor=True)
_PLAY_CUSTOM = Command(word="Play custom")
_TEN_MORE = Command("+", "=", word="Ten more", needs_cursor=True)
_TEN_FEWER = Command("-", word="Ten fewer", needs_cursor=True)
# A computer that sleeps stops the machine's clock, so midnight cannot simply be waited for.
_SECONDS_BETWEEN_LOOKS = 30
_LONGEST_CAPTION = len("Best 999.99")  # a longer time loses its last characters


class SetUp(Form):
    """Offers the games. It opens on the one played last, so that one key plays that again."""

    wraps = True

    def __init__(self, app: GameApp) -> None:
        self._app, self._settings = app, app.context.settings
        self._levels = [
            Tile(
                None,
                name.capitalize(),
                partial(self._play, name),
                color=color,
                above=Large(either(app.machine, keys=key.key_name, finger=_size_of(level)), color),
            )
            for (name, level), color, key in zip(
                STANDARD_LEVELS.items(), CARD_COLORS, _LEVEL_KEYS, strict=True
            )
        ]
        self._ways = [
            Tile(_TODAY, "Today", partial(self._play, "today")),
            Tile(
                _CALENDAR,
                "Calendar",
                lambda: app.stack.push(Calendar(app)),
                "Every day's field, and your streak",
            ),
            Tile(
                _RACE,
                "Race",
                lambda: app.stack.push(Races(app)),
                "Beat a friend's time on the same mines",
            ),
        ]
        self._sliders, self._rules = custom.sliders(self._settings), rule_controls(app.context)
        for control, key in zip(self._rules, _RULE_KEYS, strict=True):
            control.command = key
        for slider in self._sliders:
            slider.about = "Make a field of your own"
        controls = [*self._levels, *self._ways, *self._sliders, *self._rules]
        super().__init__(app.stack, *controls, rows=(len(self._levels), len(self._ways)))
        last = "custom" if custom.is_asked_for(self._settings) else self._settings[LAST_PLAYED]
        homes = [*self._levels, self._ways[0], self._sliders[0]]
        self.select(controls.index(homes[LAST_PLAYED.values.index(last)]))
        self._news, self._next_look = "", 0.0

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def parts(self) -> Sequence[Part]:
        lists = Columns(
            Stack(Section("Custom"), *self._sliders, may_touch=True),
            Stack(Section("Rules"), *self._rules, may_touch=True),
        )
        keys = (_PLAY, CONFIRM, _TEN_MORE, BRING_BACK, QUIT)
        return [
            Heading("Minefield II"),
            Row(*self._levels),
            Row(*self._ways),
            lists,
            Space(),
            About(self.selected, self._news),
            Keys(*keys, buttons=(_PLAY_CUSTOM, BRING_BACK, QUIT)),
        ]

    def commands(self) -> Commands:
        commands, selected = super().commands(), self.selected
        if selected in self._sliders:
            del commands[CONFIRM]
            commands[_PLAY] = partial(self._play, "custom")
            commands[_TEN_MORE] = partial(selected.adjust, 10)
            commands[_TEN_FEWER] = partial(selected.adjust, -10)
        elif selected in self._levels:
            commands[_PLAY] = commands.pop(CONFIRM)
        if self.machine.is_touched:
            commands[_PLAY_CUSTOM] = partial(self._play, "custom")
        if replaced := self._app.in_hand.replaced():
            commands[BRING_BACK] = partial(self._app.bring_back, replaced)
        levels = {key: tile.press for key, tile in zip(_LEVEL_KEYS, self._levels, strict=True)}
        return {**commands, **levels, QUIT: self._app.close}

    def set_visible(self, visible: bool) -> None:
        super().set_visible(visible)
        if visible:
            self.tick()

    def obey(self, command: Command) -> None:
        super().obey(command)
        self._look_again()

    def on_mouse(self, mouse: Mouse) -> None:
        super().on_mouse(mouse)
        self._look_again()

    def wake_at(self) -> float | None:
        return self._next_look

    def tick(self) -> None:
        """Ask the records for the best times under the rules in force, and for the day's news."""
        context = self._app.context
        self._news = news_of_today(context)
        for tile, (level, field) in zip(self._levels, STANDARD_LEVELS.items(), strict=True):
            rung = rung_of(context, context.player, level)
            self._show_medal(tile, rung)
            tile.least_letters = len(rung.aim) - 1
            lines = (Line(words, align=Align.CENTRE) for words in (self._caption(field), rung.aim))
            tile.below, tile.about = Stack(*lines, may_touch=True), _about(rung)
        self._next_look = self.machine.now + _SECONDS_BETWEEN_LOOKS

    def _show_medal(self, tile: Tile, rung: Rung) -> None:
        """Put a level's medal beside its key, or on a touch screen in place of its size."""
        if not self.machine.is_touched:
            tile.badge = None if rung.medal is None else Picture(rung.picture, Align.RIGHT)
        elif rung.medal is None:
            tile.above = Large(_size_of(STANDARD_LEVELS[rung.level]), tile.color)
        else:
            tile.above = Picture(rung.picture)

    def _look_again(self) -> None:
        """Have the next tick read the records again: the player or rules may have changed."""
        self._next_look = self.machine.now

    def _caption(self, field: Field) -> str:
        context = self._app.context
        category = context.with_help(field).category
        best = context.best_times(self._app.name, category, 1, context.player)
        if not best:
            return counted(field.mine_count, "mine")
        return f"Best {best[0].seconds:.2f}"[:_LONGEST_CAPTION]

    def _play(self, choice: str) -> None:
        if choice != self._settings[LAST_PLAYED]:
            self._settings.change(LAST_PLAYED, choice)
        if choice == "today":
            self._app.play_day(self._app.context.today)
        else:
            self._app.play(STANDARD_LEVELS.get(choice) or custom.custom_field(self._settings))


def _about(rung: Rung) -> str:
    held = _size_of(STANDARD_LEVELS[rung.level]) if rung.medal is None else rung.medal.word
    if not rung.next_up:
        return f"{held} is the highest medal"
    medal, seconds = rung.next_up
    return f"{held}. Beat {seconds} s for {medal.word}"


def _size_of(field: Field) -> str:
    return f"{field.grid.width}x{field.grid.height}"
