"""This module defines the commands and their options, and parses the command line.

A private function that is named after a command, such as `_stats`, adds that command's options.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from apple2ui import __version__
from apple2ui.cli.options import (
    add_choice,
    add_data_dir,
    add_force,
    add_machine,
    add_number,
    add_records,
    add_seed,
    add_settings,
    player_name,
    whole_number,
)
from apple2ui.engine.formats.notation import LARGEST_SIDE
from apple2ui.engine.game import Goal
from apple2ui.engine.layout import LEVELS, FirstMove
from apple2ui.errors import InputError
from apple2ui.games import FRONT_DOOR, GAMES
from apple2ui.play.catalog import Declaration
from apple2ui.play.settings import GRADE, HELP, NO_GUESS, REPLAY_SPEEDS

UNLIMITED_PLAYS = 32_000
_game_id = whole_number(range(1, 2**63))
_WHO_PLAYS = "who is playing (default: your user name)"


class _Command(NamedTuple):
    """A command is a word that may follow `minefield`."""

    about: str
    add_options: Callable[[ArgumentParser], None]
    runner: str
    """This names the function that runs it, as `module.function` in this package."""


class _Parser(ArgumentParser):
    """This parser raises an `InputError` for a bad argument, instead of exiting."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(arguments: Sequence[str]) -> Namespace:
    """Parse a command line into its options.

    An option that was not given is None, unless it has a default. `runner` names the function that
    runs the command.
    """
    commands = _commands()
    word, rest = _split_command(list(arguments), commands)
    name = word or FRONT_DOOR.name
    listing = "\n".join(f"  {key:10}{command.about}" for key, command in commands.items())
    parser = _Parser(
        prog=f"minefield {word}" if word else "minefield",
        usage=None if word else "%(prog)s [COMMAND] [OPTIONS]",
        description=f"{commands[name].about}."
        if word
        else f"Vintage mine games on an emulated Apple II.\n\ncommands:\n{listing}\n\n"
        f"With no command it plays {name}. Each command has its own --help.",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"minefield {__version__}")
    parser.set_defaults(command=name, runner=commands[name].runner)
    commands[name].add_options(parser)
    options, strays = parser.parse_known_intermixed_args(rest)
    if strays and not word and not strays[0].startswith("-"):
        parser.error(f"{strays[0]!r} is not a command; they are {', '.join(commands)}")
    if strays:
        parser.error(f"unrecognized arguments: {' '.join(strays)}")
    return options


def door_game() -> Declaration:
    """Return the game that can run as a BBS door."""
    return next(game for game in GAMES if game.door)


def _commands() -> dict[str, _Command]:
    return {
        **{game.name: _Command(game.blurb, partial(_game, game), "play.run") for game in GAMES},
        "disk": _Command("Choose a program from the selector", _disk, "play.run"),
        "records": _Command("Browse the best times and every game", _disk, "play.run"),
        "position": _Command("Try any position, and see its odds", _position, "play.run"),
        "door": _Command(f"Run the {door_game().name} game as a BBS door", _door, "door.run"),
        "stats": _Command("Print the results by player, game and field", _stats, "reports.stats"),
        "progress": _Command("Say why you lose, and what to practise", _progress, "progress.run"),
        "replay": _Command("Watch a finished game again", _replay, "replay.run"),
        "review": _Command("Judge each move of a finished game", _review, "reports.review"),
        "export": _Command("Print a game's code, or save it as a file", _export, "reports.export"),
        "import": _Command("Add the games in other records or replays", _import, "importing.run"),
        "players": _Command("List the players, or rename or join one", _players, "players.run"),
        "generate": _Command("Print random or no-guess fields", _generate, "generate.run"),
        "analyze": _Command(
            "Measure a board, or give the odds in a position", _analyze, "analyze.run"
        ),
        "web": _Command("Play in a browser, or write the site", _web, "web.run"),
        "install": _Command("Add Minefield to the desktop's menu", _install, "install.run"),
    }


def _split_command(
    arguments: list[str], commands: dict[str, _Command]
) -> tuple[str | None, list[str]]:
    """Return the command, if there is one, and the other arguments.

    The command may follow options, as in `--windowed disk`. In `--player disk`, the word is a
    value.
    """
    for index, word in enumerate(arguments):
        if word not in commands:
            continue
        is_a_flags_value = index > 0 and _takes_a_value(arguments[index - 1], commands)
        if not is_a_flags_value:
            return word, arguments[:index] + arguments[index + 1 :]
    return None, arguments


def _takes_a_value(word: str, commands: dict[str, _Command]) -> bool:
    """Say whether a flag takes a value, going by the first command that has that flag.

    The command being run is not yet known. An unknown flag is assumed to take a value.
    """
    if not word.startswith("--") or "=" in word:
        return False
    for command in commands.values():
        parser = ArgumentParser()
        command.add_options(parser)
        if action := parser._option_string_actions.get(word):
            return action.nargs not in (0, "?")
    return True


def _game(game: Declaration, parser: ArgumentParser) -> None:
    """Add the options of a command that plays one game."""
    add_settings(parser, game.settings)
    if game.board_sizes:
        parser.add_argument(
            "--board",
            type=Path,
            metavar="FILE",
            help="play a board, a replay's field or a Tatham ID",
        )
    if game.is_home:
        about = "go straight to the field of that day, or of today"
        parser.add_argument(
            "--daily", nargs="?", const=True, type=_day, metavar="YYYY-MM-DD", help=about
        )
    if game.own_file:
        name, about, _ = game.own_file
        if name.startswith("--"):
            parser.add_argument(name, dest="own_file", type=Path, metavar="FILE", help=about)
        else:
            parser.add_argument("own_file", nargs="?", type=Path, metavar=name, help=about)
    add_seed(parser)
    add_settings(parser, () if game.rules.goal is Goal.CROSS else HELP)
    add_machine(parser)
    add_records(parser, _WHO_PLAYS)


def _day(word: str) -> date:
    try:
        return date.fromisoformat(word)
    except ValueError:
        raise ArgumentTypeError(f"{word!r} is not a date such as 2026-12-25") from None


def _disk(parser: ArgumentParser) -> None:
    add_settings(parser, (setting for game in (FRONT_DOOR, *GAMES) for setting in game.settings))
    add_seed(parser)
    add_settings(parser, HELP)
    add_machine(parser)
    add_records(parser, _WHO_PLAYS)


def _position(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a position to edit")
    add_machine(parser)
    add_records(parser, _WHO_PLAYS)


def _progress(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_records(parser, "whose games (default: yours)")


def _door(parser: ArgumentParser) -> None:
    about = "the drop file or its folder; /Pn as --plays; /S as --no-status"
    parser.add_argument("words", nargs="*", metavar="DROPFILE /Pn /S", help=about)
    add_number(parser, "--plays", range(1, UNLIMITED_PLAYS + 1), "plays a day for each caller")
    parser.add_argument("--no-status", action="store_true", help="hide the status bar")
    about = "try the door in this terminal, with no drop file"
    parser.add_argument("--local", action="store_true", help=about)
    add_settings(parser, door_game().settings)
    add_seed(parser)
    add_records(parser, "with --local, who is playing")


def _stats(parser: ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON")
    form.add_argument("--csv", action="store_true", help="print a row for each game")
    add_records(parser, "show only this player")


def _add_id_or_file(parser: ArgumentParser) -> None:
    """Add the argument that picks a finished game, by its id or its file."""
    about = "an id from replay --list, or a replay file (default: the last game)"
    parser.add_argument("id", nargs="?", type=_id_or_file, metavar="ID | FILE", help=about)


def _id_or_file(word: str) -> int | Path:
    return _game_id(word) if word.lstrip("+-").isdigit() else Path(word)


def _export(parser: ArgumentParser) -> None:
    about = "from replay --list (default: the last game)"
    parser.add_argument("id", nargs="?", type=_game_id, metavar="ID", help=about)
    about = "write .txt, .mbf, .evf or .rawvf instead"
    parser.add_argument("--to", type=Path, metavar="FILE", help=about)
    add_force(parser)
    add_records(parser, "only this player's games")


def _import(parser: ArgumentParser) -> None:
    about = "a records file, a data folder, a replay, or a folder of replays"
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=about)
    add_records(
        parser, "whose the replays are, even if they are here already (default: as each says)"
    )


def _players(parser: ArgumentParser) -> None:
    about = "give all that OLD has to NEW, who may be a player already"
    parser.add_argument("--rename", nargs=2, type=player_name, metavar=("OLD", "NEW"), help=about)
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_data_dir(parser)


def _review(parser: ArgumentParser) -> None:
    _add_id_or_file(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_records(parser, "only this player's games")


def _replay(parser: ArgumentParser) -> None:
    _add_id_or_file(parser)
    parser.add_argument("--list", action="store_true", help="list the finished games")
    parser.add_argument("--gif", type=Path, metavar="FILE", help="write an animation instead")
    parser.add_argument("--speed", type=float, choices=REPLAY_SPEEDS, default=1.0, help="how fast")
    add_machine(parser)
    add_records(parser, "only this player's games")


def _generate(parser: ArgumentParser) -> None:
    add_number(parser, "--width", range(1, LARGEST_SIDE + 1), "the field's width")
    add_number(parser, "--height", range(1, LARGEST_SIDE + 1), "the field's height")
    add_number(parser, "--mines", range(LARGEST_SIDE**2), "how many mines")
    add_number(parser, "--level", LEVELS, "or else the difficulty")
    add_settings(parser, [NO_GUESS, GRADE])
    protections = (FirstMove.SAFE, FirstMove.OPEN)
    add_choice(parser, "--first-move", protections, "what S is (default: safe)")
    add_seed(parser)
    add_number(parser, "--count", range(1, 1_000_001), "how many fields")
    parser.add_argument("--mbf", type=Path, metavar="FILE", help="write MBF instead of printing")
    add_force(parser)


def _analyze(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a board, replay, position or Tatham ID; - for stdin",
    )
    add_number(parser, "--mines", range(LARGEST_SIDE**2 + 1), "a position's total of mines")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _install(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="take the launcher away")


def _web(parser: ArgumentParser) -> None:
    about = "write the site there, as static files, instead of serving it"
    parser.add_argument("--to", type=Path, metavar="DIR", help=about)
    add_number(parser, "--port", range(1, 65_536), "where to serve it (default: 6502)")
    add_force(parser)
