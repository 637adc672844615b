"""Gives the page a screen's words, and chooses which of them a screen reader says aloud."""

import json
import re
from collections import Counter
from collections.abc import Sequence

from apple2ui.machine.computer import Machine
from apple2ui.machine.speech import Description, SpokenButton
from apple2ui.text import counted

_CLOCK = re.compile(r"time:? +[-\d:.]+|\d+:\d\d", re.IGNORECASE)


class Announcer:
    """Reads out a new screen whole, and after that only its changes, ignoring the clock."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._last = Description()

    def as_json(self) -> str:
        """Return the screen in the form of `Words` in `site/reader.js`, and note it as heard."""
        before, now = self._last, self._machine.described()
        self._last = now
        return json.dumps(
            {
                "lines": now.lines,
                "field": now.field,
                "buttons": list(_by_name(now.buttons)),
                "news": " ".join(map(_as_a_sentence, filter(None, _news(before, now)))),
            }
        )

    def press(self, name: str) -> None:
        """Press a button, if the screen still has it."""
        if button := _by_name(self._machine.described().buttons).get(name):
            self._machine.act(button.press)


def _by_name(buttons: Sequence[SpokenButton]) -> dict[str, SpokenButton]:
    """Give each button a name of its own, by numbering any that repeats another's."""
    named, seen = {}, Counter[str]()
    for button in buttons:
        seen[button.name] += 1
        count = seen[button.name]
        named[button.name if count == 1 else f"{button.name} ({count})"] = button
    return named


def _news(before: Description, now: Description) -> list[str]:
    if now.subject != before.subject:
        return [*now.lines, now.focus]
    heard = {_CLOCK.sub("", line) for line in before.lines}
    opened = now.squares_open - before.squares_open
    return [
        f"Opened {counted(opened, 'square')}" if opened > 0 else "",
        now.focus if now.focus != before.focus else "",
        *(
            line
            for line in now.lines
            if _CLOCK.sub("", line) not in heard and line not in now.focus
        ),
    ]


def _as_a_sentence(words: str) -> str:
    return words if words.endswith((".", "!", "?")) else f"{words}."
