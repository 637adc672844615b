"""This module lets the player choose their own keys for Minefield II, without any clash."""

from collections.abc import Sequence

from apple2ui.machine.keys import Key
from apple2ui.play.screens.controls import COPY, MARK, NEW, ODDS, REVEAL, SHADE, UNDO
from apple2ui.settings import Setting, Settings
from apple2ui.ui.commands import DOWN, LEFT, RIGHT, STEPS, UP, Command, name_of

_KEYS = (*map(chr, range(ord("!"), ord("a"))), Key.SPACE, Key.RETURN, Key.TAB, Key.F2)


def _binding(command: Command, label: str) -> Setting[str]:
    default = command.keys[0]
    return Setting(f"key.{label.lower()}", default, (default, *_KEYS), label=label)


BINDINGS = {
    command: _binding(command, label)
    for command, label in (
        (UP, "Up"), (DOWN, "Down"), (LEFT, "Left"), (RIGHT, "Right"),
        (REVEAL, "Open"), (MARK, "Flag"), (NEW, "New"),
    )
}  # fmt: skip
# A player who moves with WASD or HJKL takes these keys, so Hint, Why and Learn each have a spare.
_STAND_INS = {"H": "?", "W": "Y", "L": "1"}
_RESERVED = {
    **{command.keys[0]: command.word for command in (ODDS, SHADE, UNDO, COPY)},
    "B": "the old game",
    "?": "Hint, when H is taken",
    "Y": "Why, when W is taken",
    "1": "Learn, when L is taken",
}


def keys_of(settings: Settings, command: Command) -> Sequence[str]:
    """Return the keys that give a command, once the player's own choices are applied.

    The arrows always move the cursor. F2 starts a new game, unless the player has chosen it for a
    command.
    """
    taken = {settings[setting] for setting in BINDINGS.values()}
    if command is NEW and Key.F2 not in taken:
        return (settings[BINDINGS[NEW]], Key.F2)
    if command in BINDINGS:
        return (settings[BINDINGS[command]], *(command.keys[-1:] if command in STEPS else ()))
    return [_STAND_INS.get(key, key) if key in taken else key for key in command.keys]


def clash(settings: Settings, setting: Setting[str], key: str) -> str:
    """Say why a key cannot be chosen for one of the `BINDINGS`, or return "" if it can."""
    if key not in setting.values:
        return "Choose a letter, a sign or SPACE"
    others = {settings[other]: other.label for other in BINDINGS.values() if other is not setting}
    use = (_RESERVED | others).get(key)
    return f"{name_of(key)} is for {use}" if use else ""
