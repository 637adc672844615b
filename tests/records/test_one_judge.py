"""Every page and every file takes a game's worth from the judge."""

import os
import sqlite3
from contextlib import closing

import pytest

from apple2ui.engine.formats.challenge import Challenge, write_challenge
from apple2ui.engine.race import Rival
from apple2ui.engine.slices import finish
from apple2ui.play.export import WRITERS
from apple2ui.play.progress import progress_of
from apple2ui.records import rivals
from apple2ui.records.file.database import FILE_NAME
from tests.games.test_daily import mines_of
from tests.records.test_damage import posix_only
from tests.rig import CHRISTMAS, Rig


def best_times(rig):
    found = finish(progress_of(rig.context.games, "Ann"))
    return [win.seconds for wins in found.wins_by_level().values() for win in wins]


def races(rig):
    return [
        rig.context.games.load(won).seconds for won in rivals.latest_wins(rig.context.database, 9)
    ]


def test_a_race_against_ones_own_win_is_no_best_and_no_new_race():
    rig = Rig("sequel").keys("X 1 SPACE WAIT:60").win().keys("X R Z RETURN SPACE WAIT:2").win()
    assert (best_times(rig), races(rig)) == ([60], [60])


def test_a_repeated_seed_is_no_best_and_no_new_race():
    rig = Rig("sequel --seed 7").keys("X 1 SPACE WAIT:60").win().keys("N SPACE WAIT:2").win()
    assert (best_times(rig), races(rig)) == ([], [60])


def test_a_coached_win_is_not_in_progress_and_its_replay_is_no_challenge(file):
    rig = Rig("sequel --coach").keys("X 1 SPACE WAIT:9 H").win()
    assert (best_times(rig), races(rig)) == ([], [])
    replay = file(WRITERS[".evf"](rig.session.saved), "coached.evf")
    assert Rig("sequel --board", replay, player="Bob").session.rival is None


def test_no_drill_shows_the_mines_of_a_day_that_is_still_to_be_tried(cli, file, tmp_path):
    friend = Rig("sequel --daily", player="Cy").keys("SPACE WAIT:4").lose()
    replay = file(WRITERS[".evf"](friend.session.saved), "lost.evf")
    cli("import", replay, "--player", "Ann", "--data-dir", tmp_path)
    rig = Rig("drills", folder=tmp_path).keys("SPACE")
    assert "OWN GAME" not in rig.text.upper()
    rig.open("today").keys("SPACE WAIT:4").win().open("learn").keys("M")
    assert "OWN GAME" in rig.text.upper()
    rig.close()


def test_a_friends_link_to_a_day_that_is_won_shows_both_times():
    rig = Rig("sequel --daily").keys("SPACE WAIT:42").win()
    rig.machine.bring(write_challenge(Challenge(mines_of(CHRISTMAS.date()), Rival("Bo", 61.5))))
    assert "You won it in 42.00 s, and Bo in 61.50 s" in rig.keys("WAIT:1").words


def test_the_progress_command_keeps_its_reviews(cli, tmp_path):
    Rig("sequel", folder=tmp_path).keys("X 1 SPACE WAIT:9").win().close()
    assert cli("progress", "--player", "Ann", "--data-dir", tmp_path).status == 0
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        assert sql.execute("SELECT count(appraisal) FROM reviewed").fetchone() == (1,)


@posix_only
@pytest.mark.parametrize("umask", [0o022, 0])
def test_a_saved_copy_is_its_owners_alone(tmp_path, private_home, umask):
    before = os.umask(umask)
    try:
        Rig("sequel", folder=tmp_path).keys("X 1 SPACE").lose().open("records").keys("S").close()
    finally:
        os.umask(before)
    assert (private_home / "minefield-001.sqlite3").stat().st_mode & 0o777 == 0o600
