"""A command is what the player asks of a screen, whichever key or button asks it."""

from collections.abc import Callable
from functools import cache

from apple2ui.machine.keys import Key, PadButton


class Command:
    """Ties a request to the keys and the pad button that make it. Screens show its first key.

    Each is known by its identity, so declare it once, as a constant.
    """

    def __init__(
        self,
        *keys: str,
        word: str = "",
        button: PadButton | None = None,
        restarts: bool = False,
        needs_cursor: bool = False,
        is_lit: bool = False,
    ) -> None:
        self.word = word
        """What our own screens all call it. An old game keeps its manual's word."""
        self.restarts = restarts
        """Whether it starts another game, and so is never taken for a stray key."""
        self.needs_cursor = needs_cursor
        """Whether it acts on the selection. If so, a finger gets no button: it taps the thing."""
        self.is_lit = is_lit
        """Whether its button shows that something is switched on."""
        self.button = button
        self.keys = keys

    @property
    def key_name(self) -> str:
        return name_of(self.keys[0])


@cache
def name_of(key: str) -> str:
    return Key(key).name if key in tuple(Key) else key


Commands = dict[Command, Callable[[], object]]
"""What a screen will do just now. Where two commands share a key, the first has it."""


class Caption:
    """Builds a line of words, in which a piece that comes with a command can be clicked."""

    def __init__(self, *pieces: str | tuple[str, Command]) -> None:
        self.text = ""
        self.buttons: dict[Command, range] = {}
        """The characters that give each command."""
        for piece in pieces:
            start = len(self.text)
            self.text += piece if isinstance(piece, str) else piece[0]
            if not isinstance(piece, str):
                self.buttons[piece[1]] = range(start, len(self.text))


# A and Z stand in for the arrows that the II+ lacks.
UP = Command("A", Key.UP)
DOWN = Command("Z", Key.DOWN)
LEFT = Command(Key.LEFT)
RIGHT = Command(Key.RIGHT)
CONFIRM = Command(Key.RETURN, word="Choose", button=PadButton.FIRST, needs_cursor=True)
DONE = Command(Key.RETURN, word="Done", button=PadButton.FIRST)
BACK = Command(Key.ESC, word="Back", button=PadButton.SECOND)
QUIT = Command("Q", word="Quit")
NEXT_PAGE = Command(Key.SPACE, word="Next page")
NEXT_TAB = Command(Key.SPACE, word="Next page", needs_cursor=True)
# The host takes these keys itself, so only a click gives their commands.
DISK = Command("F3", word="Disk")
LAST_GAME = Command("F4", word="Last game")
MENU = Command(word="Menu")
PAGE_UP = Command(Key.PAGEUP)
PAGE_DOWN = Command(Key.PAGEDOWN)
EARLIER = Command("<", ",", Key.PAGEUP, word="Earlier")
LATER = Command(">", ".", Key.PAGEDOWN, word="Later")
REDRAW = Command("R")
FIRE = Command(button=PadButton.FIRST)
"""The pad's first button, for an action that the keyboard reaches by other commands."""
ANY_KEY = Command()
"""Whatever no other command of the screen takes."""

STEPS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}
"""How far each direction goes, across and down."""
