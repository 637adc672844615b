"""What version 1.0.0 did, which every later version must do. Never regenerate the recordings."""

import json
import shlex
from pathlib import Path

import pytest

from tests.release.stored import stored_games

RECORDED = json.loads((Path(__file__).parent / "version-1.json").read_text())

# A menu's order is no promise. These take today's way to the same settings and programs.
REROUTED = {
    "F1 Z*7 RETURN TYPE:Bob RETURN Z RIGHT Z RIGHT Z RETURN ESC": (
        "F1 RIGHT Z*4 RETURN Z*9 RETURN TYPE:Bob RETURN A RIGHT A*2 RIGHT A*2 RETURN ESC"
    ),
    "F1 CLICK:4,10 CLICK:4,12 CLICK:29,23": "F1 CLICK:8,2 CLICK:4,8 CLICK:4,12 ESC",
    "Z*2 RETURN SPACE SPACE Q 6 RETURN": "Z*2 RETURN SPACE SPACE Q 9",
    "UP LEFT*9 RETURN": "UP*2 LEFT RETURN",
    "CLICK:9,9 SPACE SPACE Q CLICK:9,19": "CLICK:9,11 SPACE SPACE Q CLICK:29,15",
    "Q CLICK:9,6": "Q CLICK:29,8",
    "RCLICK:24,20 CLICK:28,20 CLICK:6,22": "RCLICK:14,21 CLICK:17,21 CLICK:6,23",
}


def corrected(game):
    """The changes made on purpose, which alter no field and no result.

    The first lesson's cursor no longer starts on its mine, and a right click on an open square is
    kept among the moves.
    """
    layout = game["layout"].replace("OOOOO/OO*../OO...", "OOOOO/OO*S./OO...")
    wasted = "m2,0 " if (game["program"], game["moves"]) == ("lessons", "r3,0 r2,1") else ""
    return {**game, "layout": layout, "moves": wasted + game["moves"]}


@pytest.mark.parametrize("name", RECORDED["scripts"])
def test_a_released_script_makes_the_same_moves_to_the_same_result(
    name, cli, file, tmp_path, monkeypatch
):
    for file_name, text in RECORDED["files"].items():
        file(text, file_name)
    monkeypatch.chdir(tmp_path)
    script = RECORDED["scripts"][name]
    keys = script["keys"]
    for released, today in REROUTED.items():
        keys = keys.replace(released, today)
    # The course that `lessons` came with is now a text like any other.
    words = shlex.split(script["command"])
    has_no_file = words[0] == "lessons" and not set(words) & set(RECORDED["files"])
    text = [Path(__file__).with_name("course-1.txt")] * has_no_file
    result = cli(*words, *text, "--keys", keys, "--data-dir", tmp_path)
    assert result.status == 0
    assert stored_games(tmp_path) == [corrected(game) for game in script["games"]]


@pytest.mark.parametrize("options", RECORDED["generate"])
def test_a_released_seed_generates_the_same_fields(options, cli):
    assert cli("generate", *options.split()).out.split("\n") == RECORDED["generate"][options]


def test_stats_keeps_its_json_keys(cli, board, tmp_path):
    cli("--board", board("S*"), "--keys", "SPACE", "--data-dir", tmp_path)
    (row,) = json.loads(cli("stats", "--json", "--data-dir", tmp_path).out)
    assert row.keys() >= {
        "player", "game", "field", "played", "won", "win_rate", "streak", "best_streak",
        "best_seconds", "best_bbbv_per_second",
    }  # fmt: skip


def test_analyze_keeps_its_json_keys(cli, board):
    field = json.loads(cli("analyze", board("S..*/...."), "--json").out)
    assert field.keys() >= {"width", "height", "mines", "bbbv", "no_guess"}
    position = json.loads(cli("analyze", board(".1#:/01::"), "--mines", 1, "--json").out)
    assert position.keys() >= {"width", "height", "mines", "exact", "odds"}


MACHINE = (
    "--windowed --fullscreen --terminal --keys --png --scale --model --rom --monitor --effects"
    " --dots --flashing --mute --player --data-dir"
)
HELP = "--seed --first-move --no-guess --coach"
SIZE = "--width --height --level"
OPTIONS = {
    "classic": f"{MACHINE} {HELP} {SIZE} --board",
    "disk": f"{MACHINE} {HELP} {SIZE} --score-retraced",
    "shapes": f"{MACHINE} {HELP} --shape",
    "mines": f"{MACHINE} {HELP} {SIZE} --board",
    "lessons": f"{MACHINE} {HELP}",
    "typed": f"{MACHINE} {HELP} --board",
    "crossing": f"{MACHINE} --seed --score-retraced",
    "door": "--plays --no-status --local --score-retraced --seed --player --data-dir",
    "stats": "--json --player --data-dir",
    "replay": f"{MACHINE} --list --gif --speed",
    "generate": f"{SIZE} --mines --no-guess --first-move --seed --count --mbf",
    "analyze": "--mines --json",
}


@pytest.mark.parametrize("command", OPTIONS)
def test_every_command_keeps_its_options(command, cli, capsys):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    assert set(capsys.readouterr().out.split()) >= set(OPTIONS[command].split())
