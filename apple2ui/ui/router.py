"""Carries the machine's input to the screen on top, and that screen's picture back."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import SHORTCUTS_LINE, Key, Mouse, PadButton, Point, Signal
from apple2ui.machine.page import Page
from apple2ui.machine.program import Brought, Program, earliest
from apple2ui.machine.speech import Description
from apple2ui.machine.touch import Drag, Press, ThumbKeys
from apple2ui.ui.commands import ANY_KEY, BACK, MENU, QUIT
from apple2ui.ui.screen import Screen, ScreenStack
from apple2ui.ui.thumb_keys import thumb_keys_of


class Router(Program):
    """Runs on the machine as its one program, on behalf of a stack of screens."""

    def __init__(self, stack: ScreenStack) -> None:
        self._stack = stack
        self._machine = stack.machine
        self._strays = stack.strays
        self.shortcuts: dict[Signal, Callable[[], None]] = {}
        """What the host's keys do, on any screen."""
        self.open_brought: Callable[[Brought], None] = lambda _: None
        """What opens a dropped file or a pasted text."""
        self.last_key_at = stack.machine.now
        self._waiting: deque[Callable[[], None]] = deque()

    @property
    def _top(self) -> Screen:
        return self._stack.top

    @property
    def reads_digits(self) -> bool:
        return self._top.reads_digits

    @property
    def reads_a_name(self) -> bool:
        return self._top.reads_a_name

    @property
    def takes_typing(self) -> bool:
        return self._top.needs_keyboard or self._top.reads_a_name

    @property
    def thumb_keys(self) -> ThumbKeys:
        return thumb_keys_of(self._top)

    @property
    def view(self) -> object:
        return self._top.view

    @property
    def steps_back(self) -> int:
        return len(self._stack.screens) if self._way_back() else 0

    def has_use_for(self, key: str) -> bool:
        return self._top.takes_key(key)

    @property
    def in_color(self) -> bool:
        wishes = (screen.in_color for screen in reversed(self._stack.screens))
        return next((wish for wish in wishes if wish is not None), False)

    @property
    def has_shortcuts(self) -> bool:
        return bool(self.shortcuts)

    @property
    def border(self) -> str:
        return self._top.border if self.shortcuts else ""

    @property
    def paints(self) -> bool:
        wishes = (screen.paints for screen in reversed(self._stack.screens))
        return next((wish for wish in wishes if wish is not None), False)

    def paint(self, bitmap: Bitmap) -> bool:
        self._top.forget_drawing()
        return self._top.paint(bitmap)

    def draw(self, page: Page) -> None:
        self._top.forget_drawing()
        for screen in self._awake():
            screen.draw(page)

    def describe(self, page: Sequence[str] | None) -> Description:
        return self._top.describe(page)

    def on_key(self, key: str) -> None:
        self.last_key_at = self._machine.now
        self._top.is_steered = True
        command = self._top.command_for_key(key)
        if self._put_off(partial(self.on_key, key), leaves=key == Key.ESC or command is QUIT):
            return
        if self._strays.follows_ending(command):
            self._machine.let_go()
        else:
            self._top.on_key(key)

    def on_mouse(self, mouse: Mouse) -> None:
        top, strays = self._top, self._strays
        command = top.command_at(mouse.point)
        if self._put_off(partial(self.on_mouse, mouse), leaves=command in (BACK, QUIT)):
            return
        is_stray = strays.continues_click(mouse) or strays.follows_ending(command)
        if is_stray and mouse.pressed:
            return
        if top.uses_mouse:
            top.on_mouse(mouse)
        elif mouse.pressed:
            self._machine.notices.append(f"This game has no mouse   {SHORTCUTS_LINE}")
        if self._top is not top:
            strays.spend_click(mouse.point)

    def on_point(self, point: Point | None) -> bool:
        return self._top.on_point(point)

    def on_nudge(self, nudge: Nudge) -> None:
        self._top.is_steered = True
        if not self._put_off(partial(self.on_nudge, nudge)) and not self._strays.follows_ending():
            self._top.on_nudge(nudge)

    def on_pad_button(self, button: PadButton) -> None:
        command = self._top.command_for(button)
        leaves = button is PadButton.START or command is BACK
        if self._put_off(partial(self.on_pad_button, button), leaves=leaves):
            return
        if self._strays.follows_ending():
            return
        if command:
            self._top.obey(command)
        elif button is PadButton.START:
            self.on_signal(Signal.MENU)
        elif self._top.needs_keyboard:
            self._machine.notices.append(f"This game needs the keyboard   {SHORTCUTS_LINE}")
        else:
            self._top.obey(ANY_KEY)

    def on_wheel(self, lines: int) -> None:
        if not self._strays.follows_ending():
            self._top.scroll(lines)

    def on_touch(self, point: Point, press: Press) -> None:
        top = self._top
        command = top.command_at(point) if self._machine.shows_picture else None
        if command in (MENU, BACK, QUIT):
            top.work.drop()
        # A key can wait for slow work, but a touch would then land on something else.
        if command is MENU:
            self.on_signal(Signal.MENU)
        elif not top.work and not self._strays.follows_ending(command):
            top.touch(point, press)

    def on_rest(self, point: Point | None) -> None:
        for screen in self._stack.screens:
            screen.rest_finger(point if screen is self._top else None)

    def on_drag(self, drag: Drag) -> None:
        self._top.drag(drag)

    def on_pinch(self, point: Point, *, spreads: bool) -> None:
        self._top.pinch(point, spreads=spreads)

    def go_back(self) -> None:
        self._top.work.drop()
        self._waiting.clear()
        if way_back := self._way_back():
            way_back()

    def on_signal(self, signal: Signal) -> None:
        self._waiting.clear()
        if signal is Signal.POWER_OFF:
            # The screens stay, since a script prints the last of them.
            for screen in reversed(self._stack.screens):
                screen.on_close()
        elif signal is Signal.RESET and self._stack.app:
            self._stack.app.reset()
        elif signal in self.shortcuts:
            self.shortcuts[signal]()
        else:
            self._top.on_signal(signal)

    def on_brought(self, brought: Brought) -> None:
        self._waiting.clear()
        if not (isinstance(brought, str) and self._top.take_paste(brought)):
            self.open_brought(brought)

    def wake_at(self) -> float | None:
        if self._top.work or self._top.background:
            return self._machine.now
        return earliest(*(screen.wake_at() for screen in self._awake()))

    def tick(self) -> None:
        (self._top.work or self._top.background).go_on()
        for screen in self._awake():
            screen.tick()
        while self._waiting and not self._top.work:
            self._waiting.popleft()()

    def _put_off(self, again: Callable[[], None], *, leaves: bool = False) -> bool:
        """Queue an input if the screen has work in hand, and say whether it was queued.

        `again` repeats the input once the work is done. An input that `leaves` the screen is never
        queued: it drops the work and the queue instead.
        """
        if not self._top.work:
            return False
        if leaves:
            self._top.work.drop()
            self._waiting.clear()
        else:
            self._waiting.append(again)
        return not leaves

    def _way_back(self) -> Callable[[], object] | None:
        return next(filter(None, (screen.way_back() for screen in self._awake())), None)

    def _awake(self) -> list[Screen]:
        """Return the screens that draw and tick: the one on top, and then its app."""
        return [self._top, self._stack.app] if self._stack.app else [self._top]
