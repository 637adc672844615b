"""The disk shows the machine switching on, and then lets the player choose any program."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import CELL, SHORTCUTS_LINE, Box
from apple2ui.machine.page import Page
from apple2ui.machine.speaker import Sound
from apple2ui.play.app import GameApp, launch, open_game
from apple2ui.play.context import Context
from apple2ui.play.today import news_of_today
from apple2ui.records.games import WaitingGame
from apple2ui.system.history.records import Records
from apple2ui.system.position.editor import PositionApp
from apple2ui.system.returning import go_back_to, latest_waiting
from apple2ui.ui.buttons import Item, Tile
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.cards import AnyKey
from apple2ui.ui.commands import BACK, QUIT, Command, Commands
from apple2ui.ui.control import About
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part, Row, Space
from apple2ui.ui.parts import Heading, Keys, Line, Picture
from apple2ui.ui.screen import App, ScreenStack

_NUMBERS = [Command(digit) for digit in "123456789"]
_RECORDS, _PROGRESS, _POSITION = map(Command, "0GP")
_GO_ON = Command("W", word="Resume game")
_BACK_TO_GAME = Command(*BACK.keys, word="Back to your game", button=BACK.button)
_TODAY, _PROGRESS_NAME = "today", "progress"
_OURS = 3  # how many of the first entries are our own programs, and not old games
_PAIRS = 3  # how many pairs of old games are in view at once
_GUIDE = """
This disk holds every game, and your records too. Minefield II, Today and Learn are ours. The rest
are old games, recreated from their manuals.

[finger] Tap a program to run it.

[finger] The Menu brings you back here from any game. That game is kept, and waits for you to run it
again.

[keys] Press a program's number to run it, or click it. You can also choose one with the arrows, and
press RETURN.

[keys] F3 brings you back here from any game. That game is kept, and waits for you to run it again.
"""

_DRIVE_STARTS, _DISK_ANSWERS, _READY = 0.25, 1.0, 1.5  # seconds after switching on


class DiskEntry(NamedTuple):
    """An entry describes one program on the disk, and how to run it."""

    name: str
    key: Command | None
    title: str
    blurb: str
    run: Callable[[], None]
    credit: str = ""
    picture: Path | None = None
    is_tool: bool = False


class Disk(App):
    """The disk is itself a program, to which every program that it runs returns."""

    name = "disk"
    guide = _GUIDE
    in_color = paints = True

    def __init__(self, context: Context, behind: App | None = None) -> None:
        super().__init__(context.stack)
        self.context, self.behind = context, behind
        """This is the program that the disk was opened over, until another is run."""
        self.entries = _entries(context)

    @property
    def hides_a_game(self) -> bool:
        """Say whether the program behind the disk has a game under way."""
        behind, player = self.behind, self.context.player
        sessions = behind.in_hand.of(player) if isinstance(behind, GameApp) else []
        return any(session.game.is_under_way for session in sessions)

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

    def run(self, entry: DiskEntry) -> None:
        """Run a program in place of the one behind the disk, or go back if it is the same one."""
        if self.behind and self.behind.name == entry.name:
            self.close()
            return
        if entry.name != _PROGRESS_NAME:  # Progress opens over the disk, and replaces nothing
            self._close_what_is_behind()
            self._selector.select(self.entries.index(entry))
        entry.run()

    def go_back_to(self, game: WaitingGame) -> None:
        self._close_what_is_behind()
        go_back_to(self.context, game)

    def _close_what_is_behind(self) -> None:
        self.behind = None
        self.stack.remove_below(self)
        self.reset()  # make a new selector, since the old one offered a way back


def _entries(context: Context) -> list[DiskEntry]:
    """List the games, with today's field after the first, and then the tools."""
    first, *others = (
        DiskEntry(
            game.name,
            None,
            context.title_of(game.name),
            game.blurb,
            partial(launch, context, game.name),
            game.credit,
            game.picture,
        )
        for game in context.catalog.values()
        if game.is_on_disk
    )
    blurb, picture = "A new field every day, for everyone", Path(__file__).with_name("today.txt")
    today = DiskEntry(
        _TODAY, None, "Today", blurb, partial(_launch_today, context), picture=picture
    )
    keys = iter(_NUMBERS)
    return [
        *(game._replace(key=next(keys, None)) for game in (first, today, *others)),
        DiskEntry(
            Records.name,
            _RECORDS,
            "Records",
            Records.blurb,
            lambda: context.stack.launch(Records(context)),
            is_tool=True,
        ),
        DiskEntry(
            _PROGRESS_NAME,
            _PROGRESS,
            "Progress",
            "How you are doing, and your medals",
            partial(_show_progress, context),
            is_tool=True,
        ),
        DiskEntry(
            PositionApp.name,
            _POSITION,
            "Position",
            PositionApp.blurb,
            lambda: context.stack.launch(PositionApp(context)),
            is_tool=True,
        ),
    ]


def _show_progress(context: Context) -> None:
    from apple2ui.system.history.progress import show_progress  # it brings in the solver

    show_progress(context, context.player)


def _launch_today(context: Context) -> None:
    app = open_game(context, context.home)
    app.begin_with = partial(app.play_day, context.today)
    context.stack.launch(app)


class _Original(Item):
    """This button shows an old game's icon, title and author."""

    def __init__(self, entry: DiskEntry, run: Callable[[], None]) -> None:
        super().__init__(entry.key, entry.title, run, entry.blurb)
        self._icon = Picture(entry.picture, Align.LEFT) if entry.picture else Space()
        self._credit = entry.credit

    def height(self, canvas: Canvas, width: int) -> int:
        return max(canvas.height_of(2), canvas.fingertip.y)

    def ample_height(self, canvas: Canvas, width: int) -> int:
        return self.height(canvas, width) + canvas.fingertip.y // 2

    def show(self, canvas: Canvas, box: Box) -> None:
        if canvas.glass.finger:
            canvas.frame(box, Color.BLUE)
            box = box.cut(3 * canvas.grain.x)
        box = box._replace(y=box.y + (box.height - canvas.height_of(2)) // 2)
        self._icon.draw(canvas, box)
        words = box.cut(self._icon.width(canvas) + CELL.x * bool(canvas.bitmap))
        title = self.write_label(canvas, canvas.line(words, 0))
        canvas.write(canvas.line(words.cut(title.x - words.x), 1), self._credit, color=Color.GREY)
        if self.is_selected and canvas.shows_selection:
            canvas.invert(title)


class Selector(Form):
    """The selector shows our three programs, then the old games in pairs, then the tools."""

    wraps = True

    def __init__(self, disk: Disk) -> None:
        entries, behind = disk.entries, disk.behind.name if disk.behind else None
        games = [entry for entry in entries if not entry.is_tool]
        ours = [self._tile(disk, entry) for entry in games[:_OURS]]
        originals = [_Original(entry, partial(disk.run, entry)) for entry in games[_OURS:]]
        tools = [self._tile(disk, entry) for entry in entries[len(games) :]]
        self._pairs = [originals[left : left + 2] for left in range(0, len(originals), 2)]
        self._disk, self._ours, self._tools = disk, ours, tools
        rows = [len(ours), *map(len, self._pairs), len(tools)]
        super().__init__(disk.stack, *ours, *originals, *tools, rows=rows)
        self._news = ""
        self._waiting: WaitingGame | None = None
        for number, entry in enumerate(entries):
            if entry.name == behind:
                self.select(number)
                self.selected.about = "Go back to this, as you left it"
        self._first_selected = self.selected

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def set_visible(self, visible: bool) -> None:
        super().set_visible(visible)
        if visible:
            context = self._disk.context
            self._news, self._waiting = news_of_today(context), latest_waiting(context)

    def parts(self) -> Sequence[Part]:
        is_untouched = self.selected is self._first_selected and not self.is_steered
        shows_news = is_untouched or self.selected.label == _TODAY.capitalize()
        # The pairs scroll just far enough to keep the selected one in view.
        last = next((n for n, pair in enumerate(self._pairs, 1) if self.selected in pair), 0)
        return [
            Heading("Minefield disk"),
            Space(),
            Row(*self._ours),
            Space(),
            *(Row(*pair) for pair in self._pairs[: max(last, _PAIRS)][-_PAIRS:]),
            Space(),
            Row(*self._tools),
            Line(self._news, align=Align.CENTRE)
            if shows_news
            else About(self.selected, self._news),
            Keys(_GO_ON, _BACK_TO_GAME, BACK, QUIT),
        ]

    def commands(self) -> Commands:
        commands, disk = super().commands(), self._disk
        if self._waiting:
            commands[_GO_ON] = partial(disk.go_back_to, self._waiting)
        if disk.behind:
            commands[_BACK_TO_GAME if disk.hides_a_game else BACK] = disk.close
        if not self.machine.is_touched:  # a page cannot be switched off
            commands[QUIT] = self.machine.power_off
        return commands

    @staticmethod
    def _tile(disk: Disk, entry: DiskEntry) -> Tile:
        picture = Picture(entry.picture) if entry.picture else None
        return Tile(entry.key, entry.title, partial(disk.run, entry), entry.blurb, above=picture)


class PowerOn(AnyKey):
    """This plays the start-up beep, banner and drive noise. It closes by itself, or at any key."""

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
