import pytest

from apple2ui.machine.switches import Monitor
from apple2ui.play.settings import NO_GUESS
from tests.rig import NEW_PLAYER, START, Rig


@pytest.mark.parametrize(
    "program", ["classic", "disk", "shapes", "mines", "lessons", "typed", "crossing"]
)
def test_f1_opens_the_panel_in_any_program_and_esc_goes_back(program):
    rig = Rig(program)
    title = rig.text
    assert "Guide" in rig.keys("F1").text
    assert rig.keys("ESC").text == title


def test_the_panel_hides_the_field_and_halts_the_clock():
    rig = Rig("--seed 1").keys(f"{START} SPACE WAIT:2 F1 WAIT:50")
    assert ":::" not in rig.text
    assert "TIME 00:03" in rig.keys("F1 WAIT:1").text


def test_changes_show_at_once_and_last(tmp_path):
    rig = Rig(folder=tmp_path).keys("HELP:Machine PICK:Model RIGHT PICK:Monitor RIGHT*2")
    assert "APPLE II+" in rig.text
    assert rig.machine.monitor is Monitor.AMBER
    rig.close()
    later = Rig(folder=tmp_path).machine
    assert (later.hardware.name, later.monitor) == ("II+", Monitor.AMBER)


def test_a_flag_overrides_a_setting_for_that_run_only(tmp_path):
    Rig(folder=tmp_path).change("Monitor", "RIGHT*2").keys("SPACE RIGHT").close()
    flagged = (
        Rig("--monitor white --width 9", folder=tmp_path).change("Effects").keys("SPACE Z RIGHT")
    )
    assert flagged.machine.monitor is Monitor.WHITE
    flagged.close()
    later = Rig(folder=tmp_path).keys("SPACE")
    assert later.machine.monitor is Monitor.AMBER
    assert "WIDTH 21" in later.text
    assert "HEIGHT 16" in later.text


def test_a_rule_changed_before_the_first_move_applies_to_the_waiting_field():
    for seed in range(5):
        rig = Rig(f"--level 9 --seed {seed}").keys(START).change("First move").keys("SPACE")
        assert rig.game.faces()[0][0] == "0"


def test_a_rule_changed_after_the_first_move_leaves_the_field_alone():
    rig = Rig("--level 9 --seed 1").keys(f"{START} SPACE")
    layout = rig.game.layout
    assert rig.change("No-guess").game.layout is layout
    assert rig.context.settings[NO_GUESS]


def test_a_name_is_typed_with_a_and_z_as_letters():
    assert Rig().keys(f"{NEW_PLAYER} TYPE:Zaq LEFT k RETURN").context.player == "Zak"


@pytest.mark.parametrize(
    ("name", "shown"), [("Zoë", "ZOE"), ("Иван", "IVAN"), ("\x1b[2J", "?[2J"), ("x" * 999, "XXX..")]
)
def test_any_name_is_shown_as_well_as_the_character_set_allows(name, shown):
    assert shown in Rig("--player", name).keys("HELP:Game").text.upper()


def test_colour_games_default_to_the_colour_monitor_unless_another_was_chosen():
    assert Rig().machine.monitor is Monitor.GREEN
    assert Rig("mines").keys("F1").machine.monitor is Monitor.COLOR
    assert Rig("mines --monitor amber").machine.monitor is Monitor.AMBER


@pytest.mark.parametrize(
    ("flags", "shown"), [("", "Off"), ("--grade easy", "On"), ("--no-guess", "On")]
)
def test_the_panel_says_whether_no_guess_is_in_force(flags, shown):
    rig = Rig(flags).keys("HELP:Game")
    assert rig.lines[rig.find("No-guess").row][19:-1].strip() == shown


def test_turning_no_guess_off_drops_the_grade_that_kept_it_on():
    assert not Rig("--grade hard").change("No-guess").keys(START).session.field_in_force.guarantee


def test_the_rows_and_the_pages_go_round():
    assert "Coach" in Rig().keys("HELP:Game A").inverse_text
    assert "No-guess" in Rig().keys("HELP:Game Z*7").inverse_text
    assert "Story" in Rig().keys("F1 LEFT").inverse_text


def test_a_player_is_chosen_from_a_list_of_all_who_have_games(tmp_path, monkeypatch):
    for login, player in (("other", None), ("me", "Cy"), ("me", "Bob")):
        monkeypatch.setattr("getpass.getuser", lambda login=login: login)
        Rig(folder=tmp_path, player=player).keys(f"{START} SPACE RESET").close()
    rig = Rig(folder=tmp_path, player=None).keys("HELP:Game PICK:Player RETURN")
    assert "Bob 1 game Cy 1 game other 1 game Somebody new..." in rig.words
    assert rig.click("Cy").context.player == "Cy"
    assert rig.keys("LEFT").context.player == "Bob"


def test_going_back_to_the_login_name_does_not_let_it_leave_the_machine(monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "secret")
    rig = Rig().change("Player").keys(f"{START} SPACE RESET")
    assert (rig.context.player, rig.context.last_game().public_name) == ("secret", "")
