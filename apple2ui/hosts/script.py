"""Plays a script of keys on a simulated clock, with no window."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from apple2ui.errors import InputError
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import SHORTCUTS, Button, Cell, Key, Mouse, PadButton, Point, Signal
from apple2ui.machine.page import COLUMNS, ROWS

MOST_PRESSES = 1_000_000

_KEYS = {key.name: key for key in Key if key is not Key.NULL}
_SIGNALS = {"RESET": Signal.RESET, **SHORTCUTS}
_BUTTONS = {"CLICK": Button.LEFT, "RCLICK": Button.RIGHT, "MCLICK": Button.MIDDLE}
_WORDS_WITH_VALUES = ("TYPE", "WAIT", *_BUTTONS, "PRESS", "RELEASE", "POINT", "STICK", "BUTTON")
_WORDS = ", ".join([*_KEYS, *_SIGNALS, *(f"{word}:..." for word in _WORDS_WITH_VALUES)])

_LETTERS = {button.name[0]: button for button in Button}
_TILT = r"[-+]?(?:1(?:\.0*)?|0(?:\.[0-9]*)?|\.[0-9]+)"

_Event = Callable[[Machine], object]
_PAD: dict[str, _Event] = {
    "0": partial(Machine.press_pad_button, button=PadButton.FIRST),
    "1": partial(Machine.press_pad_button, button=PadButton.SECOND),
    "START": partial(Machine.press_pad_button, button=PadButton.START),
    "BACK": partial(Machine.signal, signal=Signal.DISK),
}


class ScriptStep(NamedTuple):
    """Holds what one word of a script does to the machine, and how many times."""

    events: list[_Event]
    times: int


def parse(script: str) -> list[ScriptStep]:
    """Turn a script into steps, so that all of it is checked before any of it runs."""
    steps, presses = [], 0
    for number, word in enumerate(script.split(), 1):
        repeated = re.fullmatch(r"(.+)\*([0-9]{1,18})", word)
        try:
            step = (
                ScriptStep(_events(repeated[1]), int(repeated[2]))
                if repeated
                else ScriptStep(_events(word), 1)
            )
        except ValueError as error:
            raise InputError(f"script word {number}, {word[:40]!r}: {error}") from None
        presses += len(step.events) * step.times
        if presses > MOST_PRESSES:
            raise InputError(f"the script is too long; the limit is {MOST_PRESSES:,} presses")
        steps.append(step)
    return steps


def run(
    machine: Machine,
    steps: list[ScriptStep],
    report: Callable[[float], object] = lambda share: None,
) -> None:
    """Play the steps, reporting the share that is done. It stops early if the program quits."""
    total, done = sum(step.times for step in steps), 0
    _settle(machine)
    for events, times in steps:
        for _ in range(times):
            report(done / total)
            done += 1
            for event in events:
                if not machine.running:
                    return
                event(machine)
                _settle(machine)


def _settle(machine: Machine) -> None:
    """Let slow work finish, so that no key of a script comes too soon."""
    while machine.busy and machine.running:
        machine.advance(machine.now)


def _events(word: str) -> list[_Event]:
    """Return what one word does to the machine, or raise ValueError to say what is wrong."""
    name, colon, argument = word.partition(":")
    name = name.upper()
    if len(word) == 1 and word.isprintable():
        return [partial(Machine.press, key=word)]
    if name in _KEYS and not colon:
        return [partial(Machine.press, key=_KEYS[name])]
    if name in _SIGNALS and not colon:
        return [partial(Machine.signal, signal=_SIGNALS[name])]
    if name == "TYPE":
        if not argument or not argument.isprintable():
            raise ValueError("TYPE takes the characters to type, as in TYPE:B8")
        return [partial(Machine.press, key=char) for char in argument]
    if name == "WAIT":
        if not re.fullmatch(r"[0-9]{1,7}(\.[0-9]*)?|\.[0-9]+", argument):
            raise ValueError("WAIT takes seconds, fewer than ten million, as in WAIT:2.5")
        return [lambda machine: machine.advance(machine.now + float(argument))]
    if name in _BUTTONS:
        click = (Mouse(_BUTTONS[name], pressed, _point(argument)) for pressed in (True, False))
        return [partial(Machine.mouse, mouse=mouse) for mouse in click]
    if name in ("PRESS", "RELEASE"):
        letter, _, cell = argument.upper().partition(",")
        if letter not in _LETTERS:
            raise ValueError(f"{name} takes L, M or R and then a cell, as in {name}:L,12,3")
        return [
            partial(Machine.mouse, mouse=Mouse(_LETTERS[letter], name == "PRESS", _point(cell)))
        ]
    if name == "POINT":
        return [partial(Machine.point, point=_point(argument))]
    if name == "STICK":
        found = re.fullmatch(f"({_TILT}),({_TILT})", argument)
        if not found:
            raise ValueError("STICK takes x and y, each from -1 to 1, as in STICK:0.5,-1")
        return [partial(Machine.move_stick, x=float(found[1]), y=float(found[2]))]
    if name == "BUTTON":
        if argument.upper() not in _PAD:
            raise ValueError("BUTTON takes 0, 1, START or BACK, as in BUTTON:0")
        return [_PAD[argument.upper()]]
    raise ValueError(f"unknown word; use a character or {_WORDS}")


def _point(text: str) -> Point:
    found = re.fullmatch(r"([0-9]{1,2}),([0-9]{1,2})", text)
    if not found or int(found[1]) >= COLUMNS or int(found[2]) >= ROWS:
        raise ValueError(f"a click takes a column (0-{COLUMNS - 1}) and a row (0-{ROWS - 1})")
    return Point.of(Cell(int(found[1]), int(found[2])))
