"""Words that name only what the player has in hand: keys and a mouse, or a finger."""

import re

from apple2ui.machine.computer import Machine

_MARKED_PARAGRAPH = re.compile(r"^\[(keys|finger)\][ \n]((?:.+\n?)+)", re.MULTILINE)


def either(machine: Machine, *, keys: str, finger: str) -> str:
    return finger if machine.is_touched else keys


def guide_for(machine: Machine, guide: str) -> str:
    """A guide in which a paragraph that begins `[keys]` or `[finger]` is kept only for that."""
    wanted = either(machine, keys="keys", finger="finger")
    return _MARKED_PARAGRAPH.sub(lambda found: found[2] if found[1] == wanted else "", guide)
