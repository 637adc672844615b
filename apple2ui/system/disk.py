"""The disk: the machine switching on, and then a selector in the manner of ProDOS."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import SHORTCUTS_LINE, Button
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.machine.speaker import Sound
from apple2ui.play.app import launch
from apple2ui.play.context import Context
from apple2ui.system.history.records import Records
from apple2ui.ui.cards import AnyKey
from apple2ui.ui.commands import BACK, CONFIRM, LEFT, QUIT, RIGHT, Command, Commands
from apple2ui.ui.listing import Viewport
from apple2ui.ui.screen import App, Screen, ScreenStack
from apple2ui.ui.text import draw_bar

_ENTRY_ROWS = range(3, 21, 3)
_MORE_ROW = 21
_NUMBERS = [Command(digit) for digit in "123456789"]
_GUIDE = """
This disk holds every game, and your
records too.

Move the bright bar up and down with
the arrows, or with A and Z. Press
RETURN to run the one that it is on.
A click on a name does the same.

F3 brings you back here from any
game. That game is kept, and waits
for you to run it again.
"""

_DRIVE_STARTS, _DISK_ANSWERS, _READY = 0.25, 1.0, 1.5


class Entry(NamedTuple):
    """A program on the disk."""

    name: str
    blurb: str
    run: Callable[[], None]


class Disk(App):
    """The selector as a program, which each program that it runs returns to."""

    name = "disk"
    guide = _GUIDE
    in_color = False

    def __init__(self, context: Context, behind: App | None = None) -> None:
        super().__init__(context.stack)
        self.behind = behind
        """The program that the disk was opened over, until another is run."""
        games = context.catalog.values()
        self.entries = [
            *(Entry(game.name, game.blurb, partial(launch, context, game.name)) for game in games),
            Entry(Records.name, Records.blurb, lambda: self.stack.launch(Records(context))),
        ]

    def reset(self) -> None:
        self._selector = Selector(self)
        self.go(self._selector)

    def start(self) -> None:
        self.reset()
        if self.machine.live and not self.behind:
            self.stack.push(PowerOn(self.stack))

    def show_again(self) -> None:
        """Clear away what lies over the selector. If nothing does, go back to what is behind."""
        if self.stack.top is self._selector and self.behind:
            self.close()
        else:
            self.go(self._selector)

    def run(self, entry: Entry) -> None:
        if self.behind and self.behind.name == entry.name:
            self.close()
        else:
            self.behind = None
            self.stack.remove_below(self)
            entry.run()


class Selector(Screen):
    """The programs as a list, which scrolls if it must."""

    def __init__(self, disk: Disk) -> None:
        super().__init__(disk.stack)
        self._disk = disk
        self._entries = disk.entries
        self._viewport = Viewport(len(self._entries), len(_ENTRY_ROWS))
        names = [entry.name for entry in self._entries]
        if disk.behind and disk.behind.name in names:
            self._viewport.select(names.index(disk.behind.name))

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, "S6,D1  /MINEFIELD")
        behind = self._disk.behind
        for row, index in zip(_ENTRY_ROWS, self._viewport.shown, strict=False):
            name, blurb, _ = self._entries[index]
            chosen = index == self._viewport.selected
            page.write(0, row, f"{'>' if chosen else ' '}{index + 1:2}")
            kind = "RUNNING" if behind and behind.name == name else "SYS"
            entry = f" {name.upper() + '.SYSTEM':<26}{kind:>7} "
            page.write(4, row, entry, Style.INVERSE if chosen else Style.NORMAL)
            page.write(5, row + 1, blurb.upper())
            for line in (row, row + 1):
                self.clickable(0, line, COLUMNS, partial(self._click, index))
        shown = self._viewport.shown
        if shown.start:
            self._draw_names(page, 1, range(shown.start)[-3:])
        elif behind:
            page.centre(1, f"ESC GOES BACK TO {behind.name.upper()}")
            self.add_button(0, 1, COLUMNS, BACK)
        else:
            page.centre(1, "ARROWS, A/Z OR A NUMBER SELECTS")
        self._draw_names(page, _MORE_ROW, range(shown.stop, len(self._entries))[:3])
        self.draw_commands(page, 23, {CONFIRM: "OPEN", QUIT: "LEAVE"})

    def commands(self) -> Commands:
        viewport = self._viewport
        numbered = zip(_NUMBERS, range(len(self._entries)), strict=False)
        return {
            **viewport.commands(),
            LEFT: partial(viewport.move, -1),
            RIGHT: partial(viewport.move, 1),
            **{number: partial(viewport.select, index) for number, index in numbered},
            CONFIRM: lambda: self._disk.run(self._entries[viewport.selected]),
            **({BACK: self._disk.close} if self._disk.behind else {}),
            QUIT: self.machine.power_off,
        }

    def scroll(self, notches: int) -> None:
        self._viewport.move(notches)

    def _draw_names(self, page: Page, row: int, indexes: range) -> None:
        """Name the nearest programs that are out of view, on one line."""
        column = 1
        for index in indexes:
            text = f"{index + 1:2}  {self._entries[index].name.upper()}"
            page.write(column, row, text)
            self.clickable(column, row, len(text), partial(self._click, index))
            column += len(text) + 2

    def _click(self, index: int, _: Button) -> None:
        self._viewport.select(index)
        self.obey(CONFIRM)


class PowerOn(AnyKey):
    """The beep, the banner and the drive. It closes by itself, or at any key."""

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self._began = self.machine.now
        self._stages = [_DRIVE_STARTS, _DISK_ANSWERS, _READY]
        self.machine.play(Sound.BELL)

    def draw(self, page: Page) -> None:
        page.centre(0, self.machine.hardware.banner)
        if _DISK_ANSWERS not in self._stages:
            page.centre(11, "MINEFIELD")
            page.centre(13, "LOADING...")

    def wake_at(self) -> float | None:
        return self._began + self._stages[0]

    def tick(self) -> None:
        while self._stages and self.machine.now >= self._began + self._stages[0]:
            if self._stages.pop(0) == _DRIVE_STARTS:
                self.machine.play(Sound.DRIVE)
        if not self._stages:
            self.close()
