"""Joins a web page to the machine. The page calls it for each event, and then calls `update`."""

from functools import cache, partial

from apple2ui.hosts.browser.border import Border
from apple2ui.hosts.browser.display import Display, Viewport
from apple2ui.hosts.browser.keyboard import Keyboard, host_keys
from apple2ui.hosts.browser.page import WebPage
from apple2ui.hosts.browser.reader import Announcer
from apple2ui.hosts.browser.thumbs import Spot
from apple2ui.hosts.browser.touch import Finger
from apple2ui.hosts.pad import Pad
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Button, CtrlClick, Mouse, PadButton, Signal
from apple2ui.machine.program import earliest
from apple2ui.machine.speaker import SAMPLE_RATE, samples
from apple2ui.machine.switches import FLASHING, FULLSCREEN, VOLUME
from apple2ui.settings import Toggle

_MOUSE_BUTTONS = (Button.LEFT, Button.MIDDLE, Button.RIGHT)
# By their numbers on a browser's standard gamepad.
_PAD_BUTTONS = {0: PadButton.FIRST, 1: PadButton.SECOND, 9: PadButton.START}
_PAD_BACK = 8
_samples = cache(samples)


class BrowserHost:
    """Takes the events that `site/events.d.ts` declares. Places are in the page's own pixels."""

    def __init__(self, machine: Machine, page: WebPage) -> None:
        self._machine, self._page = machine, page
        self._epoch = page.now()
        self._display, self.border = Display(machine, page), Border(machine, page)
        self._reader = Announcer(machine)
        self._finger, self._ctrl_click = Finger(machine, self._display), CtrlClick()
        self._keyboard, self._pad = Keyboard(machine), Pad(machine, self.advance)
        self._border_shown = ""
        self._fills_screen = False
        machine.settings.override(FULLSCREEN, Toggle.OFF)  # only a gesture may ask for it
        if page.wants_stillness and not machine.settings.is_chosen(FLASHING):
            machine.settings.override(FLASHING, Toggle.OFF)
        machine.missing_switches = [] if page.can_fill_screen else [FULLSCREEN]
        machine.host_keys = host_keys(has_command_key=page.has_command_key)
        machine.host_commands = {"Open a file": page.choose_files}
        machine.copy_text, machine.vibrate = page.copy, page.vibrate
        machine.pasted_text = partial(page.ask, "Paste it here")

    @property
    def viewport(self) -> Viewport:
        return self._display.viewport

    def advance(self) -> None:
        """Bring the machine up to now, before an event."""
        self._machine.advance(self._now())

    def update(self) -> None:
        """Advance the machine, send the page whatever has changed, and ask for the next wake."""
        machine, page = self._machine, self._page
        self.advance()
        self._display.update()
        self._finger.note_view(machine.program.view, self._now())
        if (border := self.border.as_json(self._display.keys)) != self._border_shown:
            self._border_shown = border
            page.border(border)
        while machine.sounds:
            page.play(_samples(machine.sounds.popleft(), machine.settings[VOLUME]), SAMPLE_RATE)
        if bool(machine.settings[FULLSCREEN]) != self._fills_screen:
            self._fills_screen = not self._fills_screen
            page.fill_screen(self._fills_screen)
        due = earliest(machine.wake_at(), self.border.notices.expires_at, self._finger.due_at)
        page.wake_in(None if due is None else max(due - self._now(), 0))

    def wake(self) -> None:
        """Show any holds that are due. The page calls this at the time that `update` asked for."""
        self._finger.show_holds(self._machine.now)

    def resize(self, width: float, height: float, pixel_ratio: float) -> None:
        self._finger.cancel_all()
        self._display.viewport = Viewport(width, height, pixel_ratio, self.viewport.is_touched)
        self._display.forget()

    def fullscreen(self, fills: bool) -> None:
        self._fills_screen = fills
        self._machine.settings.override(FULLSCREEN, Toggle.ON if fills else Toggle.OFF)

    def focus(self, has_focus: bool) -> None:
        self._pad.set_focused(has_focus)
        if not has_focus:
            self._finger.cancel_all()
            self._machine.let_go()
            self._machine.signal(Signal.AWAY)

    def key_down(self, name: str, code: str, shifted: bool, repeats: bool) -> bool:
        return self._keyboard.down(name, code, shifted, repeats)

    def key_up(self, code: str) -> None:
        self._keyboard.up(code)

    def button(self, label: str) -> None:
        self.border.press(label)

    def answer_advice(self, label: str) -> None:
        self.border.answer_advice(label)

    def spoken_button(self, name: str) -> None:
        self._reader.press(name)

    def thumb_key(self, number: int) -> None:
        """Press a thumb key for something other than a finger, such as a screen reader."""
        for key, _ in self._display.keys[number : number + 1]:
            key.press()
            self._machine.repeater.let_go()

    def back(self) -> None:
        self._machine.go_back()

    def use_finger(self, is_touched: bool) -> None:
        self._display.viewport = self.viewport._replace(is_touched=is_touched)
        self._machine.share_link = self._page.share if is_touched and self._page.can_share else None

    def mouse(self, x: float, y: float, number: int, pressed: bool, ctrl: bool) -> None:
        if self.viewport.is_touched:
            self.use_finger(not pressed)  # which moves everything, so this click does no more
        elif number < len(_MOUSE_BUTTONS):
            button = self._ctrl_click.button(_MOUSE_BUTTONS[number], pressed=pressed, ctrl=ctrl)
            point = self._display.point_at(Spot(x, y))
            if point or not pressed:
                self._machine.mouse(Mouse(button, pressed, point))

    def point(self, x: float, y: float) -> None:
        if not self.viewport.is_touched:
            self._machine.point(self._display.point_at(Spot(x, y)))

    def wheel(self, notches: int) -> None:
        self._machine.wheel(notches)

    def finger_down(self, number: int, x: float, y: float, time: float) -> None:
        if self.viewport.is_touched:
            self._finger.down(number, Spot(x, y), time - self._epoch)
        else:
            self.use_finger(True)  # which moves everything, so this touch does no more

    def finger_move(self, number: int, *path: float) -> None:
        """Follow a finger. `path` has x and y in turn, for each place that it has been through."""
        self._finger.move(number, *map(Spot, path[::2], path[1::2]))

    def finger_up(self, number: int, x: float, y: float, time: float) -> None:
        self._finger.up(number, Spot(x, y), time - self._epoch)

    def finger_cancel(self, number: int) -> None:
        self._finger.cancel(number)

    def pad_steer(self, x: float, y: float, across: int, down: int) -> None:
        """Take the stick's tilt (`x`, `y`) and the d-pad's direction (`across`, `down`)."""
        self._pad.on_stick(x, y)
        self._pad.on_d_pad(across, down)

    def pad_button(self, number: int) -> None:
        if number in _PAD_BUTTONS:
            self._pad.on_button(_PAD_BUTTONS[number])
        elif number == _PAD_BACK:
            self._pad.on_back()

    def pad_unplugged(self) -> None:
        self._pad.let_go()
        self._pad.on_unplugged()

    def paste(self, text: str) -> None:
        self._machine.bring(text)

    def drop(self, *paths: str) -> None:
        self._machine.drop(paths)

    def screen_as_text(self) -> str:
        return self._machine.as_text()

    def screen_in_words(self) -> str:
        """Describe the screen as JSON for a screen reader, or return "" if the machine is busy."""
        return "" if self._machine.busy else self._reader.as_json()

    def notify(self, notice: str) -> None:
        self._machine.notices.append(notice)

    def _now(self) -> float:
        return self._page.now() - self._epoch
