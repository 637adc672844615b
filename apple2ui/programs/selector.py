"""The disk's selector, in the manner of ProDOS."""

from functools import partial

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Button, Key
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.programs import catalog
from apple2ui.programs.app import App
from apple2ui.programs.controls import HORIZONTAL, VERTICAL
from apple2ui.programs.screen import Screen
from apple2ui.programs.widgets.text import draw_bar

_NAMES = list(catalog.PROGRAMS)
_NUMBERS = {str(index + 1): index for index in range(len(_NAMES))}
_TOP, _ROWS_EACH = 3, 3


class Disk(App):
    colorful = False

    def title(self) -> Screen:
        return Selector(self)


class Selector(Screen):
    def __init__(self, disk: Disk) -> None:
        super().__init__(disk.context)
        self._disk = disk
        self._chosen = 0

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, "S6,D1  /MINEFIELD")
        for index, (name, about) in enumerate(catalog.PROGRAMS.items()):
            row, chosen = _TOP + index * _ROWS_EACH, index == self._chosen
            page.write(0, row, f"{'>' if chosen else ' '} {index + 1}")
            entry = f" {name.upper() + '.SYSTEM':<30}SYS "
            page.write(4, row, entry, Style.INVERSE if chosen else Style.NORMAL)
            page.write(5, row + 1, about.upper())
            for line in (row, row + 1):
                self.clickable(0, line, COLUMNS, partial(self._click, name))
        page.centre(22, "ARROWS, A/Z OR A NUMBER SELECTS")
        self.draw_commands(page, 23, [(Key.RETURN, "RUNS"), ("Q", "QUITS")])

    def on_key(self, key: str) -> None:
        key = key.upper()
        if step := VERTICAL.get(key) or HORIZONTAL.get(key):
            self._chosen = min(max(self._chosen + step, 0), len(_NAMES) - 1)
        elif key in _NUMBERS:
            self._chosen = _NUMBERS[key]
        elif key == Key.RETURN:
            self._run(_NAMES[self._chosen])
        elif key == "Q":
            self._disk.quit()

    def _click(self, name: str, _: Button) -> None:
        self._run(name)

    def _run(self, name: str) -> None:
        self._chosen = _NAMES.index(name)
        self._disk.launch(catalog.load(name)(self.context))
