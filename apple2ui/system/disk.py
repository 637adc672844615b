"""The disk: the machine switching on, and then a choice of every program."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import PLAIN, Color
from apple2ui.machine.keys import SHORTCUTS_LINE, Button, Cell, Point
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.speaker import Sound
from apple2ui.machine.sprites import DOTS_A_PIXEL, illustration
from apple2ui.machine.video import DOTS_A_BYTE
from apple2ui.play.app import launch, open_game
from apple2ui.play.context import Context
from apple2ui.system.history.records import Records
from apple2ui.ui.canvas import CELL_DOTS, EVERY_COLUMN, GOLD, THIRDS, Canvas, CanvasScreen, dots_at
from apple2ui.ui.cards import AnyKey
from apple2ui.ui.commands import BACK, CONFIRM, QUIT, STEPS, Command, Commands
from apple2ui.ui.screen import App, ScreenStack
from apple2ui.ui.text import BRIGHT, QUIET

_NUMBERS = [Command(digit) for digit in "1234567890"]
_PICTURES = Path(__file__).parent / "pictures"
_FEATURED = len(THIRDS)
_CARD_ROWS = range(2, 11)
_OTHERS_A_PAGE = len(_NUMBERS) - _FEATURED
_ICON_COLUMNS, _ICON_ROWS, _ICONS_A_COLUMN = 4, 3, 4
_GUIDE = """
This disk holds every game, and your
records too.

Press a program's number to run it,
or click it. You can also choose one
with the arrows, and press RETURN.

F3 brings you back here from any
game. That game is kept, and waits
for you to run it again.
"""

_DRIVE_STARTS, _DISK_ANSWERS, _READY = 0.25, 1.0, 1.5


class Entry(NamedTuple):
    """A program on the disk."""

    name: str
    title: str
    blurb: str
    credit: str
    picture: Path | None
    run: Callable[[], None]


class Disk(App):
    """The selector as a program, which each program that it runs returns to."""

    name = "disk"
    guide = _GUIDE
    in_color = paints = True

    def __init__(self, context: Context, behind: App | None = None) -> None:
        super().__init__(context.stack)
        self.behind = behind
        """The program that the disk was opened over, until another is run."""
        self.entries = _entries(context)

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


def _entries(context: Context) -> list[Entry]:
    """The programs, with today's field after the first and the records last."""
    first, *others = (
        Entry(
            game.name,
            context.title_of(game.name),
            game.blurb,
            game.credit,
            game.picture,
            partial(launch, context, game.name),
        )
        for game in context.catalog.values()
        if game.is_on_disk
    )
    blurb, run = "Win today's new field", partial(_launch_today, context)
    today = Entry("", "Today", blurb, "", _PICTURES / "today.txt", run)
    records = Entry(
        Records.name,
        "Records",
        Records.blurb,
        "",
        _PICTURES / "records.txt",
        lambda: context.stack.launch(Records(context)),
    )
    return [first, today, *others, records]


def _launch_today(context: Context) -> None:
    app = open_game(context, context.home)
    app.begin_with = partial(app.play_day, context.today)
    context.stack.launch(app)


class Selector(CanvasScreen):
    """Every program at once: a list in text, and in the picture three cards above the rest."""

    def __init__(self, disk: Disk) -> None:
        super().__init__(disk.stack)
        self._disk = disk
        self._entries = disk.entries
        names = [entry.name for entry in self._entries]
        behind = disk.behind.name if disk.behind else None
        self._selected = names.index(behind) if behind and behind in names else 0

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading("Minefield disk")
        for index, (columns, rows) in self._places(painted=bool(canvas.bitmap)).items():
            entry = self._entries[index]
            if self._disk.behind and entry.name == self._disk.behind.name:
                entry = entry._replace(credit="Running")
            key = _NUMBERS[index].key_name if index < len(_NUMBERS) else " "
            style = Style.INVERSE if index == self._selected else Style.NORMAL
            if not canvas.bitmap:
                color = BRIGHT if index < _FEATURED else PLAIN
                canvas.write(0, rows.start, f" {key} {entry.title} ", style, color)
                canvas.write(COLUMNS - len(entry.credit), rows.start, entry.credit, color=QUIET)
                canvas.write(3, rows.start + 1, entry.blurb, color=QUIET)
            elif index < _FEATURED:
                _paint_card(canvas, canvas.bitmap, entry, key, style, columns)
            else:
                _paint_line(canvas.bitmap, entry, key, style, Cell(columns.start, rows.start))
            for row in rows:
                self.clickable(columns.start, row, len(columns), partial(self._click, index))
        canvas.keys([CONFIRM, BACK, QUIT])

    def commands(self) -> Commands:
        numbered = zip(_NUMBERS, self._entries, strict=False)
        return {
            **{key: partial(self._move, *step) for key, step in STEPS.items()},
            **{number: partial(self._run, entry) for number, entry in numbered},
            CONFIRM: partial(self._run, self._entries[self._selected]),
            **({BACK: self._disk.close} if self._disk.behind else {}),
            QUIT: self.machine.power_off,
        }

    def scroll(self, notches: int) -> None:
        self._selected = (self._selected + notches) % len(self._entries)

    def on_point(self, point: Point | None) -> bool:
        before = self._selected
        for index, (columns, rows) in self._places(painted=self.machine.in_graphics).items():
            if point and point.cell.column in columns and point.cell.row in rows:
                self._selected = index
        return self._selected != before

    def _places(self, *, painted: bool) -> dict[int, tuple[range, range]]:
        """The columns and rows of the featured entries, and of a page of the others."""
        page = max(self._selected - _FEATURED, 0) // _OTHERS_A_PAGE
        others = range(_FEATURED, len(self._entries))[page * _OTHERS_A_PAGE :][:_OTHERS_A_PAGE]
        shown = enumerate([*range(_FEATURED), *others])
        return {index: _place(slot, painted=painted) for slot, index in shown}

    def _move(self, across: int, down: int) -> None:
        """Select the nearest entry that lies straight that way, or else the next in order."""
        places = self._places(painted=self.machine.in_graphics)
        columns, rows = places[self._selected]
        distances = {}
        for index, (its_columns, its_rows) in places.items():
            x, y = its_columns.start - columns.start, its_rows.start - rows.start
            if (x * across > 0 and not y) or (y * down > 0 and set(columns) & set(its_columns)):
                distances[index] = (abs(y), abs(x))
        if distances:
            self._selected = min(distances, key=distances.__getitem__)
        else:
            self.scroll(across + down)

    def _run(self, entry: Entry) -> None:
        self._selected = self._entries.index(entry)
        self._disk.run(entry)

    def _click(self, index: int, _: Button) -> None:
        self._run(self._entries[index])


def _place(slot: int, *, painted: bool) -> tuple[range, range]:
    if not painted:
        return EVERY_COLUMN, range(2 + 2 * slot, 4 + 2 * slot)
    if slot < _FEATURED:
        return THIRDS[slot][0], _CARD_ROWS
    side, line = divmod(slot - _FEATURED, _ICONS_A_COLUMN)
    left, top = side * COLUMNS // 2, _CARD_ROWS.stop + line * _ICON_ROWS
    return range(left, left + COLUMNS // 2), range(top, top + _ICON_ROWS)


def _paint_card(
    canvas: Canvas, bitmap: Bitmap, entry: Entry, key: str, style: Style, columns: range
) -> None:
    left, top = dots_at(columns.start) + (len(columns) - 12) * 2 * DOTS_A_PIXEL, 20
    _paint_picture(bitmap, entry, left, top, style)
    bitmap.fill(left, top, 7 * DOTS_A_PIXEL, 16, Color.BLACK)
    bitmap.headline(left + 4 * DOTS_A_PIXEL, top + 1, key, GOLD)
    canvas.centre(8, entry.title, style, columns=columns)
    canvas.note(9, entry.blurb, columns)
    canvas.note(10, entry.credit, columns)


def _paint_line(bitmap: Bitmap, entry: Entry, key: str, style: Style, corner: Cell) -> None:
    left, top = dots_at(corner.column), corner.row * CELL_HEIGHT
    _paint_picture(bitmap, entry, left + DOTS_A_PIXEL, top + 2, style)
    left = (corner.column + _ICON_COLUMNS) * CELL_DOTS
    title = f"{key} {entry.title}"
    bitmap.write(left, top + 3, title, style)
    bitmap.write(left + len(title) * CELL_DOTS + DOTS_A_BYTE, top + 3, entry.credit, narrow=True)
    bitmap.write(left, top + 12, entry.blurb, narrow=True)


def _paint_picture(bitmap: Bitmap, entry: Entry, left: int, top: int, style: Style) -> None:
    if entry.picture:
        picture = illustration(entry.picture, in_color=bitmap.in_color)
        bitmap.put_rows(left, top, picture.rows)
        if style is Style.INVERSE:
            width, height = picture.width + 2 * DOTS_A_PIXEL, picture.height + 4
            bitmap.outline(left - DOTS_A_PIXEL, top - 2, width, height, Color.YELLOW)


class PowerOn(AnyKey):
    """The beep, the banner and the drive. It closes by itself, or at any key."""

    in_color = False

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
