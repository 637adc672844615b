"""`Finger` over random touches, with stalls, drags and second fingers."""

from itertools import accumulate
from math import dist
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from apple2ui.hosts.browser.thumbs import Spot
from apple2ui.hosts.browser.touch import TREMOR, Finger
from apple2ui.machine.keys import Point
from apple2ui.machine.touch import Press
from apple2ui.settings import Settings

HOLD = 0.35


class Glass:
    """Stands in for the machine and for what is shown on it, and notes what it is told."""

    def __init__(self):
        self.settings, self.presses, self.shown_hold = Settings(), [], None

    def point_towards(self, spot):
        return Point(*spot)

    def is_on_picture(self, spot):
        return True

    def key_at(self, spot):
        return None

    def touch(self, point, press):
        self.presses.append((point, press))

    def rest_finger(self, point):
        self.shown_hold = point

    def drag(self, drag):
        pass

    def pinch(self, point, *, spreads):
        pass


class Touch(NamedTuple):
    begins: float
    lasts: float
    path: list
    is_cancelled: bool = False

    @property
    def has_stayed(self):
        return not self.is_cancelled and all(dist(s, self.path[0]) <= TREMOR for s in self.path)


@st.composite
def touches(draw):
    """Each lands on a column of its own, by which its press is known."""
    drawn = []
    for number in range(draw(st.integers(1, 5))):
        steps = draw(
            st.lists(st.tuples(*[st.sampled_from([0, 0, 3, -4, 12, -30, 90])] * 2), max_size=3)
        )
        path = accumulate(
            steps, lambda at, by: Spot(at.x + by[0], at.y + by[1]), initial=Spot(60 * number, 300)
        )
        times = (draw(st.integers(0, 1500)) / 1000, draw(st.integers(10, 900)) / 1000 + 0.0005)
        drawn.append(Touch(*times, list(path), draw(st.integers(0, 9)) == 9))
    return drawn


def play(touches, stalls):
    """The page is woken after each event, late by that event's stall, as a slow phone is."""
    glass, events = Glass(), []
    finger = Finger(glass, glass)
    for number, (begins, lasts, path, is_cancelled) in enumerate(touches):
        events.append((begins, finger.down, (number, path[0], begins)))
        for step, spot in enumerate(path[1:-1], 1):
            events.append((begins + lasts * step / len(path), finger.move, (number, spot)))
        end = (
            (finger.cancel, (number,))
            if is_cancelled
            else (finger.up, (number, path[-1], begins + lasts))
        )
        events.append((begins + lasts, *end))
    events.sort(key=lambda event: event[0])
    for place, (time, tell, details) in enumerate(events):
        tell(*details)
        finger.show_holds(time + stalls[place % len(stalls)])
    assert glass.shown_hold is None, "no flag is left showing"
    return glass.presses


STALLS = st.lists(st.sampled_from([0, 0, 0.1, 0.4, 2]), min_size=1, max_size=6)


@settings(max_examples=300)
@given(touches(), STALLS)
def test_nothing_is_pressed_but_under_a_finger_that_lifted_where_it_landed(touches, stalls):
    presses = play(touches, stalls)
    assert len({point for point, _ in presses}) == len(presses)
    for point, press in presses:
        (touch,) = (touch for touch in touches if touch.path[0] == point)
        assert touch.has_stayed
        assert (press is Press.HOLD) == (touch.lasts >= HOLD)


@given(st.integers(351, 3000), STALLS)
def test_a_hold_is_a_hold_however_late_it_is_heard_of(milliseconds, stalls):
    spot = Spot(9, 9)
    assert play([Touch(0, milliseconds / 1000, [spot])], stalls) == [(spot, Press.HOLD)]


@given(st.lists(st.tuples(st.integers(0, 600), st.integers(10, 250)), min_size=1, max_size=5))
def test_each_tap_counts_however_they_overlap(times):
    taps = [
        Touch(at / 1000, lasts / 1000, [Spot(60 * n, 0)]) for n, (at, lasts) in enumerate(times)
    ]
    assert set(play(taps, [0])) == {(tap.path[0], Press.TAP) for tap in taps}


def test_a_touch_between_a_tap_and_a_hold_is_in_doubt():
    assert [press for _, press in play([Touch(0, 0.3, [Spot(9, 9)])], [0])] == [Press.IN_DOUBT]


def test_a_tap_whose_flag_was_shown_after_a_stall_opens_nothing():
    assert [press for _, press in play([Touch(0, 0.1, [Spot(9, 9)])], [2])] == [Press.IN_DOUBT]


def test_a_finger_that_lies_there_while_another_plays_is_only_resting():
    resting, tap = Touch(0, 3, [Spot(0, 0)]), Touch(1, 0.1, [Spot(99, 99)])
    assert play([resting, tap], [0]) == [((99, 99), Press.TAP)]


def test_a_finger_that_strays_and_comes_back_between_two_events_presses_nothing():
    finger = Finger(glass := Glass(), glass)
    finger.down(0, home := Spot(50, 50), 0)
    finger.move(0, Spot(50, 50 + 3 * TREMOR), home)
    finger.up(0, home, 0.1)
    assert not glass.presses


def test_a_pinch_is_about_the_point_between_the_fingers():
    finger, pinches = Finger(glass := Glass(), glass), []
    glass.pinch = lambda point, spreads: pinches.append((point, spreads))
    finger.down(0, Spot(100, 300), 0)
    finger.down(1, Spot(140, 380), 0)
    finger.move(1, Spot(200, 500))
    assert pinches == [((120, 340), True)]
