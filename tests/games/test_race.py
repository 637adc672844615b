"""Racing whoever has won a field before."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine.formats.reading import read_text
from apple2ui.engine.race import write_challenge
from apple2ui.machine.charset import Style
from apple2ui.play.export import WRITERS, code_of
from tests.rig import NEW_PLAYER, Rig

CODE = "5x3:0,1,u2008"


def bars(rig):
    """How many cells of each bar are lit."""
    lit = [column for column, row in rig.styled(Style.INVERSE) if row == 20]
    return sum(column < 16 for column in lit), sum(column >= 16 for column in lit)


@pytest.fixture
def rig(board):
    """Ann has cleared a quarter of a field at once, half by 8 seconds, and all by 10."""
    rig = Rig("sequel --coach --board", board("S*.*.*."))
    return rig.keys("SPACE WAIT:8 RIGHT*2 SPACE WAIT:2").win()


def test_a_bar_follows_the_winners_own_pace_and_shows_none_of_their_squares(rig):
    assert bars(rig.keys("F4 P SPACE WAIT:7")) == (3, 3)
    field = rig.lines[2:19]
    assert bars(rig.keys("WAIT:2")) == (3, 6)
    assert bars(rig.keys("WAIT:2")) == (3, 12)
    assert rig.lines[2:19] == field


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(7.5, "2.50 s ahead of Ann"), (11, "1.00 s behind Ann"), (10, "dead heat")],
)
def test_another_player_races_that_win_and_the_result_compares_the_two(rig, seconds, words):
    code = code_of(rig.context.last_game())
    rig.keys(f"{NEW_PLAYER} TYPE:Bob RETURN ESC").machine.bring(code)
    assert words in rig.keys(f"SPACE WAIT:{seconds}").win().text


def test_the_rival_is_the_fastest_win_without_help_on_the_very_same_mines(rig):
    rig.keys("F4 P SPACE WAIT:1 H").win().keys("F4 P SPACE WAIT:6").win()
    rig.keys("F4 P SPACE WAIT:2").lose()
    assert rig.keys("F4 P").session.rival[:2] == ("Your best", 6)
    rig.machine.bring("S.*.*.*")
    assert rig.session.rival is None


def test_a_seeded_field_is_raced_once_its_mines_are_laid():
    rig = Rig("sequel --seed 1").keys("SPACE 2 SPACE WAIT:5").win()
    assert rig.keys("N SPACE").session.rival.seconds == 5


def test_a_race_goes_on_after_a_resume(board, tmp_path):
    rig = Rig("sequel --board", board("S*.*."), folder=tmp_path).keys("SPACE WAIT:3").win()
    rig.keys("F4 P SPACE").close()
    assert Rig("sequel", folder=tmp_path).keys("X RETURN").session.rival.seconds == 3


def test_an_imported_win_is_raced(rig, file):
    replay = file(WRITERS[".evf"](rig.context.last_game()), "won.evf")
    assert bars(Rig("sequel --board", replay).keys("SPACE WAIT:9")) == (3, 7)


def test_the_copied_line_is_raced_in_minefield_ii_wherever_it_is_pasted(rig):
    copied, friend = [], Rig(player="Bob")
    rig.machine.copy_text = copied.append
    rig.keys("C")
    assert copied == [f"Ann won this Minefield in 10.00 s: {code_of(rig.context.last_game())}"]
    friend.machine.bring(copied[0])
    assert bars(friend.keys("SPACE WAIT:5")) == (3, 7)
    assert "5.00 s ahead of Ann" in friend.win().text


@pytest.mark.parametrize("ending", [Rig.lose, lambda rig: rig.keys("H").win()])
def test_a_game_that_sets_no_time_is_copied_as_its_code(rig, ending):
    copied = []
    rig.machine.copy_text = copied.append
    ending(rig.keys("F4 P SPACE WAIT:1")).keys("F4 C")
    assert copied == [code_of(rig.context.last_game())]


def test_a_login_name_is_not_in_the_line(board, monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "secret")
    rig = Rig("sequel --board", board("S*."), player=None).keys("SPACE WAIT:1").win().keys("C")
    assert rig.machine.notices[-1].startswith("Send this to a friend: I won this")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"I won this Minefield in 8.25 s: {CODE}", "Your friend"),
        (f"> Hi! Jo Ann won this\r\nMinefield in 8,25 s:\r\n{CODE}\r\n", "Jo Ann"),
        (f"[12:01] jo: ANN WON THIS MINEFIELD IN 8.25 S: {CODE} beat that", "ANN"),
        (f"Look at that. J. Smith won this Minefield in 8.25 s (2026-13-45): {CODE}", "J. Smith"),
    ],
)
def test_the_line_is_read_as_mail_and_chat_pass_it_on(text, name):
    assert read_text(text).challenger[:2] == (name, 8.25)


@given(st.text(), st.integers(1, 99_999))
def test_no_name_spoils_the_line(name, hundredths):
    line = write_challenge(name, hundredths / 100, CODE)
    boards = read_text(line)
    assert line.isprintable()
    assert boards.challenger.seconds == hundredths / 100
    assert [layout.mines for layout in boards.layouts] == [next(read_text(CODE).layouts).mines]


def test_a_win_from_part_way_through_sets_no_time_to_race(file):
    rig, copied = Rig("lessons", file("@board o.*.*/.....")).keys("SPACE RETURN"), []
    rig.machine.copy_text = copied.append
    rig.at(1, 0, "SPACE WAIT:2").win().keys("WAIT:1 F4 C")
    assert "won" in rig.text.lower()
    assert "won this" not in copied[0]
