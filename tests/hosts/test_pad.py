from apple2ui.hosts.pad import Pad
from apple2ui.machine.keys import PadButton
from tests.rig import START, THE_DISK, Rig


def plugged_in():
    rig = Rig("sequel --seed 1").keys(f"{START} SPACE")
    return rig, Pad(rig.machine, lambda: None)


def test_the_d_pad_steps_once_for_each_arm_that_goes_down():
    rig, pad = plugged_in()
    for direction in ((1, 0), (1, 1), (0, 1), (0, 0), (1, 0)):
        pad.on_d_pad(*direction)
    pad.on_d_pad(0, 0)
    assert rig.keys("WAIT:5").scene.cursor == (2, 1)


def test_a_held_d_pad_repeats_after_a_moment_until_it_is_let_go():
    rig, pad = plugged_in()
    pad.on_d_pad(1, 0)
    assert rig.keys("WAIT:0.25").scene.cursor == (1, 0)
    assert rig.keys("WAIT:0.25").scene.cursor == (4, 0)
    pad.set_focused(False)
    assert rig.keys("WAIT:1").scene.cursor == (4, 0)


def test_start_pauses_and_back_opens_the_disk():
    rig, pad = plugged_in()
    pad.on_button(PadButton.START)
    assert "RESUME" in rig.text
    pad.on_back()
    assert THE_DISK in rig.text


def test_unplugging_pauses_and_centres_the_stick():
    rig, pad = plugged_in()
    pad.on_stick(1, 1)
    pad.let_go()
    pad.on_unplugged()
    assert "RESUME" in rig.text
    assert rig.machine.joystick.axes == (127, 127)


def test_a_window_in_the_background_ignores_the_controller():
    rig, pad = plugged_in()
    pad.set_focused(False)
    pad.on_stick(1, 0)
    assert rig.keys("WAIT:1").scene.cursor == (0, 0)
