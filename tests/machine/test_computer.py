from array import array
from itertools import pairwise

import pytest

from apple2ui.machine.charset import Style
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Key, Signal
from apple2ui.machine.models import Model
from apple2ui.machine.program import Program
from apple2ui.machine.speaker import SAMPLE_RATE, Sound, samples
from apple2ui.machine.switches import Monitor
from apple2ui.settings import Toggle
from tests.rig import settings_with


class Probe(Program):
    def __init__(self, style=Style.NORMAL, **switches):
        self.machine = Machine(settings_with(switches))
        self.machine.boot(self)
        self.style, self.keys = style, []

    def draw(self, page):
        page.write(0, 0, "A", self.style, 0x12)

    def on_key(self, key):
        self.keys.append((key, self.machine.now))

    def run_until(self, seconds):
        while (due := self.machine.wake_at()) is not None and due < seconds:
            self.machine.advance(due)
            yield due


def test_a_iie_repeats_after_half_a_second_fifteen_times_a_second():
    probe = Probe()
    probe.machine.hold("a")
    list(probe.run_until(2))
    times = [time for _, time in probe.keys]
    assert times[1] == pytest.approx(0.534, abs=0.001)
    assert 1 / (times[5] - times[4]) == pytest.approx(15, abs=0.05)


def test_a_second_key_restarts_the_delay():
    probe = Probe()
    probe.machine.hold("a")
    probe.machine.advance(0.5)
    probe.machine.hold("b")
    assert probe.machine.wake_at() == pytest.approx(1.034, abs=0.001)


def test_a_ii_plus_repeats_only_with_rept_and_has_no_lower_case():
    probe = Probe(model=Model.II_PLUS)
    probe.machine.hold("a")
    assert probe.machine.wake_at() is None
    probe.machine.repeater.set_rept(True)
    list(probe.run_until(1.05))
    assert [key for key, _ in probe.keys] == ["A"] * 11


@pytest.mark.parametrize("key", [Key.UP, Key.DOWN, Key.TAB, Key.DELETE])
def test_a_key_the_ii_plus_lacks_is_explained_off_the_screen(key):
    probe = Probe(model=Model.II_PLUS)
    probe.machine.hold(key)
    assert not probe.keys
    assert f"no {key.name} key" in probe.machine.notices[0]


@pytest.mark.parametrize(("model", "seconds"), [(Model.IIE, 0.267), (Model.II_PLUS, 0.229)])
def test_each_model_flashes_at_its_own_rate(model, seconds):
    probe = Probe(Style.FLASH, model=model)
    changes = [(due, probe.machine.frame().flash_inverse) for due in probe.run_until(3)]
    assert len(changes) > 10
    for (before, was), (after, now) in pairwise(changes):
        assert after - before == pytest.approx(seconds, abs=0.001)
        assert was != now


def test_a_still_screen_or_flashing_turned_off_needs_no_waking():
    assert Probe().machine.wake_at() is None
    assert Probe(Style.FLASH, flashing=Toggle.OFF).machine.wake_at() is None


def test_only_the_colour_monitor_shows_the_colour_page():
    assert set(Probe(monitor=Monitor.COLOR).machine.dots()) == {0, 1, 2}
    assert set(Probe(monitor=Monitor.AMBER).machine.dots()) == {0, 15}


@pytest.mark.parametrize(("sound", "heard"), [(Toggle.ON, [Sound.BELL]), (Toggle.OFF, [])])
def test_reset_rings_the_bell_unless_muted(sound, heard):
    machine = Probe(sound=sound).machine
    machine.signal(Signal.RESET)
    assert list(machine.sounds) == heard


def test_the_bell_is_one_bit_at_934_hertz_for_a_tenth_of_a_second():
    wave = array("h", samples(Sound.BELL))
    edges = sum(a != b for a, b in pairwise(wave))
    assert len(set(wave)) == 2
    assert len(wave) / SAMPLE_RATE == pytest.approx(0.103, abs=0.0001)
    assert edges / 2 / 0.103 == pytest.approx(934.5, abs=5)
