"""A records file written by version 1.0.0, with a game waiting in each program."""

import json
import shutil
from pathlib import Path

import pytest

from tests.release.stored import stored_games
from tests.rig import Rig

HERE = Path(__file__).parent
RECORDED = json.loads((HERE / "waiting-1.json").read_text())


@pytest.fixture
def folder(tmp_path):
    shutil.copy(HERE / "waiting-1.sqlite3", tmp_path / "minefield.sqlite3")
    return tmp_path


def test_every_game_and_move_is_still_there(folder):
    Rig(folder=folder).close()
    assert stored_games(folder) == RECORDED["games"]


@pytest.mark.parametrize("program", RECORDED["waiting"])
def test_the_waiting_game_resumes_where_it_was(program, folder):
    rig = Rig(program, folder=folder).keys("RETURN")
    assert "ABORT" in rig.text
    rig.keys("RETURN")
    (session,) = (session for session in rig.app.in_hand.in_play if session.game.moves)
    assert (session.game.faces(), session.clock.seconds) == (RECORDED["waiting"][program], 12.5)


def test_a_waiting_walk_is_still_paid_for_its_retraced_steps(folder):
    assert "WORTH 650" in Rig("crossing", folder=folder).keys("RETURN RETURN").text


def test_every_finished_game_still_replays_to_its_outcome(folder, cli):
    for number, game in enumerate(RECORDED["games"], 1):
        if game["outcome"]:
            screen = cli("replay", number, "--keys", "RIGHT*999", "--data-dir", folder).out
            assert f"The game was {game['outcome']}" in screen


def test_the_statistics_are_the_same_but_for_what_was_wrong(folder, cli):
    expected = {(row["player"], row["field"]): dict(row) for row in RECORDED["stats"]}
    expected["Ann", "8x8 level 5"]["streak"] = 0  # its last win was helped
    expected["Ann", "castle with 10"]["field"] = "own castle with 10"
    expected["Ann", "castle with 55"]["best_bbbv_per_second"] = 1 / 200  # won by marks
    expected["Kim", "5x5 level 1"]["best_seconds"] = None  # won by the first move
    rows = json.loads(cli("stats", "--json", "--data-dir", folder).out)
    assert len(rows) == len(expected)
    for row in expected.values():
        assert any(row.items() <= found.items() for found in rows), row


def test_a_resumed_shape_named_board_gets_new_mines_on_a_restart(folder):
    rig = Rig("shapes", folder=folder).keys("RETURN RETURN")
    assert rig.lines[0].startswith("BOARD")
    assert rig.keys("R").game.layout is None


def test_a_file_that_cannot_be_written_is_still_read(folder, cli, monkeypatch):
    before = (folder / "minefield.sqlite3").read_bytes()
    monkeypatch.setattr("os.access", lambda *_: False)
    rows = json.loads(cli("stats", "--json", "--data-dir", folder).out)
    assert len(rows) == len(RECORDED["stats"])
    assert (folder / "minefield.sqlite3").read_bytes() == before
