"""Degner's manual."""

import pytest

from apple2ui.machine.keys import Cell, Signal
from apple2ui.machine.speaker import Sound
from apple2ui.records import results
from tests.games.test_typed import finish
from tests.rig import Rig

# Too dense for the first move to win, so a win can be timed.
DENSE = "mines --width 8 --height 8 --level 9"


@pytest.fixture
def rig(board):
    return Rig("mines --board", board("*..../...../...../....*"))


def cell(column, row):
    return Cell(15 + 2 * column, 9 + row)


def high_scores(rig):
    """The name and the seconds in each place."""
    return [tuple(line.split()[1:3]) for line in rig.keys("S").lines if "2026-" in line]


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


def test_a_number_with_too_many_marks_opens_nothing(rig):
    rig.at(0, 0, "RETURN RIGHT RETURN").at(1, 1, "SPACE SPACE")
    assert rig.game.faces()[:3] == ["##:::", ":1:::", ":::::"]


def test_a_question_mark_does_not_keep_a_number_from_opening_its_square(board):
    rig = Rig("mines --board", board("*..*")).at(0, 0, "RETURN").at(2, 0, "?")
    assert "YOU WIN" in rig.at(1, 0, "SPACE SPACE").text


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


def test_restarting_a_resumed_game_lays_new_mines(tmp_path):
    Rig("mines --seed 1", folder=tmp_path).keys("SPACE 2 SPACE").close()
    rig = Rig("mines --seed 2", folder=tmp_path).keys("SPACE RETURN")
    resumed = rig.game.layout.mines
    assert rig.keys("N SPACE").game.layout.mines != resumed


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
    assert [line.split()[:3] for line in rig.lines if "2026-" in line] == [
        ["1", "BOB", "10.00"],
        ["2", "ANN", "20.00"],
    ]
    assert "NO TIME" in rig.keys("RIGHT").text


@pytest.mark.parametrize(("flags", "keys"), [("--seed 1", ""), ("--coach", "H")])
def test_the_high_scores_take_no_seeded_or_helped_win(flags, keys):
    rig = Rig(f"{DENSE} {flags}").keys(f"SPACE SPACE {keys} WAIT:5").win()
    assert "NO TIME" in rig.keys("S").text


def test_the_high_scores_take_no_loss():
    assert "NO TIME" in Rig(DENSE).keys("SPACE SPACE WAIT:5").lose().keys("S").text


def test_the_high_scores_are_the_ten_best():
    rig = Rig(DENSE).keys("SPACE")
    for seconds in range(11, 0, -1):
        rig.keys(f"N SPACE WAIT:{seconds}").win()
    assert high_scores(rig) == [("ANN", f"{seconds}.00") for seconds in range(1, 11)]


def test_the_high_scores_take_a_win_in_a_lesson_but_not_one_in_typed(file, tmp_path):
    lesson = Rig("lessons", file("@board 8x8 32"), folder=tmp_path)
    lesson.keys("SPACE RETURN SPACE WAIT:7").win().close()
    typed = Rig("typed", folder=tmp_path).type("", "4", "8 8 32", "A1").keys("WAIT:5")
    finish(typed).close()
    assert high_scores(Rig(DENSE, folder=tmp_path).keys("SPACE")) == [("ANN", "7.00")]


def test_colour_or_black_and_white(rig):
    assert len(set(rig.machine.dots())) > 2
    assert set(rig.keys("O Z RIGHT ESC").machine.dots()) == {0, 15}


def test_the_clock_can_update_only_on_a_move(rig):
    rig.keys("O Z*2 RIGHT ESC").at(1, 1, "SPACE WAIT:5")
    assert "TIME 000" in rig.text
    assert "TIME 005" in rig.at(0, 0, "RETURN").text
