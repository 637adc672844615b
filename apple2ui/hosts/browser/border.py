"""Manages the "border": the notice and the buttons that the page shows besides the picture."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from apple2ui.hosts.browser.keyboard import RESET_KEY
from apple2ui.hosts.browser.page import WebPage
from apple2ui.hosts.browser.thumbs import Area
from apple2ui.hosts.notices import GAP, Notices
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import SHORTCUTS, SHORTCUTS_LINE, Key, Signal
from apple2ui.machine.touch import ThumbKey

_SHORTCUTS = SHORTCUTS_LINE.split(GAP)
_NOT_KEPT = "This browser is not keeping your records. Save a copy of them before you leave"
_UNDERSTOOD = "OK"


class Reminder(NamedTuple):
    """Holds words that stay over the picture until they are answered."""

    words: str
    note_as_told: Callable[[], None]
    answers: Mapping[str, Callable[[], object]] = {}
    """Its buttons, besides the one that only puts it away."""


class Border:
    """Gives a mouse a line of words, and buttons for the keys that a browser may keep to itself.

    A finger uses the menu instead.
    """

    def __init__(self, machine: Machine, page: WebPage) -> None:
        self._machine, self._page = machine, page
        self.notices = Notices(machine, {})
        self.advice: Reminder | None = None
        self._buttons: dict[str, Callable[[], None]] = {
            **{
                label: partial(machine.signal, signal)
                for label, signal in zip(_SHORTCUTS, SHORTCUTS.values(), strict=True)
            },
            Key.ESC.name: partial(machine.press, Key.ESC),
            f"{RESET_KEY} RESET": partial(machine.signal, Signal.RESET),
        }

    def as_json(self, keys: Sequence[tuple[ThumbKey, Area]]) -> str:
        """Return what the border should show, in the form of `Border` in `site/border.js`."""
        machine, is_touched = self._machine, self._machine.is_touched
        warning = "" if self._page.keeps_records else _NOT_KEPT
        advice = self.advice
        # A program's own words for the border are about keys.
        lines = (self.notices.passing(), warning, "" if is_touched else self.notices.current())
        return json.dumps(
            {
                "notice": next(filter(None, map(_without_shortcuts, lines)), ""),
                "hasWarning": bool(warning),
                "advice": advice.words if advice else "",
                "answers": [*advice.answers, _UNDERSTOOD] if advice else [],
                "isTouched": is_touched,
                "isTyping": is_touched and machine.program.takes_typing,
                "stepsBack": machine.program.steps_back if is_touched else 0,
                "buttons": list(self._buttons),
                "keys": [{"word": key.word, "name": key.key_name, "at": at} for key, at in keys],
            }
        )

    def press(self, label: str) -> None:
        self._buttons[label]()

    def answer_advice(self, label: str) -> None:
        """Put the advice away for good, and act on the answer if it is one of its own."""
        advice, self.advice = self.advice, None
        if advice:
            advice.note_as_told()
            if label in advice.answers:
                advice.answers[label]()


def _without_shortcuts(line: str) -> str:
    """Take the shortcut keys out of a notice, since the page has buttons for them."""
    return ". ".join(entry for entry in line.split(GAP) if entry not in _SHORTCUTS)
