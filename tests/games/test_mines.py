"""Degner's manual."""

import pytest

from apple2ui.machine.keys import Cell, Signal
from apple2ui.machine.speaker import Sound
from apple2ui.records import results
from tests.rig import Rig


@pytest.fixture
def rig(board):
    return Rig("mines --board", board("*..../...../...../....*"))


def cell(column, row):
    return Cell(15 + 2 * column, 9 + row)


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ("", (9, 9, 10)),
        ("2", (16, 16, 40)),
        ("3", (30, 16, 99)),
        ("4 RIGHT Z LEFT Z RIGHT Z RETURN", (19, 11, 31)),
    ],
)
def test_the_levels(keys, size):
    game = Rig("mines").keys(f"SPACE {keys}").game
    assert (game.grid.width, game.grid.height, game.mine_count) == size


def test_left_reveals_on_release(rig):
    assert not rig.mouse("L+", cell(1, 1)).game.state.opened
    assert rig.mouse("L-", cell(1, 1)).game.faces()[1] == ":1:::"


def test_a_release_off_the_field_reveals_nothing(rig):
    assert not rig.mouse("L+", cell(1, 1)).mouse("L-", None).game.state.opened


def test_right_marks_on_press(rig):
    assert rig.mouse("R+", cell(0, 0)).game.faces()[0] == "#::::"
    assert "MINES 001" in rig.mouse("R-", cell(0, 0)).text


def test_middle_sets_or_clears_a_question_mark(rig):
    assert rig.mouse("M+ M-", cell(0, 0)).game.faces()[0] == "?::::"
    assert "MINES 002" in rig.text
    assert rig.mouse("M+ M-", cell(0, 0)).game.faces()[0] == ":::::"


@pytest.mark.parametrize("chord", ["L+ R+ L- R-", "R+ L+ L- R-", "L+ R+ R- L-"])
def test_left_and_right_on_a_number_open_its_neighbours_only_when_the_marks_match(rig, chord):
    rig.mouse("L+ L-", cell(1, 1))
    assert rig.mouse(chord, cell(1, 1)).game.squares_left == 19
    assert "YOU WIN" in rig.mouse("R+ R-", cell(0, 0)).mouse(chord, cell(1, 1)).text


@pytest.mark.parametrize(
    "clicks",
    [
        "L+ M+ M- L-",
        "M+ L+ L- M-",
        "R+ L+ R- L-",
        "R+ M+ M- R-",
        "L+ R+ L- R-",
        "L+ R+ M+ L- R- M-",
    ],
)
def test_any_other_interclick_cancels(rig, clicks):
    assert rig.mouse(clicks, cell(0, 0)).game.state == (0, 0, 0, 0)


def test_a_fatal_chord_ends_the_game_once_stops_the_clock_and_shows_every_square(board):
    rig = Rig("mines --board", board("*.*../...../...../.....")).mouse("L+ L-", cell(1, 1))
    rig.keys("WAIT:2").mouse("R+ R-", cell(0, 1)).mouse("R+ R-", cell(2, 1))
    rig.mouse("L+ R+ L- R- L+ R+ L- R-", cell(1, 1)).keys("WAIT:5")
    assert ":-(" in rig.text
    assert ":" not in "".join(rig.game.faces())
    assert list(rig.machine.sounds).count(Sound.EXPLOSION) == 1
    assert [(g.outcome, g.seconds) for g in results.finished(rig.context.database, 9)] == [
        ("lost", 2)
    ]


def test_the_keyboard_can_do_all_that_the_mouse_can(rig):
    assert rig.at(4, 3, "?").game.faces()[3] == "::::?"
    assert "8-)" in rig.at(0, 0, "RETURN").at(1, 1, "SPACE SPACE").text


def test_the_smiley_has_mines_to_its_left_and_time_to_its_right_and_restarts(rig):
    rig.mouse("L+ L-", cell(1, 1)).keys("WAIT:3")
    assert rig.lines[0].split() == ["MINES", "002", ":-)", "TIME", "003"]
    assert not rig.click(":-)").game.started


@pytest.mark.parametrize(
    "pause", [lambda rig: rig.keys("ESC"), lambda rig: rig.machine.signal(Signal.RESIZE)]
)
def test_pause_and_a_resize_make_the_smiley_irresolute(rig, pause):
    pause(rig.mouse("L+ L-", cell(1, 1)))
    assert ":-|" in rig.text
    assert "[]" not in rig.text
    assert ":-)" in rig.click("RESUME").text


def test_each_level_has_a_high_score_table_under_a_changeable_user_name():
    rig = Rig("mines --no-guess").keys("SPACE SPACE WAIT:20").win()
    rig.keys("O RETURN TYPE:Bob RETURN ESC N SPACE WAIT:10").win().keys("S")
    assert [line.split()[:3] for line in rig.lines[6:8]] == [
        ["1", "BOB", "10.00"],
        ["2", "ANN", "20.00"],
    ]
    assert "NO TIME" in rig.keys("RIGHT").text


def test_colour_or_black_and_white(rig):
    assert len(set(rig.machine.dots())) > 2
    assert set(rig.keys("O Z RIGHT ESC").machine.dots()) == {0, 15}


def test_the_clock_can_update_only_on_a_move(rig):
    rig.keys("O Z*2 RIGHT ESC").at(1, 1, "SPACE WAIT:5")
    assert "TIME 000" in rig.text
    assert "TIME 005" in rig.at(0, 0, "RETURN").text
