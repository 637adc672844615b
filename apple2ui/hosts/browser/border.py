"""All that the page shows besides the picture: a notice, and buttons for a mouse or for thumbs."""

import json
from collections.abc import Callable, Sequence
from functools import partial

from apple2ui.hosts.browser.thumbs import Area
from apple2ui.hosts.notices import GAP, Notices
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import SHORTCUTS, SHORTCUTS_LINE, Key, Signal
from apple2ui.machine.touch import ThumbKey

_SHORTCUTS = SHORTCUTS_LINE.split(GAP)


class Border:
    """A mouse gets a line of words and the keys that a browser keeps. A finger has the menu."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.notices = Notices(machine, {})
        self.warning = ""
        """It stays, whenever there is no passing notice."""
        self._buttons: dict[str, Callable[[], None]] = {
            **{
                label: partial(machine.signal, signal)
                for label, signal in zip(_SHORTCUTS, SHORTCUTS.values(), strict=True)
            },
            Key.ESC.name: partial(machine.press, Key.ESC),
            Signal.RESET.name: partial(machine.signal, Signal.RESET),
        }

    def as_json(self, keys: Sequence[tuple[ThumbKey, Area]]) -> str:
        """As the `Border` of `site/border.js`."""
        machine, is_touched = self._machine, self._machine.is_touched
        # A program's own words for the border are about keys.
        lines = (self.notices.passing(), self.warning, "" if is_touched else self.notices.current())
        return json.dumps(
            {
                "notice": next(filter(None, map(_without_shortcuts, lines)), ""),
                "hasWarning": bool(self.warning),
                "isTouched": is_touched,
                "isTyping": is_touched and machine.program.takes_typing,
                "stepsBack": machine.program.steps_back if is_touched else 0,
                "buttons": list(self._buttons),
                "keys": [{"word": key.word, "name": key.key_name, "at": at} for key, at in keys],
            }
        )

    def press(self, label: str) -> None:
        self._buttons[label]()


def _without_shortcuts(line: str) -> str:
    """They have buttons here."""
    return ". ".join(entry for entry in line.split(GAP) if entry not in _SHORTCUTS)
