"""Turns pyglet's key events into the Apple's keys and the host's own commands."""

import sys
import unicodedata
from collections.abc import Callable
from enum import Enum, auto

from pyglet.window import key as pc

from apple2ui.hosts.layouts import key_meant
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import SHORTCUTS, Key


class HostKey(Enum):
    """Names the commands that the window carries out itself."""

    RESET = auto()
    QUIT = auto()
    FULLSCREEN = auto()
    MONITOR = auto()
    EFFECTS = auto()
    SCREENSHOT = auto()
    COPY = auto()
    PASTE = auto()


_CONTROL = "Cmd" if sys.platform == "darwin" else "Ctrl"
_TWINS = {"F1": "1", "F3": "3", "F4": "4", "F11": "F"}
"""With Cmd or Ctrl, these stand in for function keys that a Mac or a laptop keeps for itself."""
RENAMED_KEYS = {key: f"Cmd+{twin}" for key, twin in _TWINS.items() if sys.platform == "darwin"}
GREETING = {"F11 Fullscreen": HostKey.FULLSCREEN, f"{_CONTROL}+Q Quit": HostKey.QUIT}
HOST_KEYS = [
    (f"{_CONTROL}+1, 3, 4", "The same as F1, F3, F4"),
    ("F2", "New game; on the II+, REPT"),
    ("F8", "Save a screenshot"),
    ("F9", "Next monitor"),
    ("Shift+F9", "Next effect"),
    (f"F11, {_CONTROL}+F", "Fullscreen or window"),
    ("F12, Ctrl+R", "RESET"),
    (f"{_CONTROL}+C", "Copy the screen as text"),
    (f"{_CONTROL}+V", "Open a pasted code"),
    (f"{_CONTROL}+Q", "Quit; the game is kept"),
]

_REPT = pc.F2
_FUNCTION_SYMBOLS = range(0xFE00, 0x10000)
_WINDOWS_PRINT_SCREEN = pc.user_key(0x2C)  # unnamed by pyglet, and reported only on release
_SHORTCUTS = {getattr(pc, name): signal for name, signal in SHORTCUTS.items()}
_FUNCTION_KEY_OF = {ord(twin.lower()): getattr(pc, key) for key, twin in _TWINS.items()}
_COMMANDS = {
    pc.F8: HostKey.SCREENSHOT,
    pc.PRINT: HostKey.SCREENSHOT,
    pc.F9: HostKey.MONITOR,
    pc.F12: HostKey.RESET,
}
_CONTROL_COMMANDS = {
    pc.Q: HostKey.QUIT,
    pc.C: HostKey.COPY,
    pc.V: HostKey.PASTE,
    # Ctrl+Break arrives as any of the last three, by platform.
    **dict.fromkeys((pc.R, pc.F12, pc.BREAK, pc.PAUSE, pc.CANCEL), HostKey.RESET),
}
_CONTROL_KEYS = {pc.H: Key.LEFT, pc.U: Key.RIGHT, pc.K: Key.UP, pc.J: Key.DOWN, pc.M: Key.RETURN}
_KEYS = {
    pc.LEFT: Key.LEFT,
    pc.RIGHT: Key.RIGHT,
    pc.UP: Key.UP,
    pc.DOWN: Key.DOWN,
    pc.RETURN: Key.RETURN,
    pc.NUM_ENTER: Key.RETURN,
    pc.ESCAPE: Key.ESC,
    pc.SPACE: Key.SPACE,
    pc.TAB: Key.TAB,
    pc.BACKSPACE: Key.DELETE,
    pc.DELETE: Key.DELETE,
}
_NUMLOCK_OFF = (
    "INSERT",
    "END",
    "DOWN",
    "PAGE_DOWN",
    "LEFT",
    "BEGIN",
    "RIGHT",
    "HOME",
    "UP",
    "PAGE_UP",
)
_KEYPAD: dict[int, str] = {
    **{getattr(pc, f"NUM_{digit}"): str(digit) for digit in range(10)},
    **{getattr(pc, f"NUM_{name}"): str(digit) for digit, name in enumerate(_NUMLOCK_OFF)},
    # Windows reports the keypad with NumLock off as the ordinary editing keys.
    pc.HOME: "7",
    pc.PAGEUP: "9",
    pc.END: "1",
    pc.PAGEDOWN: "3",
}
# On a non-Latin layout X11 gives only the key's position. Other systems give the Latin letter.
_LETTERS_BY_POSITION = {
    pc.user_key(code): ord(letter)
    for first, row in ((24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for code, letter in enumerate(row, first)
    if sys.platform not in ("win32", "darwin")
}


class Keymap:
    """Turns key events into presses. The desktop's repeat is ignored: the machine has its own."""

    def __init__(self, machine: Machine, obey: Callable[[HostKey], None]) -> None:
        self._machine = machine
        self._obey = obey
        self._down: set[int] = set()
        self._repeating: int | None = None
        self._text_comes_first = sys.platform == "darwin"
        self._shifted = False
        self._early_text = ""
        self._awaiting_text: int | None = None
        self._awaiting_letter: int | None = None
        self._toggles_fullscreen: int | None = None

    def press(self, symbol: int, modifiers: int) -> None:
        """Act on a key that has gone down, or wait for `text` to say what it types."""
        if symbol in self._down:
            return
        if not modifiers & pc.MOD_COMMAND:  # macOS may never report the release
            self._down.add(symbol)
        after_dead_key = self._awaiting_text is not None and _is_character(self._awaiting_text)
        early_text, self._early_text = self._early_text, ""
        self._awaiting_text = self._awaiting_letter = None
        # A dead key and then the space bar type the accent itself, such as an apostrophe.
        may_type = bool(early_text) or not self._text_comes_first
        is_accent = symbol == pc.SPACE and after_dead_key and may_type
        alt, self._shifted = modifiers & pc.MOD_ALT, bool(modifiers & pc.MOD_SHIFT)
        ctrl_or_cmd = modifiers & (pc.MOD_CTRL | pc.MOD_COMMAND)
        # Windows reports AltGr, which is for typing, as Ctrl and Alt together.
        if ctrl_or_cmd and not alt:
            letter = _LETTERS_BY_POSITION.get(symbol, symbol)
            if twin := _FUNCTION_KEY_OF.get(letter):
                self._press_twin(twin, symbol, modifiers)
            elif letter in _CONTROL_COMMANDS:
                self._obey(_CONTROL_COMMANDS[letter])
            elif letter in _CONTROL_KEYS and not modifiers & pc.MOD_COMMAND:
                self._hold(symbol, _CONTROL_KEYS[letter])
        elif symbol == pc.F11 or (alt and _KEYS.get(symbol) is Key.RETURN):
            # Toggling replaces the window, which would lose a release still to come.
            self._toggles_fullscreen = symbol
        elif symbol == pc.F9 and self._shifted:
            self._obey(HostKey.EFFECTS)
        elif symbol in _SHORTCUTS and not alt:
            self._machine.signal(_SHORTCUTS[symbol])
        elif symbol in _COMMANDS:
            self._obey(_COMMANDS[symbol])
        elif symbol == _REPT:
            self._machine.press_f2()
        elif symbol in _KEYS and not alt and not is_accent:
            self._hold(symbol, _KEYS[symbol])
        elif symbol in _KEYPAD:
            self._hold(symbol, self._machine.keypad_key(_KEYPAD[symbol]))
        elif early_text and _is_character(symbol):
            self._type(symbol, early_text)
        else:
            self._awaiting_text = symbol

    def text(self, text: str) -> None:
        """Take what a key types, which macOS says before the press and other systems after."""
        if self._text_comes_first:
            self._early_text = text
        elif self._awaiting_text is not None:
            symbol, self._awaiting_text = self._awaiting_text, None
            self._type(symbol, text)
            # When an accent does not fit the letter, Windows sends one and then the other.
            self._awaiting_letter = None if text.isalpha() else symbol
        elif self._awaiting_letter is not None and _is_letter_of(self._awaiting_letter, text):
            self._type(self._awaiting_letter, text)
            self._awaiting_letter = None

    def release(self, symbol: int) -> None:
        if symbol not in self._down:
            # A modifier changed while the key was down, so there is no telling which key it is.
            self.release_all()
        self._down.discard(symbol)
        self._early_text = ""
        if _changes_with_shift(symbol):
            # The same key may have gone down as another symbol.
            self._down = {down for down in self._down if not _changes_with_shift(down)}
        if sys.platform == "win32" and symbol == _WINDOWS_PRINT_SCREEN:
            self._obey(HostKey.SCREENSHOT)
        if symbol == self._repeating:
            self._machine.repeater.let_go()
        if symbol == _REPT:
            self._machine.repeater.set_rept(False)
        if symbol == self._toggles_fullscreen:
            self._toggles_fullscreen = None
            self._obey(HostKey.FULLSCREEN)

    def release_all(self) -> None:
        self._down.clear()
        self._machine.repeater.let_go()
        self._machine.repeater.set_rept(False)

    def _press_twin(self, function_key: int, symbol: int, modifiers: int) -> None:
        """Act on a Ctrl or Cmd combination that stands in for a function key."""
        if function_key in _SHORTCUTS:
            self._machine.signal(_SHORTCUTS[function_key])
        elif modifiers & pc.MOD_COMMAND:  # no release may come
            self._obey(HostKey.FULLSCREEN)
        else:
            self._toggles_fullscreen = symbol

    def _hold(self, symbol: int, key: str) -> None:
        self._repeating = symbol
        self._machine.hold(key)

    def _type(self, symbol: int, text: str) -> None:
        text = unicodedata.normalize("NFC", text)
        if _is_letter_of(symbol, text[1:]):  # macOS sends the two together
            self._type(symbol, text[0])
            self._type(symbol, text[1])
        elif len(text) == 1 and text.isprintable():
            place = _LETTERS_BY_POSITION.get(symbol, symbol)
            american = chr(place) if pc.A <= place <= pc.Z or pc._0 <= place <= pc._9 else ""
            self._hold(symbol, key_meant(self._machine, text, american, shifted=self._shifted))


def _is_letter_of(symbol: int, text: str) -> bool:
    return pc.A <= symbol <= pc.Z and text.lower() == chr(symbol)


def _is_character(symbol: int) -> bool:
    return symbol not in _FUNCTION_SYMBOLS


def _changes_with_shift(symbol: int) -> bool:
    return _is_character(symbol) and symbol != pc.SPACE and not pc.A <= symbol <= pc.Z
