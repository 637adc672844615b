"""The disk's selector, in the manner of ProDOS."""

from functools import partial

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Button
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play.context import Context
from apple2ui.ui.app import App
from apple2ui.ui.commands import CONFIRM, DOWN, QUIT, STEPS, UP, Command, Commands
from apple2ui.ui.screen import Screen
from apple2ui.ui.scrolling import Viewport
from apple2ui.ui.text import draw_bar

_ENTRY_ROWS = range(3, 21, 3)
_NUMBERS = [Command(digit) for digit in "123456789"]


class Disk(App):
    """The selector as a program, which each program that it runs returns to."""

    in_color = False

    def __init__(self, context: Context) -> None:
        super().__init__(context.stack)
        self._context = context

    def title(self) -> Screen:
        return Selector(self, self._context)


class Selector(Screen):
    """The catalog as a list, which scrolls if it must."""

    def __init__(self, disk: Disk, context: Context) -> None:
        super().__init__(disk.stack)
        self._disk = disk
        self._context = context
        self._programs = list(context.catalog.values())
        self._viewport = Viewport(len(self._programs), len(_ENTRY_ROWS))

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, "S6,D1  /MINEFIELD")
        for row, index in zip(_ENTRY_ROWS, self._viewport.shown, strict=False):
            program, chosen = self._programs[index], index == self._viewport.selected
            page.write(0, row, f"{'>' if chosen else ' '}{index + 1:2}")
            entry = f" {program.name.upper() + '.SYSTEM':<30}SYS "
            page.write(4, row, entry, Style.INVERSE if chosen else Style.NORMAL)
            page.write(5, row + 1, program.blurb.upper())
            for line in (row, row + 1):
                self.clickable(0, line, COLUMNS, partial(self._click, index))
        for more, row, direction in (
            (self._viewport.more_above, 1, UP),
            (self._viewport.more_below, 20, DOWN),
        ):
            if more:
                page.centre(row, "- MORE -")
                self.clickable(0, row, COLUMNS, self.obeys(direction))
        page.centre(22, "ARROWS, A/Z OR A NUMBER SELECTS")
        self.draw_commands(page, 23, {CONFIRM: "RUNS", QUIT: "QUITS"})

    def commands(self) -> Commands:
        numbered = zip(_NUMBERS, range(len(self._programs)), strict=False)
        return {
            **{way: partial(self._viewport.move, sum(step)) for way, step in STEPS.items()},
            **{number: partial(self._viewport.select, index) for number, index in numbered},
            CONFIRM: self._run,
            QUIT: self._disk.close,
        }

    def _click(self, index: int, _: Button) -> None:
        self._viewport.select(index)
        self._run()

    def _run(self) -> None:
        self._context.launch(self._programs[self._viewport.selected].name)
