"""No game is lost to a stray key."""

import pytest

from apple2ui.records import results
from tests.records.test_games import IN_PLAY, outcomes
from tests.rig import START, Rig, route


@pytest.mark.parametrize(
    ("command", "keys"),
    [("", f"{START} SPACE"), ("mines", "SPACE 3 SPACE"), ("shapes", f"{START} SPACE")],
)
def test_a_person_is_ignored_for_half_a_second_after_a_game(command, keys):
    rig = Rig(f"{command} --seed 1 --flashing off", live=True).keys(keys).lose()
    ended = rig.text
    assert rig.keys("WAIT:0.45 RIGHT SPACE 1 S BUTTON:0 CLICK:19,9").text == ended
    assert rig.keys("WAIT:0.1 S").text != ended


@pytest.mark.parametrize(
    ("command", "keys", "restart"),
    [
        ("mines", "SPACE 3 SPACE", "N"),
        ("mines --graphics off", "SPACE 3 SPACE", "CLICK:19,0"),
        ("sequel", f"{START} SPACE", "N"),
        ("sequel", f"{START} SPACE", "CLICK:19,0"),
        ("shapes", f"{START} SPACE", "R"),
        ("lessons", "SPACE RETURN", "N"),
    ],
)
def test_but_a_restart_acts_at_once_and_so_does_the_new_games_first_move(command, keys, restart):
    rig = Rig(f"{command} --seed 1", live=True).keys(keys)
    lost = next(session for session in rig.app.in_hand.in_play if session.game.layout)
    rig.keys(f"{route(lost.scene.cursor, lost.game.grid.square(lost.game.layout.mines))} SPACE")
    assert lost.game.outcome == "lost"
    assert lost not in rig.keys(restart).app.in_hand.in_play
    assert rig.keys("RETURN").game.state.marked or command == "lessons"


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


@pytest.mark.parametrize("then", ["SPACE", "RESET"])
def test_the_new_games_first_reveal_or_reset_abandons_the_old_one(then, tmp_path):
    rig = Rig("mines --seed 4", folder=tmp_path).keys(f"SPACE 2 SPACE 3 {then}")
    assert [(g.field, g.outcome) for g in results.finished(rig.context.database, 9)] == [
        ("advanced, seeded", "abandoned")
    ]
    assert "BRINGS BACK" not in rig.text


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("mines", "N"),
        ("mines", "N Q"),
        ("mines", "3 RETURN"),
        ("sequel", "N"),
        ("shapes", "S"),
        ("lessons", "N"),
    ],
)
def test_a_replaced_game_outlasts_quitting(game, keys, tmp_path):
    rig = Rig(f"{game} --seed 4", folder=tmp_path).keys(IN_PLAY[game])
    screen = rig.text
    rig.keys(keys).close()
    rig = Rig(game, folder=tmp_path).keys("SPACE RETURN")
    assert (rig.text, outcomes(rig)) == (screen, [])


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("graphics", ["on", "off"])
@pytest.mark.parametrize(
    ("command", "keys", "button"),
    [
        ("mines", "SPACE 3 SPACE ESC", "RESUME"),
        ("mines", "SPACE 3 4 RIGHT*9 Z RIGHT*6", "PLAY"),
        ("mines", "SPACE 3 SPACE O", "DONE"),
        ("mines --width 30 --height 16", "", "OBERON"),
        ("sequel", "SPACE", "Intermediate"),
        ("shapes", f"{START} SPACE ESC", "RESUME"),
    ],
)
def test_the_rest_of_a_click_that_uncovers_a_field_does_not_act_on_it(
    command, keys, button, graphics, live
):
    rig = Rig(f"{command} --seed 4 --graphics {graphics}", live=live).keys(keys)
    cell = rig.find(button)
    moves = len(rig.mouse("L+", cell).game.moves)
    for events in ("R+ R- L-", "L+ L-", "L+ L-"):
        rig.keys("WAIT:0.3").mouse(events, cell)
    assert len(rig.game.moves) == moves
    assert len(rig.keys("WAIT:0.5").mouse("L+ L-", cell).game.moves) == moves + 1


def test_but_a_quick_click_elsewhere_does():
    rig = Rig("mines --seed 4").keys("SPACE 3 SPACE ESC").click("RESUME")
    assert len(rig.keys("RCLICK:6,4").game.moves) == 2


def test_a_double_click_only_selects_a_lessons_board(file):
    rig = Rig("lessons", file("@board *.."), live=True).keys("SPACE CLICK:17,1*2")
    assert "READ ON" in rig.text
    assert not rig.game.moves


@pytest.mark.parametrize("game", ["mines", "sequel"])
def test_n_on_a_given_or_repeated_field_deals_new_mines(game, board):
    rig = Rig(f"{game} --board", board("S.*../...../*...*"))
    assert (rig.keys("N").game.layout, rig.game.mine_count) == (None, 3)
    assert rig.keys("SPACE RESET F4 P N").game.layout is None


def test_a_game_that_was_put_aside_outlasts_a_look_at_another_program():
    rig = Rig("mines --seed 4").keys("SPACE 2 SPACE")
    screen = rig.text
    assert rig.keys("N").open("classic").open("mines").keys("SPACE RETURN").text == screen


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
