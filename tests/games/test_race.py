"""Racing whoever has won a field before."""

import pytest

from apple2ui.engine.formats.challenge import Challenge, write_challenge
from apple2ui.engine.formats.reading import read_text
from apple2ui.engine.race import Rival
from apple2ui.machine.charset import Style
from apple2ui.play.export import WRITERS, code_of
from tests.rig import NEW_PLAYER, Rig

CODE = "5x3:0,1,u2008"


def line(code=CODE, name="Cy", seconds=8.25):
    return write_challenge(Challenge(next(read_text(code).layouts), Rival(name, seconds)))


def bars(rig):
    """How many cells of each bar are lit."""
    lit = [column for column, row in rig.styled(Style.INVERSE) if row == rig.find("You").row]
    return sum(column < 20 for column in lit), sum(column >= 20 for column in lit)


@pytest.fixture
def rig(board):
    """Ann has cleared a quarter of a field at once, half by 8 seconds, and all by 10."""
    rig = Rig("sequel --coach --board", board("S*.*.*."))
    return rig.keys("SPACE WAIT:8 RIGHT*2 SPACE WAIT:2").win()


def test_a_bar_follows_the_winners_own_pace_and_shows_none_of_their_squares(rig):
    assert bars(rig.keys("F4 P SPACE WAIT:7")) == (3, 2)
    field = rig.lines[2:12]
    assert bars(rig.keys("WAIT:2")) == (3, 4)
    assert bars(rig.keys("WAIT:2")) == (3, 8)
    assert rig.lines[2:12] == field


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(7.5, "2.50 s ahead of Ann"), (11, "1.00 s behind Ann"), (10, "dead heat")],
)
def test_another_player_races_that_win_and_the_result_compares_the_two(rig, seconds, words):
    code = code_of(rig.context.last_game())
    rig.keys(f"{NEW_PLAYER} TYPE:Bob RETURN ESC").machine.bring(code)
    assert words in rig.keys(f"SPACE WAIT:{seconds}").win().text


def test_the_rival_is_the_fair_win_on_the_very_same_mines_and_no_practice(rig):
    rig.keys("F4 P SPACE WAIT:1 H").win().keys("F4 P SPACE WAIT:6").win()
    rig.keys("F4 P SPACE WAIT:8").win().keys("F4 P SPACE WAIT:2").lose()
    assert rig.keys("F4 P").session.rival[:2] == ("your best", 10)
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
    assert copied == [line(code_of(rig.context.last_game()), "Ann", 10)]
    friend.machine.bring(copied[0])
    assert bars(friend.keys("SPACE WAIT:5")) == (3, 7)
    assert "5.00 s ahead of Ann" in friend.win().words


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


def test_a_win_from_part_way_through_sets_no_time_to_race(file):
    rig, copied = Rig("lessons", file("@board o.*.*/.....")).keys("SPACE RETURN"), []
    rig.machine.copy_text = copied.append
    rig.at(1, 0, "SPACE WAIT:2").win().keys("WAIT:1 F4 C")
    assert "won" in rig.text.lower()
    assert "won this" not in copied[0]


def test_a_race_says_who_is_to_be_beaten_before_it_starts_and_after_a_quit(tmp_path):
    rig = Rig("sequel", folder=tmp_path)
    rig.machine.bring(line())
    assert "Beat Cy: 8.25 s" in rig.text
    rig.keys("SPACE WAIT:2").close()
    rig = Rig("sequel", folder=tmp_path).keys("X")
    assert "Beat Cy: 8.25 s" in rig.text
    assert "6.25 s ahead of Cy" in rig.keys("RETURN").win().text


def test_a_rival_is_not_found_on_another_field_with_the_same_top_rows():
    rig = Rig("sequel")
    rig.machine.bring(line())
    rig.machine.bring("5x5:0,1,u2008000")
    assert (rig.game.grid.height, rig.session.rival) == (5, None)


def test_the_set_up_offers_a_paste_and_each_challenge_and_win(rig):
    rig.machine.pasted_text = line
    rig.keys(f"{NEW_PLAYER} TYPE:Bob RETURN ESC X R").click("Paste")
    assert rig.session.rival.name == "Cy"
    assert "Cy 5x3 8.25 s Ann 7x1 10.00 s" in rig.keys("RESET X R").words
    assert "Beat Ann: 10.00 s" in rig.click("Ann").text
    assert rig.keys("SPACE WAIT:1").win().session.worth.challenges


def test_c_copies_the_game_on_the_screen_whoever_is_playing_by_now(rig):
    copied = []
    rig.machine.copy_text = copied.append
    rig.keys(f"{NEW_PLAYER} TYPE:Bob RETURN ESC N SPACE RESET X {NEW_PLAYER} TYPE:Ann RETURN ESC")
    rig.keys(f"2 SPACE WAIT:7 {NEW_PLAYER} TYPE:Bob RETURN ESC").win().keys("C")
    assert read_text(copied[0]).layout.mines == rig.game.layout.mines
    assert copied[0].startswith("Ann won this Minefield in 7.00 s")


@pytest.mark.parametrize(
    ("keys", "was_paused"), [("", False), ("ESC RETURN", True), ("F1 ESC", True)]
)
def test_the_result_and_the_challenge_say_that_a_game_was_paused(keys, was_paused):
    rig = Rig("sequel").keys(f"X 2 ESC RETURN SPACE WAIT:5 {keys}").win()
    assert ("With a pause" in rig.words) is was_paused
    assert read_text(rig.keys("C").machine.notices[-1]).rival.was_paused is was_paused
    assert rig.context.last_game().was_paused is was_paused


@pytest.mark.parametrize("sight", ["lose", "abort", "watch", "seed"])
def test_no_challenge_comes_from_mines_that_were_seen(sight, file):
    def meet():
        rig.keys("RESET X 2") if sight == "seed" else rig.machine.bring(CODE)
        return rig

    rig = Rig("sequel --seed 1" if sight == "seed" else "sequel")
    if sight == "watch":
        won = Rig("sequel --board", CODE, player="Cy").keys("SPACE WAIT:1").win()
        rig.machine.bring(file(WRITERS[".evf"](won.context.last_game())))
        rig.keys("ESC")
    elif sight == "abort":
        meet().keys("ESC RIGHT RETURN")
    else:
        meet().keys("SPACE WAIT:1").lose()
    assert "you have seen these mines" in meet().keys("SPACE WAIT:1").win().words
    assert "won this" not in rig.keys("C").machine.notices[-1]


def test_a_friend_with_no_name_has_a_capital_only_at_the_start_of_an_entry():
    rig = Rig("sequel")
    rig.machine.bring(line(name=""))
    assert "Beat your friend" in rig.words
    assert "Your friend" in rig.keys("RESET X R").words


def test_the_races_lead_with_the_latest_challenge():
    rig = Rig("sequel")
    for name, code in (("Bob", "5x3:0,1,u2008"), ("Cy", "5x3:0,1,u2004"), ("Di", "5x3:0,1,u2002")):
        rig.machine.bring(f"{name} won this Minefield in 9 s: {code}")
    words = rig.keys("RESET X R").words
    assert words.index("Di") < words.index("Cy") < words.index("Bob")
