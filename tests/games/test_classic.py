"""Heiss's manual, a sentence at a time, and then our own decisions."""

import pytest

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Signal
from apple2ui.machine.speaker import Sound
from tests.rig import START, Rig

CORNERS = "....*/...../...../....*/...*."


@pytest.fixture
def rig(board):
    return Rig("--board", board(CORNERS))


def field(rig):
    return "/".join(line.strip()[1:-1] for line in rig.lines if line.strip().startswith("!"))


def test_the_title_credits_the_original_and_flashes_its_prompt():
    rig = Rig()
    assert all(
        words in rig.text for words in ("MINEFIELD", "AARON HEISS", "INDEPENDENT RECREATION")
    )
    assert rig.find("PRESS") in rig.styled(Style.FLASH)


@pytest.mark.parametrize("key", ["SPACE", "ESC", "Q", "7", "LEFT"])
def test_any_key_proceeds_to_the_configuration(key):
    assert "DIFFICULTY 3" in Rig().keys(key).text


@pytest.mark.parametrize(
    "keys", ["", "SPACE", START, f"{START} ESC", f"{START} ESC RIGHT RETURN", f"{START} F1"]
)
def test_reset_at_any_time_returns_to_the_title(keys):
    assert Rig().keys(f"{keys} RESET").text == Rig().text


@pytest.mark.parametrize(("up", "down"), [("UP", "DOWN"), ("A", "Z"), ("a", "z")])
def test_up_and_down_or_a_and_z_move_between_sliders_and_buttons_without_wrapping(up, down):
    rig = Rig().keys(f"SPACE {up}")
    for label in ("WIDTH", "HEIGHT", "DIFFICULTY", "PLAY", "PLAY"):
        assert f"> {label}" in rig.text
        rig.keys(down)
    assert "> DIFFICULTY" in rig.keys(up).text


def test_left_and_right_alter_the_selected_slider_within_its_range():
    rig = Rig().keys("SPACE RIGHT Z LEFT Z RIGHT")
    assert all(words in rig.text for words in ("WIDTH 21", "HEIGHT 14", "DIFFICULTY 4"))
    assert "440 MINES IN 880" in rig.keys("RIGHT*9 A RIGHT*30 A RIGHT*30").text
    assert "2 MINES IN 25" in rig.keys("LEFT*50 Z LEFT*50 Z LEFT*50").text


def test_left_and_right_move_between_the_buttons_and_quit_ends_the_program():
    rig = Rig().keys("SPACE Z*3 RIGHT*2")
    assert "> QUIT <" in rig.inverse_text
    assert "> PLAY <" in rig.keys("LEFT*2").inverse_text
    assert not rig.keys("RIGHT RETURN").machine.running


def test_all_other_keys_and_the_mouse_have_no_effect():
    others = "RETURN SPACE ESC TAB DELETE Q P 8 2 + CLICK:30,4 CLICK:12,18"
    assert Rig().keys(f"SPACE {others}").text == Rig().keys("SPACE").text


@pytest.mark.parametrize(
    ("level", "mines"), list(enumerate([24, 30, 37, 46, 60, 75, 95, 120, 150], 1))
)
def test_the_area_divided_by_the_levels_factor_is_the_number_of_mines(level, mines):
    rig = Rig("--level", level).keys("SPACE")
    assert f"{mines} MINES" in rig.text
    assert rig.keys("Z*3 RETURN SPACE").game.layout.mines.bit_count() == mines


def test_the_playfield_is_at_first_a_centred_grid_of_colons_with_the_cursor_top_left():
    rig = Rig().keys(START)
    assert [line[10:30] for line in rig.lines[4:19]] == [":" * 20] * 15
    assert rig.styled(Style.INVERSE) == [(10, 4)]
    assert rig.lines[23].strip() == "MINES 037  SQUARES 300  TIME 00:00"


def test_arrows_and_a_and_z_move_the_cursor_which_stops_at_the_edges(rig):
    assert rig.keys("LEFT UP A").scene.cursor == (0, 0)
    assert rig.keys("DOWN Z RIGHT").scene.cursor == (1, 2)
    assert rig.keys("DOWN*9 RIGHT*9").scene.cursor == (4, 4)


def test_space_reveals_a_number_and_the_square_counter_decrements(rig):
    assert field(rig.at(3, 3, "SPACE")) == ":::::/:::::/:::::/:::2:/:::::"
    assert "SQUARES 024" in rig.text


def test_an_empty_square_selects_its_vicinity(rig):
    assert field(rig.keys("SPACE")) == "   1:/   1:/   1:/  12:/  1::"


def test_a_mine_loses_with_the_fatal_one_flashing_and_wrong_marks_shown(rig):
    rig.keys("RETURN").at(4, 0, "SPACE")
    assert "BOOM" in rig.text
    assert field(rig) == "X  1*/   11/   11/  12*/  1*2"
    assert rig.styled(Style.FLASH) == [rig.find("*")]
    assert rig.machine.sounds[-1] is Sound.EXPLOSION


def test_you_win_when_the_square_counter_equals_the_mines(rig):
    assert "YOU WIN" in rig.win().text
    assert "SQUARES 003" in rig.text
    assert rig.machine.sounds[-1] is Sound.TUNE
    assert "DIFFICULTY" in rig.keys("X").text


def test_return_toggles_a_mark_on_covered_squares_only(rig):
    assert field(rig.keys("RETURN")).startswith("#:")
    assert "MINES 002" in rig.text
    assert "MINES 003" in rig.keys("RETURN SPACE RETURN").text


def test_a_marked_square_cannot_be_revealed_and_a_flood_leaves_it(rig):
    assert "SQUARES 025" in rig.keys("RETURN SPACE").text
    assert field(rig.keys("Z*2 SPACE")).startswith("#  1:")


def test_a_flood_neither_opens_a_marked_square_nor_passes_through_it(board):
    rig = Rig("--board", board("....*")).at(1, 0, "RETURN").at(0, 0, "SPACE")
    assert (rig.game.faces(), rig.game.squares_left) == (["0#:::"], 4)


def test_surplus_marks_roll_the_counter_over_to_999_and_back(rig):
    assert "MINES 000" in rig.keys("RETURN Z RETURN Z RETURN").text
    assert "MINES 999" in rig.keys("Z RETURN").text
    assert "MINES 998" in rig.keys("Z RETURN").text
    assert "MINES 000" in rig.keys("RETURN A RETURN").text


def test_marking_every_mine_does_not_win(rig):
    rig.keys("SPACE").at(4, 0, "RETURN").at(4, 3, "RETURN").at(3, 4, "RETURN")
    assert rig.game.outcome is None


def test_the_clock_runs_from_the_first_reveal_to_the_end(rig):
    assert "TIME 00:00" in rig.keys("WAIT:9 RETURN RETURN WAIT:9").text
    assert "TIME 01:01" in rig.keys("SPACE WAIT:60 WAIT:0.1*10").text
    assert "TIME 01:01" in rig.win().keys("WAIT:9").text


def test_the_clock_shows_at_most_99_59(rig):
    assert "TIME 99:59" in rig.keys("SPACE WAIT:6001").text


def test_esc_hides_the_field_and_halts_the_clock_until_resume(rig):
    before = rig.keys("SPACE Z WAIT:3").machine.frame()
    assert not field(rig.keys("ESC WAIT:100"))
    assert "RESUME" in rig.inverse_text
    assert rig.keys("RIGHT LEFT RETURN").machine.frame() == before
    assert "TIME 00:04" in rig.keys("WAIT:1").text


def test_abort_reveals_the_entire_field_and_then_any_key_returns(rig):
    assert field(rig.keys("RETURN ESC RIGHT RETURN")) == "   1*/   11/   11/  12*/  1*2"
    assert "DIFFICULTY" in rig.keys("X").text


def test_abort_before_the_first_reveal_still_shows_a_field():
    assert Rig().keys(f"{START} ESC RIGHT RETURN").text.count("*") == 37


def test_a_key_still_held_from_play_does_not_dismiss_the_ending(rig):
    rig.at(4, 0).machine.hold(" ")
    assert "BOOM" in rig.keys("WAIT:0.1*30").text


def test_nor_does_a_terminals_own_key_repeat(rig):
    rig.at(4, 0)
    for wait in (0.5, 0.03, 0.03, 1):
        rig.machine.press_unless_held(" ")
        assert "BOOM" in rig.keys(f"WAIT:{wait}").text
    rig.machine.press_unless_held(" ")
    assert "DIFFICULTY" in rig.text


def test_losing_focus_pauses_a_running_game(rig):
    rig.keys("SPACE").machine.signal(Signal.AWAY)
    assert "RESUME" in rig.text


def test_the_sliders_keep_their_values_between_games_and_across_reset():
    rig = Rig("--height 9").keys("SPACE RIGHT Z*3 RETURN ESC RIGHT RETURN X RESET X")
    assert "WIDTH 21" in rig.text
    assert "HEIGHT 9" in rig.text


@pytest.mark.parametrize(("rule", "firsts"), [("risky", "!0123"), ("safe", "0123"), ("open", "0")])
def test_the_first_move_rule(rule, firsts):
    rigs = (Rig(f"--level 9 --first-move {rule} --seed {seed}") for seed in range(60))
    assert {rig.keys(f"{START} SPACE").game.faces()[0][0] for rig in rigs} == set(firsts)


def test_a_seed_repeats_a_field():
    first, again, other = (
        Rig("--seed", n).keys(f"{START} SPACE").game.layout.mines for n in (5, 5, 6)
    )
    assert first == again != other


def test_a_given_field_starts_at_its_s_and_is_never_altered(board):
    assert Rig("--board", board("*../..S")).scene.cursor == (2, 1)
    assert "BOOM" in Rig("--no-guess --board", board("*../...")).keys("SPACE").text


def test_the_tallest_field_still_says_which_keys_work():
    rig = Rig("--width 40 --height 22 --coach --seed 1").keys(START)
    assert rig.lines[1:23] == [":" * 40] * 22
    assert "SPACE=REVEAL" in rig.lines[0]
    assert "BOOM" in rig.keys("SPACE").lose().lines[0]
    assert "ANY OTHER KEY" in rig.keys("WAIT:3").lines[0]


def test_revealing_a_number_does_not_chord(board):
    rig = Rig("--board", board("*../.../...")).at(1, 1, "SPACE").at(0, 0, "RETURN")
    assert rig.at(1, 1, "SPACE").squares(rig.game.state.opened) == [(1, 1)]
