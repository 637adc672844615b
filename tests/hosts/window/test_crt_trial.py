"""The fall back from the CRT effect, with frames that take a made-up time."""

from itertools import accumulate, count
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest

from apple2ui.machine.switches import EFFECTS, Effects
from tests.rig import Rig


@pytest.mark.parametrize(
    ("options", "frames", "effects"),
    [
        ("", [0.02], Effects.CRT),
        ("", [0.2] * 4 + [0.02], Effects.CRT),
        ("", [0.2] * 5, Effects.SCANLINES),
        ("--effects crt", [], Effects.CRT),
    ],
)
def test_only_a_crt_that_is_always_slow_and_was_not_chosen_gives_way(
    any_display, monkeypatch, options, frames, effects
):
    monkeypatch.setenv("DISPLAY", any_display)
    from apple2ui.hosts.window.video import crt_trial

    times = accumulate(seconds for frame in frames for seconds in (0, frame))
    clock = pyglet.clock.Clock(time_function=count().__next__)
    monkeypatch.setattr(crt_trial, "time", SimpleNamespace(perf_counter=times.__next__))
    monkeypatch.setattr(crt_trial, "pyglet", SimpleNamespace(clock=clock))
    monkeypatch.setattr(crt_trial, "gl", Mock())
    machine, draw = Rig(options).machine, Mock()
    crt_trial.CrtTrial(machine, draw, Mock()).begin()
    for _ in range(20):
        clock.tick()
    assert (machine.settings[EFFECTS], draw.call_count) == (effects, len(frames))
    assert any("slow" in notice for notice in machine.notices) == (effects is not Effects.CRT)
