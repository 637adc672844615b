from apple2ui.hosts.window.input.pad import Pad
from tests.rig import START, THE_DISK, Rig


def plugged_in():
    rig = Rig("sequel --seed 1").keys(f"{START} SPACE")
    return rig, Pad(rig.machine, lambda: None)


def test_the_d_pad_steps_once_for_each_arm_that_goes_down():
    rig, pad = plugged_in()
    for direction in ((1, 0), (1, 1), (0, 1), (0, 0), (1, 0)):
        pad.on_pad(*direction)
    assert rig.keys("WAIT:5").scene.cursor == (2, 1)


def test_start_pauses_and_back_opens_the_disk():
    rig, pad = plugged_in()
    pad.on_start()
    assert "RESUME" in rig.text
    pad.on_back()
    assert THE_DISK in rig.text


def test_unplugging_pauses_and_centres_the_stick():
    rig, pad = plugged_in()
    pad.on_stick(1, 1)
    pad.on_unplugged()
    assert "RESUME" in rig.text
    assert rig.machine.joystick.axes == (127, 127)


def test_a_window_in_the_background_ignores_the_controller():
    rig, pad = plugged_in()
    pad.set_focused(False)
    pad.on_stick(1, 0)
    assert rig.keys("WAIT:1").scene.cursor == (0, 0)
