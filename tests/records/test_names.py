"""A name that the player did not choose never leaves the machine."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from apple2ui.records.file.database import FILE_NAME
from tests.games.test_crossing import cross, door
from tests.rig import NEW_PLAYER, START, Rig, spelled


@pytest.fixture(autouse=True)
def login(monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "secret")


@pytest.mark.parametrize("extension", [".evf", ".rawvf"])
@pytest.mark.parametrize(
    ("flags", "keys", "name"),
    [
        ([], "", None),
        (["--player", "Ann"], "", b"Ann"),
        (["--player", "secret"], "", b"secret"),
        ([], spelled(f"{NEW_PLAYER} TYPE:Bob RETURN ESC"), b"Bob"),
    ],
)
def test_a_replay_carries_only_a_chosen_name(cli, tmp_path, extension, flags, keys, name):
    records, path = ("--data-dir", tmp_path), tmp_path / f"game{extension}"
    cli(*flags, "--keys", f"{keys} {START} SPACE RESET", *records)
    cli("export", "--to", path, *records)
    assert name in path.read_bytes() if name else b"secret" not in path.read_bytes()


def test_callers_never_see_the_login_name_that_is_shown_at_home(tmp_path):
    for month in (11, 12):
        home = Rig("crossing", folder=tmp_path, player=None)
        home.today = home.today.replace(month=month)
        cross(home.keys("SPACE"))
        assert "1. SECRET" in home.keys("X").text
        home.close()
    caller = door(tmp_path).keys("SPACE")
    seen = caller.text + caller.keys("H").text
    assert (seen.count("ANONYMOUS"), "SECRET" in seen) == (3, False)


def test_a_stored_name_is_not_taken_as_chosen_until_it_is_played_under(tmp_path):
    shutil.copy(Path(__file__).with_name("version-2.sqlite3"), tmp_path / FILE_NAME)
    rig = Rig(folder=tmp_path)
    saved = rig.context.games.load(2)
    assert (saved.player, saved.public_name) == ("Ann", "")
    assert rig.keys(f"RESET {START} SPACE RESET").context.games.load(2).public_name == "Ann"


@pytest.mark.parametrize("tool", ["review", "export", "replay --keys X"])
def test_a_tool_shows_only_the_named_players_game(cli, tmp_path, tool):
    cli("--player", "Ann", "--keys", f"{START} SPACE RESET", "--data-dir", tmp_path)
    results = [
        cli(*tool.split(), 1, "--player", name, "--data-dir", tmp_path) for name in ("ann", "Bob")
    ]
    assert [(result.status, bool(result.out)) for result in results] == [(0, True), (2, False)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs an account called root")
def test_nor_is_the_name_of_an_account_that_tried_the_door(tmp_path):
    shutil.copy(Path(__file__).with_name("version-1.sqlite3"), tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql, sql:
        sql.execute("UPDATE players SET name = 'root', key = 'root' WHERE name = 'Zoë'")
    assert "1. ANONYMOUS" in door(tmp_path).keys("SPACE").text
