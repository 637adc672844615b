"""No command costs its user a file."""

import os
import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest

from tests.desktop import MINEFIELD, ROOT
from tests.engine.formats import strangers
from tests.ptys import on_pty
from tests.rig import Rig

GENERATE = "generate --width 5 --height 5 --mines 3"
WRITERS = {
    "--keys X --png": "out.png",
    "replay --gif": "out.gif",
    "export --to": "out.txt",
    f"{GENERATE} --mbf": "out.mbf",
}


@pytest.fixture
def run(cli, board, tmp_path, monkeypatch):
    """Runs a command in a folder that holds one finished game."""
    monkeypatch.chdir(tmp_path)
    cli("--board", board("S*"), "--keys", "SPACE", "--data-dir", ".", "--player", "Zoë 李")
    return lambda words: cli(*words.split(), *([] if "generate" in words else ["--data-dir", "."]))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def assert_refused(run, words, folder, cause):
    before, result = contents(folder), run(words)
    assert (result.status, result.out, cause in result.err) == (2, "", True)
    assert contents(folder) == before


@pytest.mark.parametrize(("command", "name"), WRITERS.items())
def test_a_file_that_exists_is_replaced_only_with_force(run, file, tmp_path, command, name):
    path = file("precious", name)
    assert_refused(run, f"{command} {name}", tmp_path, "--force")
    assert run(f"{command} {name} --force").status == 0
    assert path.read_bytes() != b"precious"


@pytest.mark.parametrize(
    ("own", "other"), [("--keys X --png", "replay --gif"), ("replay --gif", "--keys X --png")]
)
def test_a_picture_replaces_one_of_its_own_kind_and_no_other(run, tmp_path, own, other):
    assert [run(f"{own} picture").status for _ in range(2)] == [0, 0]
    assert_refused(run, f"{other} picture", tmp_path, "--force")


def test_no_numbered_file_is_written_if_any_of_them_exists(run, file, tmp_path):
    file("precious", "f-2.mbf")
    assert_refused(run, f"{GENERATE} --count 3 --mbf f.mbf", tmp_path, "f-2.mbf exists")


@pytest.mark.parametrize(
    "command",
    [
        "replay in --gif ./in",
        "--board in --keys X --png in",
        "shapes --shape in --keys X --png in",
        "lessons in --keys X --png in",
        "--rom in --keys X --png in",
    ],
)
def test_not_even_force_replaces_the_input(run, file, tmp_path, command):
    file(strangers.avf(), "in")
    assert_refused(run, f"{command} --force", tmp_path, "input")


@pytest.mark.parametrize("command", ["--keys X --png", "replay --gif", f"{GENERATE} --mbf"])
@pytest.mark.parametrize("suffix", ["", "-wal", ".backup"])
def test_not_even_force_replaces_the_records(run, tmp_path, command, suffix):
    assert_refused(run, f"{command} minefield.sqlite3{suffix} --force", tmp_path, "records")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_nor_does_a_link_lead_round_the_guard(run, tmp_path):
    (tmp_path / "link.txt").symlink_to("minefield.sqlite3")
    assert_refused(run, "export --to link.txt --force", tmp_path, "records")


def test_the_csv_is_utf_8_whatever_the_consoles_code_page(run, tmp_path):
    command = [*MINEFIELD, "stats", "--csv", "--data-dir", tmp_path]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert "Zoë 李" in subprocess.check_output(command, cwd=ROOT, env=environment).decode()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty and signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_long_film_shows_its_progress_and_leaves_nothing_when_stopped(ending, tmp_path, board):
    rig = Rig("--board", board("S*./..."), folder=tmp_path / "data")
    rig.keys("SPACE Z RETURN*2000").lose().close()
    (folder := tmp_path / "films").mkdir()
    with on_pty("replay", "--data-dir", tmp_path / "data", "--gif", folder / "a.gif") as terminal:
        terminal.see("% ")
        assert list(folder.iterdir())
        terminal.process.send_signal(getattr(signal, ending))
        assert terminal.exit_status() == 1
    assert not list(folder.iterdir())


def test_a_script_that_is_interrupted_does_not_report_success(cli, monkeypatch):
    monkeypatch.setattr("apple2ui.hosts.script.run", Mock(side_effect=KeyboardInterrupt))
    assert cli("--keys", "").status == 1
