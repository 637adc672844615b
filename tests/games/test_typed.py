"""Romasz and Veres's manual."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine.grid import Grid
from apple2ui.games.typed.prompt import TypingError, read_square, square_name
from apple2ui.machine.colors import Color
from tests.rig import Rig


@pytest.fixture
def rig(board):
    return Rig("typed --board", board("/".join(["*........", *["........."] * 6, "........*"])))


def finish(rig):
    while not rig.game.outcome:
        rig.type(square_name(rig.squares(rig.game.layout.safe & ~rig.game.state.opened)[0]))
    return rig


@pytest.mark.parametrize(
    ("lines", "size"),
    [
        (["1"], (9, 9, 10)),
        (["2"], (16, 16, 40)),
        (["expert"], (30, 16, 99)),
        (["4", "99 9 9", "20x12, 40"], (20, 12, 40)),
    ],
)
def test_after_the_name_comes_the_choice_of_board(lines, size):
    game = Rig("typed").type("Bob", *lines).game
    assert (game.grid.width, game.grid.height, game.mine_count) == size


@pytest.mark.parametrize("text", ["B2", "b2", " B 2", "2B", "b,02"])
def test_a_move_is_a_row_and_a_column(rig, text):
    assert rig.type(text).game.faces()[1] == ":1:::::::"


def test_h8_is_still_a_square(rig):
    assert rig.type("H8").game.faces()[7] == ":::::::1:"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "SUCH AS"),
        ("BB", "SUCH AS"),
        ("Z1", "A TO H"),
        ("A0", "1 TO 9"),
        ("A10", "1 TO 9"),
        ("B2", "ALREADY"),
        ("P", "BETWEEN GAMES"),
        ("HINT", "COACH IS OFF"),
    ],
)
def test_anything_else_gets_a_reason_and_costs_no_move(rig, text, reason):
    assert reason in rig.type("B2", text).text
    assert len(rig.game.moves) == 1


def test_s_swaps_to_flagging_which_toggles_and_prevents_a_click(rig):
    assert "IS FLAGGED" in rig.type("S", "A1", "S", "A1").text
    assert "BOOM" in rig.type("S", "A1", "S", "A1").text


def test_the_flag_count_goes_negative(rig):
    assert "FLAGS -1" in rig.type("S", "A1", "A2", "A3").lines[0]


def test_a_win_flags_every_bomb_and_so_leaves_no_flags(rig):
    assert "FLAGS 0" in finish(rig).lines[0]


def test_the_timer_counts_seconds(rig):
    assert "TIME 75" in rig.type("B2").keys("WAIT:75").lines[0]


def test_esc_pauses(rig):
    assert "HALTED" in rig.type("B2").keys("ESC WAIT:9").text
    assert "TIME 0" in rig.keys("RETURN").lines[0]


def test_h_is_help_and_c_returns(rig):
    before = rig.type("B2").text
    assert "SWAP CLICKING" in rig.type("h").text
    assert rig.type("c").text == before


def test_x_exits(rig):
    assert not rig.type("X").machine.running


def test_tiles_are_grey_yellow_green_and_red(rig):
    rig.type("B2", "S", "C3", "S")
    assert rig.colors_at(rig.find("[]"))[1] == Color.GREY
    assert rig.colors_at(rig.find("##"))[1] == Color.YELLOW
    assert rig.colors_at(rig.find(" 1[]"))[1] == Color.DARK_GREEN
    assert rig.type("A1").colors_at(rig.find("*"))[1] == Color.RED


def test_statistics_belong_to_the_name_on_the_welcome_screen(tmp_path):
    finish(Rig("typed --no-guess", folder=tmp_path).type("Bob", "1", "E5").keys("WAIT:30")).close()
    bob, eve = (
        Rig("typed", folder=tmp_path).type(name, "P").text.split() for name in ("BOB", "Eve")
    )
    assert " ".join(bob[3:15]) == "GAMES PLAYED 1 GAMES WON 1 FASTEST BEGINNER - NO-GUESS 30.0 S"
    assert eve[3:6] == ["GAMES", "PLAYED", "0"]


def test_statistics_leave_out_the_other_games(board, tmp_path):
    Rig("--board", board("S*"), folder=tmp_path).win().close()
    assert "GAMES PLAYED 0" in " ".join(Rig("typed", folder=tmp_path).type("", "P").text.split())


def test_the_name_lasts_only_for_this_run(cli, tmp_path):
    cli("typed", "--keys", "TYPE:Quentin7 RETURN", "--data-dir", tmp_path)
    assert "QUENTIN7" not in cli("typed", "--keys", "", "--data-dir", tmp_path).out


def test_the_coach_takes_words_since_h_and_p_are_taken():
    rig = Rig("typed --coach --no-guess --seed 1").type("", "1", "E5", "hint")
    assert f"(AT {square_name(rig.scene.cursor)})" in rig.text
    mine = square_name(rig.squares(rig.game.layout.mines)[0])
    assert "Chance of a mine" in rig.type(f"odds {mine}").text
    assert rig.type(mine, "undo").game.outcome is None


@given(st.text("AbPz019 ,²ß", max_size=5))
def test_any_text_is_a_square_on_the_board_or_a_reason(text):
    with suppress(TypingError):
        assert read_square(text, Grid(30, 16)) in Grid(30, 16)


@pytest.mark.parametrize(("level", "numbers"), [("2", range(1, 17)), ("3", (1, 5, 10, 25, 30))])
def test_column_numbers_are_written_across(level, numbers):
    assert set(Rig("typed").type("", level).text.split()) >= set(map(str, numbers))


def test_the_square_being_typed_lights_up_with_its_labels():
    rig = Rig("typed --model ii+").type("", "2").keys("TYPE:c13")
    assert rig.inverse_text == "13C[]C"
