"""`Machine` stands between a host and a program, so that neither needs to know the other.

The host passes in input and the time, and takes out frames, sounds and notices. The screen is drawn
only when it is asked for, and is then kept in `_page`. Whatever may have changed the screen sets
`_page` to None.
"""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.glass import REAL_GLASS, Glass
from apple2ui.machine.joystick import DPad, Joystick, Nudge
from apple2ui.machine.keyboard import HeldKeyGuess, Repeater
from apple2ui.machine.keys import KEYPAD_KEYS, Key, Mouse, PadButton, Point, Signal
from apple2ui.machine.models import HARDWARE, Hardware
from apple2ui.machine.page import COLUMNS, Frame, Graphics, Page
from apple2ui.machine.program import Brought, Program, earliest
from apple2ui.machine.rom import Font, free_rom
from apple2ui.machine.speaker import Sound
from apple2ui.machine.speech import Description
from apple2ui.machine.switches import (
    FLASHING,
    GRAPHICS,
    MODEL,
    MONITOR,
    SOUND,
    GraphicsMode,
    Monitor,
)
from apple2ui.machine.touch import Drag, Press
from apple2ui.machine.video import render
from apple2ui.settings import Setting, Settings, Value

_STAND_INS = {Key.UP: "A", Key.DOWN: "Z", Key.DELETE: "the left arrow"}
_QUEUE_LENGTH = 8
# Wakes land just after a boundary, so that rounding cannot leave them just before it.
_MARGIN = 1e-6


class Machine:
    """Emulates an Apple II, with its monitor, keyboard, mouse, joystick and speaker."""

    def __init__(self, settings: Settings, rom: Font | None = None) -> None:
        self.settings = settings
        self.now = 0.0
        self.running = True
        self.live = False
        """Whether a person is at the keys, and not a script."""
        self.shows_dots = True
        """Whether the host shows the machine's own dots, and not a terminal's characters."""
        self.repeater = Repeater()
        self._held_key_guess = HeldKeyGuess()
        self.joystick = Joystick()
        self._d_pad = DPad()
        self.is_pad_in_hand = False
        """Whether the last input came from a controller, and not from the keys or the mouse."""
        self.glass = REAL_GLASS
        self.host_keys: list[tuple[str, str]] = []
        """The host's own keys and what they do, for the control panel to list."""
        self.host_commands: dict[str, Callable[[], None]] = {}
        """What else the host can do, by name, for a finger's menu to offer."""
        self.missing_switches: list[Setting[Any]] = []
        """The settings that this host cannot act on, which the control panel leaves out."""
        self.vibrate: Callable[[], None] = lambda: None
        self.share_link: Callable[[str], None] | None = None
        """Offers a link to the player's other apps, if the host can."""
        self.copy_text: Callable[[str], None] | None = None
        """Puts text on the host's clipboard, if it has one."""
        self.pasted_text: Callable[[], str] | None = None
        """Reads the host's clipboard, if it can."""
        self.sounds: deque[Sound] = deque(maxlen=_QUEUE_LENGTH)
        self.notices: deque[str] = deque(maxlen=_QUEUE_LENGTH)
        """Messages for the host to show outside the emulated screen."""
        self.wants_redraw = False
        self.farewell = ""
        """Why the program stopped, if it was not the player's own choice."""
        self._rom = rom
        self.program = Program()
        self._page: Page | None = None
        self._graphics: Graphics | None = None

    @property
    def hardware(self) -> Hardware:
        return HARDWARE[self.settings[MODEL]]

    @property
    def font(self) -> Font:
        return self._rom or free_rom(self.hardware.rom)

    @property
    def monitor(self) -> Monitor:
        if self.settings[MONITOR] is not Monitor.AUTO:
            return self.settings[MONITOR]
        return Monitor.COLOR if self.program.in_color else Monitor.GREEN

    @property
    def can_flash(self) -> bool:
        """Whether the player lets things flash and flicker."""
        return bool(self.settings[FLASHING])

    @property
    def in_graphics(self) -> bool:
        """Whether the running program's pictures are wanted, and can be shown."""
        mode = self.settings[GRAPHICS]
        wanted = self.live if mode is GraphicsMode.AUTO else mode is GraphicsMode.ON
        return wanted and self.shows_dots and self.hardware.double_hi_res and self.program.paints

    @property
    def is_touched(self) -> bool:
        """Whether it is played with a finger."""
        return self.glass.finger is not None

    @property
    def shows_picture(self) -> bool:
        """Whether the screen in view is painted, and is not the text page."""
        self._drawn()
        return self._graphics is not None

    def fit(self, glass: Glass) -> None:
        """Paint the pictures at the size of this glass from now on."""
        if glass != self.glass:
            self.glass, self._page = glass, None

    def boot(self, program: Program) -> None:
        self.program = program
        self._page = None

    def flip(self, switch: Setting[Value], value: Value) -> None:
        """Change a setting from outside the program."""
        self.settings.change(switch, value)
        self._page = None

    def play(self, sound: Sound) -> None:
        if self.settings[SOUND]:
            self.sounds.append(sound)

    def redraw(self) -> None:
        """Ask the host to send the whole screen again, as after line noise."""
        self.wants_redraw = True

    def power_off(self) -> None:
        if self.running:
            self.running = False
            self.program.on_signal(Signal.POWER_OFF)

    def advance(self, now: float) -> None:
        """Move the clock to `now`, and do what is due: the program's tick, and any repeats.

        Hosts call this before each input, and at the time that `wake_at` gives.
        """
        self.now = now
        if self.busy and self.running:
            self.program.tick()
            self._page = None
        if key := self.repeater.take(now, self.hardware):
            self.press(key)
        for nudge in self.joystick.take(now, COLUMNS) + self._d_pad.take(now, COLUMNS):
            self.nudge(nudge)

    @property
    def busy(self) -> bool:
        """Whether the program is waiting for `advance` already."""
        due = self.program.wake_at()
        return due is not None and due <= self.now

    def wake_at(self) -> float | None:
        """Return when `advance` should next be called, or None if only input can change things."""
        flash = None
        if self._flashing():
            period = self.hardware.flash_seconds
            flash = (self.now // period + 1) * period + _MARGIN
        return earliest(
            self.program.wake_at(),
            self.repeater.due_at(self.hardware),
            self.joystick.due_at(),
            self._d_pad.due_at,
            flash,
        )

    def keypad_key(self, digit: str) -> str:
        """Return what a digit of the numeric keypad means to the program just now."""
        return digit if self.program.reads_digits else KEYPAD_KEYS.get(digit, Key.NULL)

    def has_key(self, key: str) -> bool:
        """Say whether this model has the key. If it has not, also post a notice to the player."""
        if key not in self.hardware.missing_keys:
            return True
        cure = f": use {_STAND_INS[Key(key)]}" if key in _STAND_INS else ""
        self.notices.append(f"The Apple {self.hardware.name} has no {Key(key).name} key{cure}")
        return False

    def press(self, key: str) -> None:
        if self.running and self.has_key(key):
            self.is_pad_in_hand = False
            self.program.on_key(key if self.hardware.lower_case else key.upper())
            self._page = None

    def hold(self, key: str) -> None:
        """Press a key that repeats until `repeater.let_go`."""
        self.repeater.let_go()
        if self.running and self.has_key(key):
            self.repeater.hold(key, self.now, self.hardware)
            self.press(key)

    def press_f2(self) -> None:
        """Press F2, which stands for the REPT key on the II+ and goes to the program on the IIe."""
        if Key.F2 in self.hardware.missing_keys:
            self.repeater.set_rept(True)
        else:
            self.press(Key.F2)

    def ignore_held_key(self) -> None:
        """Ignore a key or a stick that is held, until it is pressed afresh."""
        self.let_go()
        self._held_key_guess.ignore_last()

    def press_unless_held(self, key: str) -> None:
        """Press a key, for a host that cannot tell a fresh press from the desktop's own repeat."""
        if self._held_key_guess.admits(key, self.now):
            self.press(key)

    def mouse(self, mouse: Mouse) -> None:
        self._act_on_what_is_drawn(partial(self.program.on_mouse, mouse))

    def point(self, point: Point | None) -> bool:
        """Move the mouse, and say whether that changed the screen."""
        self._drawn()
        changed = self.running and self.program.on_point(point)
        if changed:
            self._page = None
        return changed

    def move_stick(self, x: float, y: float) -> None:
        for nudge in self.joystick.move(x, y, self.now):
            self.nudge(nudge)

    def hold_d_pad(self, across: int, down: int) -> None:
        """Say which way the d-pad is held: -1, 0 or 1 each way, with right and down positive."""
        for nudge in self._d_pad.hold(across, down, self.now):
            self.nudge(nudge)

    def nudge(self, nudge: Nudge) -> None:
        if self.running:
            self.joystick.used = self.is_pad_in_hand = True
            self.program.on_nudge(nudge)
            self._page = None

    def press_pad_button(self, button: PadButton) -> None:
        for nudge in self.joystick.first_step():  # the button must not overtake the push
            self.nudge(nudge)
        if self.running:
            self.joystick.used = self.is_pad_in_hand = True
            self._drawn()  # a screen learns the names of its commands by drawing them
            self.program.on_pad_button(button)
            self._page = None

    def let_go(self) -> None:
        """Stop a held key or stick from repeating."""
        self.repeater.let_go()
        self.joystick.let_go()
        self._d_pad.let_go()

    def wheel(self, lines: int) -> None:
        if self.running:
            self.program.on_wheel(lines)
            self._page = None

    def touch(self, point: Point, press: Press) -> None:
        self._act_on_what_is_drawn(partial(self.program.on_touch, point, press))

    def rest_finger(self, point: Point | None) -> None:
        self._act_on_what_is_drawn(partial(self.program.on_rest, point))

    def drag(self, drag: Drag) -> None:
        self._act_on_what_is_drawn(partial(self.program.on_drag, drag))

    def pinch(self, point: Point, *, spreads: bool) -> None:
        self._act_on_what_is_drawn(partial(self.program.on_pinch, point, spreads=spreads))

    def go_back(self) -> None:
        self._act_on_what_is_drawn(self.program.go_back)

    def act(self, action: Callable[[], object]) -> None:
        """Do something to the program that no key or pointer does, and show what comes of it."""
        self._act_on_what_is_drawn(action)

    def signal(self, signal: Signal) -> None:
        if self.running:
            if signal is Signal.RESET:
                self.play(Sound.BELL)
            self.program.on_signal(signal)
            self._page = None

    def bring(self, brought: Brought) -> None:
        """Give the program a pasted text or some dropped files."""
        if self.running:
            self.program.on_brought(brought)
            self._page = None

    def drop(self, paths: Sequence[str]) -> None:
        if files := tuple(map(Path, paths)):
            self.bring(files if len(files) > 1 else files[0])

    def paste(self) -> None:
        if self.pasted_text:
            self.bring(self.pasted_text())
        else:
            self.notices.append("Paste it now, as you would any text")

    def frame(self) -> Frame:
        """Return the screen with its text drawn, even if it is showing a picture."""
        if not (picture := self.shown()).graphics:
            return picture
        self.program.draw(page := self._blank_page())
        frame = self._frame_of(page)
        self._page = None  # the program has now learnt the text's buttons, and not the picture's
        return frame

    def as_text(self) -> str:
        return "\n".join(self.frame().lines()) + "\n"

    def described(self) -> Description:
        """Describe what is in view, in words for a screen reader."""
        frame = self.shown()
        return self.program.describe(None if frame.graphics else frame.lines())

    def shown(self) -> Frame:
        """Return only what is in view. Unlike `frame`, this draws no text behind a picture."""
        return self._frame_of(self._drawn())

    def dots(self) -> bytes:
        """Render what is in view, as a colour number for each dot."""
        return render(self.shown(), self.font)

    def _act_on_what_is_drawn(self, action: Callable[[], object]) -> None:
        if self.running:
            self._drawn()  # programs learn where their buttons are by drawing them
            self.is_pad_in_hand = False
            action()
            self._page = None

    def _frame_of(self, page: Page) -> Frame:
        colors = bytes(page.colors) if self.monitor is Monitor.COLOR else None
        # With flashing turned off, flashing text stands out as steady inverse.
        inverse = True
        if self._flashing():
            phase = self.now // self.hardware.flash_seconds
            inverse = phase % 2 == 0
        codes = page.codes_in_phase(inverse)
        return Frame(codes, colors, page.charset, inverse, self._graphics, page.focus)

    def _flashing(self) -> bool:
        return self.can_flash and self._drawn().flashes

    def _drawn(self) -> Page:
        """Have the program draw its screen if that is out of date, and return the text page.

        If the program paints a picture instead, that goes in `_graphics` and the page stays blank.
        """
        if self._page is None:
            self._page, self._graphics = self._blank_page(), None
            in_color = self.monitor is Monitor.COLOR
            bitmap = self.in_graphics and Bitmap(self.font, self.glass, in_color=in_color)
            if bitmap and self.program.paint(bitmap):
                self._graphics = bitmap.graphics()
            else:
                self.program.draw(self._page)
        return self._page

    def _blank_page(self) -> Page:
        hardware, font = self.hardware, self.font
        return Page(
            lower_case=hardware.lower_case and font.lower_case,
            mousetext=hardware.alternate_set and font.mousetext,
            as_dots=self.shows_dots,
        )
