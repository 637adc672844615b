"""The keys along the foot of a picture."""

from collections.abc import Mapping

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.page import COLUMNS, ROWS
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.video import DOTS_A_BYTE, HEIGHT
from apple2ui.ui.commands import Command
from apple2ui.ui.screen import Screen


def paint_keys(bitmap: Bitmap, screen: Screen, keys: Mapping[Command, str]) -> None:
    """Paint the keys that work just now, at 80 characters to the line, so two to a cell."""
    offered = screen.commands()
    texts = {c: f"{c.key_name}={words}" for c, words in keys.items() if c in offered}
    gap = min(4, max((2 * COLUMNS - sum(map(len, texts.values()))) // len(texts), 1))
    start = (
        bitmap.centre(HEIGHT - CELL_HEIGHT, (" " * gap).join(texts.values()), narrow=True)
        // DOTS_A_BYTE
    )
    for command, text in texts.items():
        screen.add_button(start // 2, ROWS - 1, (len(text) + 2) // 2, command)
        start += len(text) + gap
