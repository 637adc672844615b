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
    (session,) = (session for session in rig.app.sessions if session.game.moves)
    assert (session.game.faces(), session.clock.seconds) == (RECORDED["waiting"][program], 12.5)


def test_a_waiting_walk_is_still_paid_for_its_retraced_steps(folder):
    assert "WORTH 650" in Rig("crossing", folder=folder).keys("RETURN RETURN").text


def test_every_finished_game_still_replays_to_its_outcome(folder, cli):
    for number, game in enumerate(RECORDED["games"], 1):
        if game["outcome"]:
            screen = cli("replay", number, "--keys", "RIGHT*999", "--data-dir", folder).out
            assert game["outcome"].upper() in screen
