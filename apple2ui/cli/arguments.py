"""The command line's grammar."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from apple2ui import __version__
from apple2ui.engine.formats.notation import LARGEST_SIDE
from apple2ui.engine.layout import LEVELS, FirstMove
from apple2ui.errors import InputError
from apple2ui.machine.models import Model
from apple2ui.machine.switches import Dots, Effects, Monitor, Toggle
from apple2ui.programs import sizes
from apple2ui.programs.catalog import PROGRAMS, REPLAY_SPEEDS

UNLIMITED_PLAYS = 32_000

_COMMANDS = {
    **PROGRAMS,
    "disk": "Choose a program from the selector",
    "door": "Run the crossing game as a BBS door",
    "stats": "Show the records",
    "replay": "Watch a finished game again",
    "generate": "Print random or no-guess fields",
    "analyze": "Measure a board, or give the odds in a position",
}
# The options that take no value: what each sets, to what, and its help.
_SWITCHES = {
    "--windowed": ("fullscreen", Toggle.OFF, "play in a resizable window"),
    "--fullscreen": ("fullscreen", Toggle.ON, "fill the screen (the default)"),
    "--terminal": ("terminal", True, "play in this terminal"),
    "--mute": ("sound", Toggle.OFF, "turn the speaker off"),
    "--no-guess": ("no_guess", Toggle.ON, "only fields that deduction alone can finish"),
    "--coach": ("coach", Toggle.ON, "hints, odds and undo"),
    "--score-retraced": ("score_retraced", Toggle.ON, "in crossing, pay for retraced steps too"),
    "--no-status": ("no_status", True, "hide the status bar"),
    "--local": ("local", True, "try the door in this terminal, with no drop file"),
    "--json": ("json", True, "print JSON"),
    "--list": ("list", True, "list the finished games"),
}


class _Parser(ArgumentParser):
    """A parser whose complaints are ordinary errors."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(arguments: Sequence[str]) -> Namespace:
    """Options that were not given are None. `module` names the file that runs the command."""
    command, rest = _split_command(list(arguments))
    name = command or "classic"
    listing = "\n".join(f"  {word:10}{about}" for word, about in _COMMANDS.items())
    parser = _Parser(
        prog=f"minefield {command}" if command else "minefield",
        usage=None if command else "%(prog)s [COMMAND] [OPTIONS]",
        description=f"{_COMMANDS[name]}."
        if command
        else f"Vintage mine games on an emulated Apple II.\n\ncommands:\n{listing}\n\n"
        "With no command it plays classic. Each command has its own --help.",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"minefield {__version__}")
    parser.set_defaults(command=name, module=name if name in _TOOLS else "play")
    if name in _TOOLS:
        _TOOLS[name](parser)
    else:
        _play(parser, name)
    options, strays = parser.parse_known_intermixed_args(rest)
    if strays and not command and not strays[0].startswith("-"):
        parser.error(f"{strays[0]!r} is not a command; they are {', '.join(_COMMANDS)}")
    if strays:
        parser.error(f"unrecognized arguments: {' '.join(strays)}")
    return options


def _split_command(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The command may follow options, as in `--windowed disk`, but not `--player disk`."""
    for index, word in enumerate(arguments):
        before = arguments[index - 1] if index else ""
        is_a_value = before.startswith("--") and "=" not in before and before not in _SWITCHES
        if word in _COMMANDS and not is_a_value:
            return word, arguments[:index] + arguments[index + 1 :]
    return None, arguments


def whole_number(allowed: range) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 30 and int(text) in allowed:
            return int(text)
        raise ArgumentTypeError(
            f"{text!r} is not a whole number from {allowed[0]} to {allowed[-1]}"
        )

    return convert


def _name(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("the name is blank")
    return text.strip()


def _choice(parser: ArgumentParser, flag: str, values: Iterable[str], about: str) -> None:
    parser.add_argument(flag, type=str.lower, choices=list(map(str, values)), help=about)


def _number(parser: ArgumentParser, flag: str, allowed: range, about: str) -> None:
    span = f"{allowed[0]} to {allowed[-1]}"
    parser.add_argument(flag, type=whole_number(allowed), metavar="N", help=f"{about}, {span}")


def _switches(parser: ArgumentParser, *flags: str) -> None:
    for flag in flags:
        setting, value, about = _SWITCHES[flag]
        parser.add_argument(flag, dest=setting, action="store_const", const=value, help=about)


def _seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=whole_number(range(2**64)), metavar="N", help="repeat a field"
    )


def _records(parser: ArgumentParser, player: str) -> None:
    parser.add_argument("--player", type=_name, metavar="NAME", help=player)
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="the folder for the records")


def _machine(parser: ArgumentParser) -> None:
    _switches(parser, "--windowed", "--fullscreen", "--terminal")
    parser.add_argument("--keys", metavar="SCRIPT", help="play a script and print the screen")
    parser.add_argument("--png", type=Path, metavar="FILE", help="with --keys, save the screen")
    _number(parser, "--scale", range(1, 17), "enlarge a saved picture")
    _choice(parser, "--model", Model, "the machine (default: iie)")
    parser.add_argument("--rom", type=Path, metavar="FILE", help="your own character ROM")
    _choice(parser, "--monitor", Monitor, "the monitor (default: auto)")
    _choice(parser, "--effects", Effects, "the picture (default: crt)")
    _choice(parser, "--dots", Dots, "the shape of a dot (default: ntsc)")
    _choice(parser, "--flashing", Toggle, "off shows flashing text as inverse")
    _switches(parser, "--mute")


def _play(parser: ArgumentParser, name: str) -> None:
    if name in ("classic", "disk", "mines"):
        widths, heights = sizes.CUSTOM if name == "mines" else sizes.CLASSIC
        _number(parser, "--width", widths, "the field's width")
        _number(parser, "--height", heights, "the field's height")
        _number(parser, "--level", LEVELS, "the difficulty")
    if name in ("classic", "mines", "typed"):
        parser.add_argument("--board", type=Path, metavar="FILE", help="play a given field")
    if name == "shapes":
        parser.add_argument("--shape", type=Path, metavar="FILE", help="play your own board")
    if name == "lessons":
        parser.add_argument("text", nargs="?", type=Path, metavar="FILE", help="your own text")
    if name in ("crossing", "disk"):
        _switches(parser, "--score-retraced")
    _seed(parser)
    if name != "crossing":
        _choice(parser, "--first-move", FirstMove, "the first square's protection (default: safe)")
        _switches(parser, "--no-guess", "--coach")
    _machine(parser)
    _records(parser, "who is playing (default: your user name)")


def _door(parser: ArgumentParser) -> None:
    about = "the drop file or its folder; /Pn as --plays; /S as --no-status"
    parser.add_argument("words", nargs="*", metavar="DROPFILE /Pn /S", help=about)
    _number(parser, "--plays", range(1, UNLIMITED_PLAYS + 1), "plays a day for each caller")
    _switches(parser, "--no-status", "--local", "--score-retraced")
    _seed(parser)
    _records(parser, "with --local, who is playing")


def _stats(parser: ArgumentParser) -> None:
    _switches(parser, "--json")
    _records(parser, "show only this player")


def _replay(parser: ArgumentParser) -> None:
    game = whole_number(range(1, 2**63))
    parser.add_argument("id", nargs="?", type=game, help="from --list (default: the last game)")
    _switches(parser, "--list")
    parser.add_argument("--gif", type=Path, metavar="FILE", help="write an animation instead")
    parser.add_argument("--speed", type=float, choices=REPLAY_SPEEDS, default=1.0, help="how fast")
    _machine(parser)
    _records(parser, "only this player's games")


def _generate(parser: ArgumentParser) -> None:
    _number(parser, "--width", range(1, LARGEST_SIDE + 1), "the field's width")
    _number(parser, "--height", range(1, LARGEST_SIDE + 1), "the field's height")
    _number(parser, "--mines", range(LARGEST_SIDE**2), "how many mines")
    _number(parser, "--level", LEVELS, "or else the difficulty")
    _switches(parser, "--no-guess")
    _choice(parser, "--first-move", (FirstMove.SAFE, FirstMove.OPEN), "what S is (default: safe)")
    _seed(parser)
    _number(parser, "--count", range(1, 1_000_001), "how many fields")
    parser.add_argument("--mbf", type=Path, metavar="FILE", help="write MBF instead of printing")


def _analyze(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a board or a position; - for stdin"
    )
    _number(parser, "--mines", range(LARGEST_SIDE**2 + 1), "a position's total of mines")
    _switches(parser, "--json")


_TOOLS = {
    "door": _door,
    "stats": _stats,
    "replay": _replay,
    "generate": _generate,
    "analyze": _analyze,
}
