"""No game is lost to a stray key."""

import pytest

from apple2ui.records import results
from tests.records.test_games import IN_PLAY, outcomes
from tests.rig import START, Rig


@pytest.mark.parametrize(
    ("command", "keys"),
    [("", f"{START} SPACE"), ("mines", "SPACE 3 SPACE"), ("shapes", f"{START} SPACE")],
)
def test_a_person_is_ignored_for_half_a_second_after_a_game(command, keys):
    rig = Rig(f"{command} --seed 1 --flashing off", live=True).keys(keys).lose()
    ended = rig.text
    assert rig.keys("WAIT:0.45 RIGHT N R CLICK:19,0").text == ended
    assert rig.keys("WAIT:0.1 N R").text != ended


def test_so_the_next_step_does_not_start_another_crossing():
    rig = Rig("crossing --seed 1", live=True).keys("SPACE 5 9 6 6 6 6 6")
    assert "BOOM" in rig.text


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        *(("mines", keys) for keys in ("1", "N", "1 3 N RETURN")),
        *(("shapes", keys) for keys in ("S", "S Z*3 RETURN", "R")),
        ("lessons", "N"),
    ],
)
def test_b_brings_back_a_game_with_its_clock_halted_meanwhile(game, keys):
    rig = Rig(f"{game} --seed 4").keys(f"{IN_PLAY[game]} WAIT:3")
    screen = rig.text
    assert "B BRINGS BACK" in rig.keys(f"{keys} WAIT:50").text
    assert rig.keys("B").text == screen
    assert rig.keys(keys).click("B BRINGS").text == screen
    assert not outcomes(rig)


@pytest.mark.parametrize("then", ["SPACE", "RESET", "Q"])
def test_the_new_games_first_reveal_or_leaving_abandons_the_old_one(then, tmp_path):
    rig = Rig("mines --seed 4", folder=tmp_path).keys(f"SPACE 2 SPACE 3 {then}")
    assert [(g.field, g.outcome) for g in results.finished(rig.context.database, 9)] == [
        ("advanced", "abandoned")
    ]
    assert then == "Q" or "BRINGS BACK" not in rig.text


def test_a_game_that_was_put_aside_outlasts_a_look_at_another_program():
    rig = Rig("mines --seed 4").keys("SPACE 2 SPACE")
    screen = rig.text
    assert rig.keys("N F3 1 RETURN F3 3 RETURN SPACE RETURN").text == screen


def test_b_brings_back_a_game_that_f4_replaced():
    rig = Rig("mines --seed 4").keys("SPACE SPACE").lose().keys("2 SPACE")
    screen = rig.text
    assert rig.keys("F4 N B").text == screen


def test_a_resumed_game_says_so_and_a_paused_one_does_not(tmp_path):
    rig = Rig("--seed 1", folder=tmp_path).keys(f"{START} SPACE ESC")
    assert "SAVED GAME" not in rig.text
    rig.close()
    assert "SAVED GAME" in Rig(folder=tmp_path).keys("SPACE").text


def test_after_reset_comes_the_configuration_and_the_older_game_still_waits(tmp_path):
    Rig("--seed 1", folder=tmp_path).keys(f"{START} SPACE").close()
    rig = Rig(folder=tmp_path).keys("RESET SPACE")
    assert "DIFFICULTY" in rig.text
    rig.close()
    assert "SAVED GAME" in Rig(folder=tmp_path).keys("SPACE").text
