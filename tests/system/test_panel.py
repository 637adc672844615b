import pytest

from apple2ui.machine.switches import Monitor
from apple2ui.play.settings import NO_GUESS
from tests.rig import START, Rig


@pytest.mark.parametrize(
    "program", ["classic", "disk", "shapes", "mines", "lessons", "typed", "crossing"]
)
def test_f1_opens_the_panel_in_any_program_and_esc_goes_back(program):
    rig = Rig(program)
    title = rig.text
    assert "Control Panel" in rig.keys("F1").text
    assert rig.keys("ESC").text == title


def test_the_panel_hides_the_field_and_halts_the_clock():
    rig = Rig("--seed 1").keys(f"{START} SPACE WAIT:2 F1 WAIT:50")
    assert ":::" not in rig.text
    assert "TIME 00:03" in rig.keys("F1 WAIT:1").text


def test_changes_show_at_once_and_last(tmp_path):
    rig = Rig(folder=tmp_path).keys("F1 RIGHT Z RIGHT*2")
    assert "APPLE II+" in rig.text
    assert rig.machine.monitor is Monitor.AMBER
    rig.close()
    later = Rig(folder=tmp_path).machine
    assert (later.hardware.name, later.monitor) == ("II+", Monitor.AMBER)


def test_a_flag_overrides_a_setting_for_that_run_only(tmp_path):
    Rig(folder=tmp_path).keys("F1 Z RIGHT*2 ESC SPACE RIGHT").close()
    flagged = Rig("--monitor white --width 9", folder=tmp_path).keys(
        "F1 Z*2 RIGHT ESC SPACE Z RIGHT"
    )
    assert flagged.machine.monitor is Monitor.WHITE
    flagged.close()
    later = Rig(folder=tmp_path).keys("SPACE")
    assert later.machine.monitor is Monitor.AMBER
    assert "WIDTH 21" in later.text
    assert "HEIGHT 16" in later.text


def test_a_rule_changed_before_the_first_move_applies_to_the_waiting_field():
    open_first_move = "F1 Z*8 RIGHT ESC"
    for seed in range(5):
        rig = Rig(f"--level 9 --seed {seed}").keys(f"{START} {open_first_move} SPACE")
        assert rig.game.faces()[0][0] == "0"


def test_a_rule_changed_after_the_first_move_leaves_the_field_alone():
    rig = Rig("--level 9 --seed 1").keys(f"{START} SPACE")
    layout = rig.game.layout
    assert rig.keys("F1 Z*9 RIGHT ESC").game.layout is layout
    assert rig.context.settings[NO_GUESS]


def test_a_name_is_typed_with_a_and_z_as_letters():
    assert Rig().keys("F1 Z*7 RETURN TYPE:Zaq LEFT k RETURN").context.player == "Zak"


@pytest.mark.parametrize(
    ("name", "shown"), [("Zoë", "ZOE"), ("Иван", "IVAN"), ("\x1b[2J", "?[2J"), ("x" * 999, "XXX..")]
)
def test_any_name_is_shown_as_well_as_the_character_set_allows(name, shown):
    assert shown in Rig("--player", name).keys("F1").text


def test_colour_games_default_to_the_colour_monitor_unless_another_was_chosen():
    assert Rig().machine.monitor is Monitor.GREEN
    assert Rig("mines").keys("F1").machine.monitor is Monitor.COLOR
    assert Rig("mines --monitor amber").machine.monitor is Monitor.AMBER


@pytest.mark.parametrize(
    ("flags", "shown"), [("", "Off"), ("--grade easy", "On, by grade"), ("--no-guess", "On")]
)
def test_the_panel_says_whether_no_guess_is_in_force(flags, shown):
    rig = Rig(flags).keys("F1")
    assert rig.lines[rig.find("No-guess").row][19:-1].strip() == shown
