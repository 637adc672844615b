"""Medals for time, and what else a returning player is shown."""

import pytest

from apple2ui.play.medals import TIMES_TO_BEAT, Medal, Rung, rung_of
from tests.rig import START, Rig


def win(rig, seconds, keys=""):
    return rig.keys(f"SPACE WAIT:{seconds} {keys}").win().keys("WAIT:1")


@pytest.mark.parametrize("level", TIMES_TO_BEAT)
def test_a_medal_needs_a_time_under_its_own(level):
    for medal, time in zip(Medal, TIMES_TO_BEAT[level], strict=True):
        assert Rung.of(level, time - 0.01).medal is medal
        assert Rung.of(level, time - 0.001).next_up == (medal, time)


def test_only_the_win_that_earns_a_medal_is_celebrated_and_the_set_up_shows_the_next():
    rig = Rig("sequel --first-move open").keys("SPACE 2")
    assert "SILVER MEDAL! Beat 80 s for Gold" in win(rig, 100).words
    for no_better in (200, 90):
        assert "MEDAL" not in win(rig.keys("N"), no_better).words
    assert "Silver. Beat 80 s for Gold" in rig.keys("ESC").words
    assert "GOLD MEDAL" in win(rig.keys("N 2"), 70).words


@pytest.mark.parametrize(("flags", "keys"), [("--coach", "H"), ("--seed 1", "")])
def test_a_win_that_is_not_ranked_earns_none(flags, keys):
    rig = win(Rig(f"sequel {flags}").keys("SPACE 2"), 9, keys)
    assert ("MEDAL" in rig.words, rung_of(rig.context, "Ann", "intermediate").medal) == (
        False,
        None,
    )


def test_a_day_that_has_experts_size_earns_none():
    rig = win(Rig("sequel --daily 2026-12-20").keys("WAIT:1"), 9)
    assert (rig.game.mine_count, rung_of(rig.context, "Ann", "expert").medal) == (99, None)


def test_the_disk_shows_the_day_and_the_streak():
    rig = Rig("disk")
    assert "still to play" in rig.words
    assert "won. Streak: 1" in win(rig.keys("2 WAIT:1"), 9).keys("F3").words


def test_a_waiting_game_is_named_by_the_titles_border_and_resumed_from_the_disk(tmp_path):
    title = (rig := Rig(folder=tmp_path)).text
    assert ("waits" in rig.machine.program.border, "Resume" in rig.keys("F3").text) == (
        False,
        False,
    )
    rig.keys("1 SPACE 3 SPACE").close()
    rig = Rig(folder=tmp_path)
    assert (rig.text, "waits on the disk" in rig.machine.program.border) == (title, True)
    assert "Expert Ann" in rig.keys("F3").click("Resume game").words
    rig.keys(f"OPEN:classic {START} SPACE").close()
    assert "press any key" in Rig(folder=tmp_path).machine.program.border


def test_today_on_the_disk_is_always_todays_field():
    rig = Rig("disk").keys("2 WAIT:1 SPACE N F3 2 WAIT:1")
    assert (rig.session.field.day, rig.game.started) == (rig.today.date(), True)


def test_the_saved_game_is_the_one_that_was_begun_and_not_a_field_with_a_flag(tmp_path):
    Rig("sequel", folder=tmp_path).keys("SPACE 3 SPACE N RETURN").close()
    assert Rig("sequel", folder=tmp_path).keys("SPACE").game.started


def test_the_disk_owns_to_a_game_that_a_new_one_has_set_aside():
    assert "Back to your game" in Rig("sequel").keys("SPACE 3 SPACE N F3").words
