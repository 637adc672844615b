"""The controls that every screen shares, by mouse and by stick."""

import pytest

from apple2ui.machine.keys import Button, Cell, Mouse, Point
from apple2ui.play.settings import PLAYER
from tests.rig import NEW_PLAYER, Rig


def value_of(rig, label):
    return int(next(filter(str.isdigit, rig.line_with(label))))


def test_a_slider_in_text_steps_by_either_arrow():
    rig = Rig("sequel").keys("SPACE")
    left, row = rig.find("< 20 >")
    rig.mouse("L+ L-", Cell(left + 5, row)).mouse("L+ L-", Cell(left + 5, row))
    assert value_of(rig.mouse("L+ L-", Cell(left, row)), "Width") == 21


def test_a_click_on_a_track_sets_it_and_its_ends_step():
    rig = Rig("mines").keys("SPACE 4")
    row = rig.find("WIDTH").row + 1
    assert value_of(rig.mouse("L+ L-", Cell(2, row)), "WIDTH") == 5
    assert value_of(rig.mouse("L+ L-", Cell(38, row)), "WIDTH") == 6


def test_a_stick_spells_a_name_and_rubs_a_letter_out():
    right, down, left = (
        f"STICK:{way} WAIT:0.1 STICK:0,0 WAIT:0.1" for way in ("1,0", "0,1", "-1,0")
    )
    rig = Rig().keys(f"{NEW_PLAYER} {right} {down} {right} {right} {left} BUTTON:0")
    assert rig.context.settings[PLAYER] == "Ba"


def test_a_click_on_either_half_of_a_lists_bar_turns_a_page():
    rig = Rig("sequel --coach")
    rig.machine.host_keys = [(f"F{number}", "Nothing") for number in range(20, 40)]
    rig.keys("SPACE 1 HELP:Keys")
    for row, is_at_the_top in ((20, False), (5, True)):
        for _ in range(3):
            rig.mouse("L+ L-", Cell(39, row))
        assert ("SPACE  Open" in rig.text) == is_at_the_top


@pytest.mark.parametrize("graphics", ["on", "off"])
def test_a_click_on_a_fields_bar_goes_to_that_part_of_it(graphics):
    rig = Rig(f"sequel --width 100 --height 100 --graphics {graphics}").keys("SPACE Z Z Z RETURN")
    bars = [box for box, action in rig.screen.hotspots if "_jump" in repr(action)]
    assert len(bars) == 2
    for bar in bars:
        middle = Point(bar.x + bar.width // 2, bar.y + bar.height // 2)
        for pressed in (True, False):
            rig.machine.mouse(Mouse(Button.LEFT, pressed, middle))
    view = rig.screen.pane.picture if graphics == "on" else rig.screen.pane.text
    assert 50 in view.columns
    assert 50 in view.rows
