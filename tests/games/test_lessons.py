"""The Mines-Elements of Degner's manual."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.errors import InputError
from apple2ui.games.lessons.document import read_document
from apple2ui.machine.keys import Cell
from tests.rig import Rig

MINE, SAFE, NUMBER = Cell(17, 2), Cell(19, 2), Cell(17, 3)


@pytest.fixture
def rig(file):
    return Rig("lessons", file("Try:\n@board *../ooo\nDone.")).keys("SPACE")


def test_the_sample_plays_by_keyboard():
    rig = Rig("lessons --coach --no-guess").keys("SPACE")
    for session in list(rig.app.in_hand.in_play):
        rig.keys("RETURN")
        for _ in range(99):
            rig.keys("" if session.game.outcome else "H SPACE")
        assert "YOU WIN" in rig.text
        rig.keys("ESC")


def test_the_text_scrolls_by_lines_and_pages():
    rig = Rig("lessons").keys("SPACE")
    top = rig.lines[:20]
    assert rig.keys("Z").lines[:19] == top[1:]
    assert "new mines" in rig.keys("SPACE*20 <").text
    assert rig.keys("LEFT*20").lines[:20] == top


def test_left_selects_an_element_which_gets_a_dotted_line(rig):
    assert "........" not in rig.text
    assert "........" in rig.mouse("L+ L-", MINE).text
    assert not rig.game.moves
    assert "........" not in rig.keys("CLICK:2,0").text


@pytest.mark.parametrize("interclick", ["M+ L+ L- M-", "M+ R+ R- M-"])
def test_an_interclick_on_an_unselected_element_opens_the_full_game(rig, interclick):
    assert "OBERON-MINES" in rig.mouse(interclick, MINE).text
    assert "Try:" in rig.keys("SPACE Q").text


def test_a_selected_element_reveals_marks_and_multiselects(rig):
    rig.keys("RETURN").mouse("R+ R-", MINE).mouse("L+ R+ L- R-", NUMBER)
    assert rig.game.faces()[0] == "#1:"
    assert "YOU WIN" in rig.mouse("L+ L-", Cell(21, 2)).text


def test_middle_shows_the_mines_to_find_and_its_interclicks_restart_and_show_scores(rig):
    assert "1 mine to find" in rig.keys("RETURN").mouse("M+ M-", MINE).text
    assert not rig.mouse("L+ L-", SAFE).mouse("M+ L+ L- M-", MINE).game.started
    assert "HIGH SCORES" in rig.mouse("M+ R+ R- M-", MINE).text


def test_a_new_game_abandons_the_one_in_progress(rig):
    old = rig.keys("RETURN").mouse("L+ L-", SAFE).game
    rig.keys("N SPACE")
    assert old.outcome == "abandoned"


def test_a_started_boards_clock_runs_only_while_the_text_is_shown(rig):
    rig.keys("RETURN").mouse("L+ L-", SAFE).keys("ESC WAIT:3 F1 WAIT:50 ESC RETURN")
    assert ":-) 3 " in rig.text


def test_a_saved_board_resumes_only_with_the_same_text(file, tmp_path):
    one, other = (file(f"{name}\n@board .*.", f"{name}.txt") for name in ("one", "other"))
    Rig("lessons", one, folder=tmp_path).keys("SPACE RETURN LEFT*2 SPACE").close()
    assert "RESUME" not in Rig("lessons", other, folder=tmp_path).keys("SPACE").text
    assert "RESUME" in Rig("lessons", one, folder=tmp_path).keys("SPACE").text


def test_a_board_is_a_preset_a_size_or_a_drawn_position():
    document = read_document("@Board Expert\r\n  @board 12x6 10\r\n@board o. / *s")
    sizes = [
        (field.grid.width, field.grid.height, field.mine_count) for field, _ in document.elements
    ]
    assert sizes == [(30, 16, 99), (12, 6, 10), (2, 2, 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a\n@board huge", "line 2: write @board"),
        ("@board 99x9 5", "a size is"),
        ("@board 5x5 20", "1 to 15 mines"),
        ("@board ../.", "same length"),
        ("@board o*", "still covered"),
    ],
)
def test_a_bad_text_is_refused_with_the_line(text, cause):
    with pytest.raises(InputError, match=cause):
        read_document(text)


@given(
    st.lists(
        st.sampled_from(["@board ", "\n", "o", "*", ".", "/", "# ", "9x9 9", "é"])
        | st.text(max_size=50)
    )
)
def test_any_text_fits_the_screen_or_gives_a_clear_error(parts):
    with suppress(InputError):
        assert all(len(line.text) <= 38 for line in read_document("".join(parts)).lines)


def test_the_first_lessons_cursor_does_not_start_on_its_mine():
    assert Rig("lessons").keys("SPACE RETURN SPACE").app.in_hand.in_play[0].game.outcome is None


@pytest.mark.parametrize("selected", ["", "RETURN"])
def test_the_wheel_and_the_page_keys_scroll(selected):
    rig = Rig("lessons").keys(f"SPACE {selected}")
    top = rig.lines[:8]
    rig.machine.wheel(1)
    assert rig.lines[:6] == top[2:]
    rig.machine.press(rig.machine.keypad_key("3"))
    assert "RULES" not in rig.text
    assert rig.keys("PAGEUP*2").lines[:8] == top


@pytest.mark.parametrize(
    "words", [" 12\N{MULTIPLICATION SIGN}8 15", " 12 x 8 15", " 12X8, 15", "12x8 15", " = 12*8 15"]
)
def test_a_size_reads_with_any_times_sign(words):
    ((field, _),) = read_document(f"@board{words}").elements
    assert (field.grid.width, field.grid.height, field.mine_count) == (12, 8, 15)


@pytest.mark.parametrize("mine", "XxMm")
def test_x_or_m_is_a_mine(mine):
    (one,), (other,) = (read_document(f"@board .{m}./ooo").elements for m in (mine, "*"))
    assert one.field.layout.mines == other.field.layout.mines


@pytest.mark.parametrize(
    "line",
    [
        "@baord 9x9 10",
        "@boardexpert",
        "@board 12x8",
        "- @board expert",
        "1. @board .*.",
        "`@board 9x9 10`",
        "Try this: @board .*./ooo",
    ],
)
def test_a_malformed_board_line_is_never_shown_as_text(line):
    with pytest.raises(InputError, match=r"line 2: .*@board"):
        read_document(f"Words\n{line}")


def test_a_sentence_may_mention_a_board_line():
    assert not read_document("Write @board expert for a big one.\n@bob says so.").elements
