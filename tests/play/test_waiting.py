"""How a game waits while another is played."""

import pytest

from apple2ui.play.settings import PLAYER
from apple2ui.records import results
from tests.rig import START, Rig

CODE = "9:4,4,u800000010000100000010"


def outcomes(rig):
    return [game.outcome for game in reversed(results.finished(rig.context.database, 9))]


def paste_and_begin(rig):
    rig.machine.bring(CODE)
    return rig.at(8, 0, "SPACE")


def test_a_replaced_game_can_be_brought_back_with_its_clock_as_it_was():
    rig = Rig("mines --seed 1").keys("SPACE 3 SPACE WAIT:2")
    first = rig.session
    assert rig.keys("N WAIT:5 RETURN B").session is first
    assert (first.clock.seconds, first.clock.running, outcomes(rig)) == (2, True, [])
    assert len(rig.app.in_hand.in_play) == 1


def test_the_new_games_first_reveal_abandons_it():
    rig = Rig("mines --seed 1").keys("SPACE 3 SPACE N SPACE")
    second = rig.session
    assert (rig.keys("B").session, outcomes(rig)) == (second, ["abandoned"])


def test_a_second_new_game_does_not_cost_the_way_back():
    rig = Rig("mines --seed 1").keys("SPACE 3 SPACE")
    first = rig.session
    assert rig.keys("N 2 B").session is first


def test_reset_abandons_a_replaced_game_in_silence():
    rig = Rig("mines --seed 1").keys("SPACE 3 SPACE N RESET")
    assert (outcomes(rig), rig.app.in_hand.in_play) == (["abandoned"], [])


def test_each_board_of_a_lesson_keeps_its_own_replaced_game(file):
    rig = Rig("lessons --seed 1", file("@board 9x5 12\n@board 9x5 12")).keys("SPACE")
    first, second = rig.app.in_hand.in_play
    rig.keys("RETURN SPACE N ESC Z RETURN SPACE N B ESC A RETURN B")
    assert set(rig.app.in_hand.in_play) == {first, second}


def test_interrupted_games_come_back_latest_first():
    rig = Rig("--seed 1").keys(f"{START} SPACE")
    waiting = [rig.session, paste_and_begin(rig).session]
    paste_and_begin(rig)
    for session in reversed(waiting):
        assert "RESUME" in rig.lose().keys("SPACE").text
        assert rig.keys("RETURN").session is session
    assert "CONFIGURATION" in rig.lose().keys("SPACE").text


@pytest.mark.parametrize("ending", ["", "RESET"])
def test_an_interrupted_game_outlasts_reset_and_quitting(tmp_path, ending):
    rig = Rig("--seed 1", folder=tmp_path).keys(f"{START} SPACE")
    faces = rig.game.faces()
    paste_and_begin(rig).lose().keys(ending).close()
    assert Rig(folder=tmp_path).keys("SPACE").game.faces() == faces


def test_an_interrupted_game_comes_back_only_to_its_own_player():
    rig = paste_and_begin(Rig("--seed 1").keys(f"{START} SPACE"))
    rig.context.settings.override(PLAYER, "Bob")
    assert "CONFIGURATION" in rig.lose().keys("SPACE").text


def test_a_paste_does_not_cost_the_marks_made_before_the_first_reveal(tmp_path):
    paste_and_begin(Rig(folder=tmp_path).keys(f"{START} RETURN")).lose().close()
    assert Rig(folder=tmp_path).keys("SPACE").game.state.marked


@pytest.mark.parametrize(
    ("game", "keys"),
    [("classic", f"{START} SPACE"), ("mines", "SPACE 3 SPACE"), ("lessons", "SPACE RETURN RETURN")],
)
def test_after_reset_no_saved_game_is_offered(game, keys, tmp_path):
    Rig(f"{game} --seed 1", folder=tmp_path).keys(keys).close()
    assert "RESUME" not in Rig(game, folder=tmp_path).keys("RESET SPACE").text
    assert "RESUME" in Rig(game, folder=tmp_path).keys("SPACE").text
