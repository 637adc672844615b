import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rig import START, Rig


@pytest.fixture
def rig():
    return Rig("sequel --width 35 --height 17").keys(START)


def test_the_axes_read_as_on_the_apple(rig):
    assert rig.machine.joystick.axes == (127, 127)
    assert rig.keys("STICK:-1,1").machine.joystick.axes == (0, 255)


def test_inside_the_dead_zone_nothing_moves_and_nothing_wakes(rig):
    assert rig.keys("STICK:0.15,0.15 WAIT:9").scene.cursor == (0, 0)
    assert rig.machine.wake_at() is None


@given(st.floats(0.25, 1), st.floats(0, 0.29), st.floats(0, 0.5))
def test_a_flick_moves_exactly_one_square(tilt, seconds, slant):
    rig = Rig("sequel").keys(f"{START} STICK:{tilt:.2f},{tilt * slant:.2f} WAIT:{seconds:.2f}")
    assert rig.keys("STICK:0,0 WAIT:5").scene.cursor == (1, 0)


@pytest.mark.parametrize(("tilt", "squares"), [(0.4, 4), (0.6, 9), (1, 18)])
@pytest.mark.parametrize("wait", ["WAIT:1.32", "WAIT:0.01*132"])
def test_a_held_stick_moves_in_proportion(rig, tilt, squares, wait):
    assert rig.keys(f"STICK:{tilt},0 {wait}").scene.cursor == (1 + squares, 0)


def test_a_host_that_sleeps_until_it_is_woken_sees_every_step(rig):
    machine = rig.keys("STICK:0,1").machine
    rows = []
    while machine.now < 0.6:
        machine.advance(machine.wake_at())
        rows.append(rig.scene.cursor.row)
    assert rows == list(range(1, 1 + len(rows)))
    assert rig.keys("STICK:0,0").machine.wake_at() is None


def test_button_0_reveals_or_chords_and_button_1_marks(board):
    rig = Rig("sequel --board", board("*../.../..*")).keys("BUTTON:1 STICK:1,0 STICK:0,0 BUTTON:0")
    assert rig.game.faces()[0] == "#1:"
    assert rig.keys("BUTTON:0").game.faces()[0] == "#10"


@pytest.mark.parametrize("gap", [0, 0.008, 0.04])
@pytest.mark.parametrize("first", ["1,0", "0,1"])
@pytest.mark.parametrize("tilt", ["0.5,0.5", "1,1"])
def test_axes_that_are_reported_apart_make_one_diagonal_step(rig, first, tilt, gap):
    half = first.replace("1", tilt.split(",")[0])
    rig.keys(f"STICK:{half} WAIT:{gap} STICK:{tilt} WAIT:0.1 STICK:{half} STICK:0,0")
    assert rig.scene.cursor == (1, 1)


@pytest.mark.parametrize("tilt", [0.3, 1])
def test_a_button_does_not_overtake_a_push(rig, tilt):
    assert rig.keys(f"STICK:{tilt},0 BUTTON:1").game.faces()[0].startswith(":#")
