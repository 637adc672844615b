"""The control panel, after the IIgs's: a tick stands by each setting that is at its default."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from apple2ui.engine.layout import FirstMove
from apple2ui.machine.keys import Key
from apple2ui.machine.models import HARDWARE
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.switches import Switches, Toggle
from apple2ui.programs.context import Context
from apple2ui.programs.screen import Screen
from apple2ui.programs.widgets.form import VALUE_COLUMN, Choice, Control, Form, Name
from apple2ui.programs.widgets.text import draw_bar

# Each setting's label and a line about it, in the order shown.
_SETTINGS = {
    "model": ("Model", "The II+ has no up or down arrow"),
    "monitor": ("Monitor", "Auto is color where a game has it"),
    "effects": ("Effects", "How much like a tube it looks"),
    "dots": ("Dot shape", "NTSC dots are taller than wide"),
    "flashing": ("Flashing", "Off shows flashing text as inverse"),
    "sound": ("Sound", "The one-bit speaker"),
    "fullscreen": ("Fullscreen", "Off plays in a window"),
    "player": ("Player", "RETURN, type a name, RETURN"),
    "first_move": ("First move", "Safe: no mine.  Open: an opening"),
    "no_guess": ("No-guess", "Fields that logic alone can finish"),
    "coach": ("Coach", "H hints, P gives odds, U undoes"),
}
_DEFAULTS: dict[str, StrEnum] = {
    **Switches()._asdict(),
    "first_move": FirstMove.SAFE,
    "no_guess": Toggle.OFF,
    "coach": Toggle.OFF,
}
_SPELLINGS: dict[str, str] = {
    "crt": "CRT",
    "ntsc": "NTSC",
    **{m: f"Apple {h.name}" for m, h in HARDWARE.items()},
}
_TOP, _HOST_KEYS_TOP = 2, 16


class ControlPanel(Screen):
    def __init__(self, context: Context, close: Callable[[], None]) -> None:
        super().__init__(context)
        self._form = Form(self, dict(enumerate(map(self._control, _SETTINGS), _TOP)), close)

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        draw_bar(page, 0, "Control Panel")
        for row in range(1, ROWS - 1):
            page.write(0, row, "▏".ljust(COLUMNS - 1) + "▕")
        self._form.draw(page)
        for row, name in enumerate(_SETTINGS, _TOP):
            if name in _DEFAULTS and self._value(name) is _DEFAULTS[name]:
                page.write(VALUE_COLUMN - 2, row, "✓")
        page.centre(_HOST_KEYS_TOP - 2, dict(_SETTINGS.values())[self._form.selected.label])
        page.write(1, _HOST_KEYS_TOP - 1, " ✓ = default ─".rjust(COLUMNS - 2, "─"))
        for index, (key, purpose) in enumerate(self.machine.host_keys):
            page.write(2 + index % 2 * 18, _HOST_KEYS_TOP + index // 2, f"{key} {purpose}")
        page.write(1, ROWS - 3, "─" * (COLUMNS - 2))
        page.centre(ROWS - 2, "For more games, run: minefield disk")
        draw_bar(page, ROWS - 1, "Arrows or A/Z select   ESC goes back")
        self.clickable(0, ROWS - 1, COLUMNS, self.presses(Key.ESC))

    def on_key(self, key: str) -> None:
        self._form.on_key(key)

    def _control(self, name: str) -> Control:
        label = _SETTINGS[name][0]
        if name == "player":
            return Name(
                label, lambda: self.context.player, partial(self.context.settings.change, name)
            )
        change = self.machine.flip if name in Switches._fields else self.context.settings.change
        return Choice(
            label,
            options=list(type(_DEFAULTS[name])),
            get=lambda: self._value(name),
            put=partial(change, name),
            show=lambda value: _SPELLINGS.get(value, value.capitalize()),
        )

    def _value(self, name: str) -> StrEnum:
        switches: dict[str, StrEnum] = self.machine.switches._asdict()
        if name in switches:
            return switches[name]
        return self.context.settings.choice(name, _DEFAULTS[name])
