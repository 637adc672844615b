"""These functions add the kinds of option that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from apple2ui.machine.switches import SWITCHES
from apple2ui.settings import Setting

_TOO_MANY_DIGITS = 30  # more than any option needs; `int` raises an error for a very long number


def whole_number(allowed: range) -> Callable[[str], int]:
    """Return a converter for argparse that accepts only the whole numbers in a range."""

    def convert(text: str) -> int:
        if (
            text.isascii()
            and text.isdigit()
            and len(text) < _TOO_MANY_DIGITS
            and int(text) in allowed
        ):
            return int(text)
        raise ArgumentTypeError(
            f"{text!r} is not a whole number from {allowed[0]} to {allowed[-1]}"
        )

    return convert


def add_number(
    parser: ArgumentParser, flag: str, allowed: range, about: str, dest: str | None = None
) -> None:
    about = f"{about}, {allowed[0]} to {allowed[-1]}"
    parser.add_argument(flag, type=whole_number(allowed), dest=dest, metavar="N", help=about)


def add_choice(
    parser: ArgumentParser, flag: str, values: Iterable[object], about: str, dest: str | None = None
) -> None:
    parser.add_argument(flag, type=str.lower, choices=list(map(str, values)), dest=dest, help=about)


def add_settings(parser: ArgumentParser, settings: Iterable[Setting[Any]]) -> None:
    """Add each setting's flags, unless an earlier setting has taken them."""
    added = parser.get_default("settings") or []
    for setting in settings:
        taken = {flag.name for earlier in added for flag in earlier.flags}
        if any(flag.name in taken for flag in setting.flags):
            continue
        added.append(setting)
        for name, about, value in setting.flags:
            if value is not None:
                parser.add_argument(
                    name, dest=setting.name, action="store_const", const=value, help=about
                )
            elif isinstance(setting.values, range):
                add_number(parser, name, setting.values, about, setting.name)
            elif not setting.values:
                parser.add_argument(name, dest=setting.name, metavar="TEXT", help=about)
            else:
                about += f" (default: {setting.default})"
                add_choice(parser, name, setting.values, about, setting.name)
    parser.set_defaults(settings=added)


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=whole_number(range(2**64)), metavar="N", help="repeat a field"
    )


def add_records(parser: ArgumentParser, player: str) -> None:
    """Add --player and --data-dir. `player` is the help text for --player."""
    parser.add_argument("--player", type=player_name, metavar="NAME", help=player)
    add_data_dir(parser)


def add_data_dir(parser: ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="the folder for the records")


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that exists")


def add_machine(parser: ArgumentParser) -> None:
    """Add the options of any command that runs the emulated machine."""
    parser.add_argument("--terminal", action="store_true", help="play in this terminal")
    parser.add_argument("--keys", metavar="SCRIPT", help="play a script and print the screen")
    parser.add_argument("--png", type=Path, metavar="FILE", help="with --keys, save the screen")
    add_force(parser)
    add_number(parser, "--scale", range(1, 17), "enlarge a saved picture")
    parser.add_argument("--rom", type=Path, metavar="FILE", help="your own character ROM")
    add_settings(parser, SWITCHES)


def player_name(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("the name is blank")
    return text.strip()
