"""The control panel, after the IIgs's."""

from functools import partial

from apple2ui.machine.keys import Signal
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.speaker import Sound
from apple2ui.machine.switches import VOLUME
from apple2ui.play.context import Context
from apple2ui.play.settings import NO_GUESS, PANEL, PLAYER, guarantee_asked, player_control
from apple2ui.ui.cards import Card
from apple2ui.ui.commands import BACK
from apple2ui.ui.controls import VALUE_COLUMN, Buttons, Choice, control_for
from apple2ui.ui.form import Form
from apple2ui.ui.text import draw_bar

_TOP, _ROOM = 2, 14
_BUTTON_ROWS = (17, 19)
_ABOUT_ROW = 21
_SHORTCUTS = [("F1", "This panel"), ("F3", "The disk: more games"), ("F4", "The last game")]


class ControlPanel(Form):
    """A row for each setting, and the ways to everything else."""

    closes_on_escape = True

    def __init__(self, context: Context) -> None:
        self._settings = context.settings
        self._volume = self._settings[VOLUME]
        signal = context.machine.signal
        pages = Buttons({"How to play": self._show_guide, "Other keys": self._show_keys})
        pages.about = "The rules, and the function keys"
        places = Buttons(
            {
                "F3 The disk": partial(signal, Signal.DISK),
                "F4 Last game": partial(signal, Signal.LAST_GAME),
            }
        )
        places.about = "More games, records and replays"
        controls = [
            player_control(self._settings)
            if setting is PLAYER
            else control_for(self._settings, setting, sliders=False)
            for setting in PANEL
        ]
        rows = [*range(_TOP, _TOP + min(len(controls), _ROOM)), *_BUTTON_ROWS]
        super().__init__(context.stack, rows, *controls, pages, places)

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        draw_bar(page, 0, "Control Panel")
        for row in range(1, ROWS - 1):
            page.write(0, row, "▏".ljust(COLUMNS - 1) + "▕")
        super().draw(page)
        implied = guarantee_asked(self._settings) and not self._settings[NO_GUESS]
        for row, index in self.placed():
            if implied and index == PANEL.index(NO_GUESS):
                page.write(VALUE_COLUMN, row, "On, by grade")
            if self.controls[index] is self.selected and isinstance(self.selected, Choice):
                page.write(VALUE_COLUMN - 2, row, "<")
                page.write(COLUMNS - 7, row, ">")
        page.write(1, _ABOUT_ROW - 1, "─" * (COLUMNS - 2))
        page.centre(_ABOUT_ROW, self.selected.about)
        draw_bar(page, ROWS - 1, "Arrows or A/Z select   ESC goes back")
        self.add_button(0, ROWS - 1, COLUMNS, BACK)

    def wake_at(self) -> float | None:
        return None if self._settings[VOLUME] == self._volume else self.machine.now

    def tick(self) -> None:
        """Let a new volume be heard."""
        if self._settings[VOLUME] != self._volume:
            self._volume = self._settings[VOLUME]
            self.machine.play(Sound.BELL)

    def _show_guide(self) -> None:
        app = self.stack.app
        assert app
        text = app.guide or "This program has no page of its own."
        self.stack.push(Card(self.stack, f"HOW TO PLAY: {app.name.upper()}", text))

    def _show_keys(self) -> None:
        text = "\n\n".join(
            "\n".join(f"{key:13}{purpose}" for key, purpose in keys)
            for keys in (_SHORTCUTS, self.machine.host_keys)
        )
        self.stack.push(Card(self.stack, "KEYS AROUND THE GAME", text))
