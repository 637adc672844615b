"""The screen stack: the one program that the machine runs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.computer import Machine
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import SHORTCUTS_LINE, Mouse, PadButton, Point, Signal
from apple2ui.machine.page import Page
from apple2ui.machine.program import Program, earliest
from apple2ui.ui.app import App
from apple2ui.ui.clicks import Strays
from apple2ui.ui.commands import ANY_KEY
from apple2ui.ui.screen import Screen


class ScreenStack(Program):
    """Every open screen. Input goes to the top one, and the machine stops when none is left."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.shortcuts: dict[Signal, Callable[[], None]] = {}
        """What the host's keys do, on any screen."""
        self.open_brought: Callable[[Path | str], None] = lambda _: None
        self.last_key_at = machine.now
        self.strays = Strays(machine)
        self._screens: list[Screen] = []

    @property
    def top(self) -> Screen:
        return self._screens[-1] if self._screens else Screen(self)

    @property
    def app(self) -> App | None:
        """The program in front."""
        return next(reversed(self.apps), None)

    @property
    def apps(self) -> list[App]:
        """Every running program, with the one in front last."""
        return [app for app in self._screens if isinstance(app, App)]

    @property
    def front_screens(self) -> list[Screen]:
        """Those above the program in front."""
        return self._screens[self._screens.index(self.app) + 1 :] if self.app else []

    def launch(self, app: App) -> None:
        """Run a program over whatever is open, until it quits."""
        self.push(app)
        app.start()

    def push(self, screen: Screen) -> None:
        self._become([*self._screens, screen])

    def remove(self, screen: Screen) -> None:
        """Take away a screen, and everything above it."""
        self._become(self._screens[: self._screens.index(screen)])

    def replace(self, old: Screen, new: Screen) -> None:
        """Put a screen in the place of another, and of everything above that."""
        self._become([*self._screens[: self._screens.index(old)], new])

    def remove_below(self, screen: Screen) -> None:
        self._become(self._screens[self._screens.index(screen) :])

    def replace_above(self, base: Screen, screens: Sequence[Screen]) -> None:
        self._become([*self._screens[: self._screens.index(base) + 1], *screens])

    @property
    def reads_digits(self) -> bool:
        return self.top.reads_digits

    @property
    def reads_a_name(self) -> bool:
        return self.top.reads_a_name

    @property
    def in_color(self) -> bool:
        wishes = (screen.in_color for screen in reversed(self._screens))
        return next((wish for wish in wishes if wish is not None), False)

    @property
    def has_shortcuts(self) -> bool:
        return bool(self.shortcuts)

    @property
    def border(self) -> str:
        return self.top.border if self.shortcuts else ""

    @property
    def paints(self) -> bool:
        wishes = (screen.paints for screen in reversed(self._screens))
        return next((wish for wish in wishes if wish is not None), False)

    def paint(self, bitmap: Bitmap) -> bool:
        return self.top.paint(bitmap)

    def draw(self, page: Page) -> None:
        self.top.hotspots.clear()
        for screen in self._awake():
            screen.draw(page)

    def on_key(self, key: str) -> None:
        self.last_key_at = self.machine.now
        self.top.settle()
        if self.strays.follows_ending(self.top.command_for_key(key)):
            self.machine.let_go()
        else:
            self.top.on_key(key)

    def on_mouse(self, mouse: Mouse) -> None:
        top, strays = self.top, self.strays
        is_stray = strays.continues_click(mouse) or strays.follows_ending(
            top.command_at(mouse.cell)
        )
        if is_stray and mouse.pressed:
            return
        top.settle()
        if top.uses_mouse:
            top.on_mouse(mouse)
        elif mouse.pressed:
            self.machine.notices.append(f"This game has no mouse   {SHORTCUTS_LINE}")
        if self.top is not top:
            strays.spend_click(mouse.point)

    def on_point(self, point: Point | None) -> bool:
        return self.top.on_point(point)

    def on_nudge(self, nudge: Nudge) -> None:
        if not self.strays.follows_ending():
            self.top.settle()
            self.top.on_nudge(nudge)

    def on_pad_button(self, button: PadButton) -> None:
        if self.strays.follows_ending():
            return
        self.top.settle()
        if command := self.top.command_for(button):
            self.top.obey(command)
        elif button is PadButton.START:
            self.on_signal(Signal.MENU)
        elif self.top.needs_keyboard:
            self.machine.notices.append(f"This game needs the keyboard   {SHORTCUTS_LINE}")
        else:
            self.top.obey(ANY_KEY)

    def on_wheel(self, lines: int) -> None:
        if not self.strays.follows_ending():
            self.top.scroll(lines)

    def on_signal(self, signal: Signal) -> None:
        if signal is Signal.POWER_OFF:
            # The screens stay, since a script prints the last of them.
            for screen in reversed(self._screens):
                screen.on_close()
        elif signal is Signal.RESET and self.app:
            self.app.reset()
        elif signal in self.shortcuts:
            self.shortcuts[signal]()
        else:
            self.top.on_signal(signal)

    def on_brought(self, brought: Path | str) -> None:
        if isinstance(brought, Path) or not self.top.take_paste(brought):
            self.open_brought(brought)

    def wake_at(self) -> float | None:
        return earliest(*(screen.wake_at() for screen in self._awake()))

    def tick(self) -> None:
        for screen in self._awake():
            screen.tick()

    def _awake(self) -> list[Screen]:
        """The screen on top, and then its program."""
        return [self.top, self.app] if self.app else [self.top]

    def _become(self, screens: list[Screen]) -> None:
        if not screens:
            self.machine.power_off()
            return
        before, self._screens = self._screens, screens
        if before:
            before[-1].settle()
            before[-1].set_visible(False)
        for screen in reversed(before):
            if screen not in screens:
                screen.on_close()
        self.machine.let_go()
        self.top.set_visible(True)
