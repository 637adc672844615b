import io
import json
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from apple2ui.errors import InputError
from apple2ui.hosts import script
from tests.desktop import ROOT
from tests.rig import START

SIZE = ("--width", 9, "--height", 7)


def test_a_script_prints_24_lines_of_40_and_stores_nothing(cli, private_home):
    result = cli("--keys", f"{START.lower()} Space wait:2.5")
    assert (result.status, result.err) == (0, "")
    assert [len(line) for line in result.out.splitlines()] == [40] * 24
    assert "TIME 00:02" in result.out
    assert not list(private_home.iterdir())


def test_a_script_can_come_from_standard_input(cli, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfSPACE\r\nRIGHT*12\r\n"))
    )
    assert "WIDTH 32" in cli("--keys", "-").out


def test_png_saves_the_dots_at_any_scale(cli, tmp_path):
    cli("--keys", "", "--png", tmp_path / "a.png", "--scale", 3)
    assert Image.open(tmp_path / "a.png").size == (840, 576)


def test_the_command_may_follow_options_but_is_not_taken_from_a_value(cli):
    assert "OBERON" in cli("--mute", "mines", "--keys", "").out
    assert "HEISS" in cli("--player", "mines", "--keys", "").out


def test_the_owners_rom_draws_the_screen_whatever_the_model(cli, tmp_path):
    cli("--keys", "", "--png", tmp_path / "own.png", "--rom", ROOT / "roms_free/ii-plus.rom")
    cli("--keys", "", "--png", tmp_path / "plus.png", "--model", "II+")
    assert (tmp_path / "own.png").read_bytes() == (tmp_path / "plus.png").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--width", "41"], "5 to 40"),
        (["--level", "x"], "1 to 9"),
        (["mnies"], "not a command"),
        (["--keys", "SPACE JUMP"], "word 2, 'JUMP'"),
        (["--keys", "WAIT:-1"], "WAIT takes seconds"),
        (["--keys", "CLICK:40,0"], "0-39"),
        (["--keys", "STICK:2,0"], "-1 to 1"),
        (["--keys", "BUTTON:2"], "0, 1"),
        (["--keys", "PRESS:X,1,1"], "L, M or R"),
        (["--keys", "A*99999999999"], "too long"),
        (["--keys", "", "--terminal"], "only one"),
        (["--png", "a.png"], "add --keys"),
        (["--board", "no-such-file"], "no-such-file"),
        (["--rom", ROOT / "LICENSE"], "not the size"),
        (["generate", *SIZE], "one of --mines and --level"),
        (["generate", *SIZE, "--mines", 63], "at most 62"),
        (["replay", 5], "--list"),
        (["door", "/Pmany"], "/P5"),
    ],
)
def test_bad_input_exits_2_with_one_line_naming_the_cause(cli, arguments, cause):
    result = cli(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_board_too_large_for_the_screen_is_refused(cli, board):
    assert "limit is 40x22" in cli("--board", board("*" + "." * 40)).err


def test_an_output_that_cannot_be_written_exits_1(cli, tmp_path):
    result = cli("--keys", "", "--png", tmp_path / "no" / "a.png")
    assert result.status == 1
    assert "a.png" in result.err


@given(st.lists(st.sampled_from(["TYPE:", "WAIT:", "CLICK:", "*", "3", ",", ".", " ", "A", "²"])))
def test_any_script_is_steps_or_a_clear_error(parts):
    with suppress(InputError):
        assert len(script.parse("".join(parts))) == len("".join(parts).split())


@pytest.mark.parametrize("arguments", ["['--help']", "['--keys', 'SPACE']"])
def test_help_and_scripts_import_no_heavy_library(arguments):
    code = (
        "import atexit, sys; from apple2ui.cli.main import main;"
        "atexit.register(lambda: print({'pyglet', 'prompt_toolkit', 'PIL'} & set(sys.modules)));"
        f"main({arguments})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split()[-1] == b"set()"


def test_generate_prints_repeatable_fields_that_start_at_the_centre(cli, file):
    arguments = ("generate", *SIZE, "--level", 8, "--no-guess", "--seed", 5, "--count", 3)
    fields = cli(*arguments).out.split("\n\n")
    assert cli(*arguments).out.split("\n\n") == fields
    assert len(set(fields)) == 3
    for field in fields:
        assert field.split()[3][4] == "S"
        report = json.loads(cli("analyze", file(field), "--json").out)
        assert (report["mines"], report["no_guess"]) == (25, True)


def test_generate_writes_mbf_that_plays(cli, tmp_path):
    cli("generate", *SIZE, "--mines", 10, "--mbf", tmp_path / "a.mbf")
    assert "MINES 010  SQUARES 063" in cli("--board", tmp_path / "a.mbf", "--keys", "").out


def test_generate_says_when_it_cannot(cli):
    result = cli("generate", *SIZE, "--mines", 0, "--no-guess")
    assert (result.status, result.out) == (1, "")


def test_analyze_measures_a_board(cli, board):
    report = json.loads(cli("analyze", board("S..*/...."), "--json").out)
    assert report == {
        "width": 4,
        "height": 2,
        "mines": 1,
        "bbbv": 2,
        "no_guess": False,
        "grade": None,
    }


def test_analyze_gives_a_positions_odds(cli, board):
    position = board(".1#:/01::")
    assert "--mines" in cli("analyze", position).err
    assert cli("analyze", position, "--mines", 1).out.splitlines()[0] == "[0] [1] 50%  ok"
    assert (
        json.loads(cli("analyze", position, "--mines", 3, "--json").out)["odds"]
        == [[None, None, 0.5, 1]] * 2
    )


def test_stats_in_text_and_json(cli, board, tmp_path):
    assert cli("stats", "--json").out == "[]\n"
    for keys in ("SPACE", "RIGHT SPACE"):
        cli("--board", board("S*"), "--keys", keys, "--data-dir", tmp_path, "--player", "Ann")
    (row,) = json.loads(cli("stats", "--json", "--data-dir", tmp_path).out)
    assert {
        "player": "Ann",
        "game": "classic",
        "played": 2,
        "won": 1,
        "best_seconds": None,
    }.items() <= row.items()
    assert "50%" in cli("stats", "--data-dir", tmp_path).out


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_generate_makes_the_grade_that_analyze_finds(cli, file, grade):
    field = cli("generate", *SIZE, "--level", 5, "--grade", grade, "--seed", 1).out
    report = json.loads(cli("analyze", file(field), "--json").out)
    assert (report["grade"], report["no_guess"]) == (grade, True)


def test_analyze_gives_the_best_move_in_a_position(cli, board):
    def best(rows, mines):
        report = json.loads(cli("analyze", board(rows), "--mines", mines, "--json").out)
        return report["best"], report["reason"], report["win_chance"]

    assert best(".1#:/01::", 1) == ([3, 0], "safe", None)
    assert best(".1:/.1:", 1) == ([2, 0], "endgame", 0.5)
    assert best(".1:", 1) == (None, None, None)


@pytest.mark.parametrize("closed", ["stdin", "stdout", "stderr"])
@pytest.mark.parametrize(
    "command",
    ["stats", "stats --csv", "replay --list", "review -", "export", "analyze -", "--keys -"],
)
def test_a_closed_stream_gives_a_status_and_no_traceback(cli, monkeypatch, closed, command):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    with monkeypatch.context() as shell:
        shell.setattr(sys, closed, None)
        status = cli(*command.split()).status
        getattr(sys, closed).close()
    assert status == {"review -": 2, "analyze -": 2, "export": 1}.get(command, 0)
