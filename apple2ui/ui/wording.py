"""Chooses words to suit what the player is using: keys and a mouse, or a finger."""

import re

from apple2ui.machine.computer import Machine

_MARKED_PARAGRAPH = re.compile(r"^\[(keys|finger)\][ \n]((?:.+\n?)+)", re.MULTILINE)


def either(machine: Machine, *, keys: str, finger: str) -> str:
    return finger if machine.is_touched else keys


def guide_for(machine: Machine, guide: str) -> str:
    """Keep a guide's paragraphs marked `[keys]` or those marked `[finger]`, whichever apply.

    Unmarked paragraphs are always kept, and the marks are removed.
    """
    wanted = either(machine, keys="keys", finger="finger")
    return _MARKED_PARAGRAPH.sub(lambda found: found[2] if found[1] == wanted else "", guide)
