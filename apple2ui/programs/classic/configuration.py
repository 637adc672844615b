"""The configuration screen: three sliders and two buttons."""

from apple2ui.engine.grid import Grid
from apple2ui.engine.layout import LEVELS, mines_for_level
from apple2ui.machine.page import Page
from apple2ui.programs import sizes
from apple2ui.programs.app import GameApp
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Field
from apple2ui.programs.widgets.form import Buttons, Form, Slider
from apple2ui.programs.widgets.text import draw_bar
from apple2ui.text import counted

# Each setting's range and first value.
_SLIDERS = {
    "classic.width": (sizes.CLASSIC.widths, 20),
    "classic.height": (sizes.CLASSIC.heights, 15),
    "classic.level": (LEVELS, 3),
}


class Configuration(Screen):
    def __init__(self, app: GameApp) -> None:
        super().__init__(app.context)
        self._form = Form(
            self,
            {
                3: self._slider("WIDTH", "classic.width"),
                7: self._slider("HEIGHT", "classic.height"),
                11: self._slider("DIFFICULTY", "classic.level"),
                18: Buttons({"PLAY": lambda: app.play(self._field()), "QUIT": app.quit}),
            },
        )

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, "MINEFIELD CONFIGURATION")
        self._form.draw(page)
        field = self._field()
        page.centre(15, f"{counted(field.mines, 'MINE')} IN {field.grid.area} SQUARES")
        page.centre(21, "UP/DOWN OR A/Z MOVE")
        page.centre(22, "LEFT/RIGHT ADJUST   RETURN PRESSES")

    def on_key(self, key: str) -> None:
        self._form.on_key(key)

    def _value(self, name: str) -> int:
        return self.context.settings.number(name, *_SLIDERS[name])

    def _slider(self, label: str, name: str) -> Slider:
        return Slider(
            label,
            allowed=lambda: _SLIDERS[name][0],
            get=lambda: self._value(name),
            put=lambda value: self.context.settings.change(name, value),
        )

    def _field(self) -> Field:
        width, height, level = map(self._value, _SLIDERS)
        mines = mines_for_level(width * height, level)
        return Field(f"{width}x{height} level {level}", Grid(width, height), mines)
