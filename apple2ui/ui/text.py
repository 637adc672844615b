"""Small pieces of layout."""

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import PLAIN, Color, ink
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Key
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.text import to_ascii

QUIET = ink(Color.GREY)
BRIGHT = ink(Color.YELLOW)


def draw_bar(page: Page, row: int, text: str, color: int = PLAIN) -> None:
    page.write(0, row, text.center(COLUMNS), Style.INVERSE, color)


def draw_lines(page: Page, top: int, text: str, color: int = PLAIN) -> None:
    """A block of lines, centred as a whole."""
    lines = text.strip("\n").split("\n")
    left = (COLUMNS - max(map(len, lines))) // 2
    for row, line in enumerate(lines, top):
        page.write(left, row, line, color=color)


def fitted(name: str, width: int) -> str:
    """Somebody's words in capitals that any model can show, cut to a width."""
    text = to_ascii(name[: 4 * width]).upper().strip() or "?"
    return text if len(text) <= width else text[: width - 2] + ".."


def up_and_down(machine: Machine) -> str:
    """The keys that move up and down on this model."""
    return "A/Z" if Key.UP in machine.hardware.missing_keys else "UP/DOWN OR A/Z"
