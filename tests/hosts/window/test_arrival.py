"""Real X11 events that are kept waiting, and made-up timestamps for other clocks."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from apple2ui.hosts.window import arrival
from apple2ui.hosts.window.arrival import EventClock, ServerClock
from tests.desktop import ROOT

STALLED_WINDOW = """
import subprocess, time, pyglet
from apple2ui.hosts.window.arrival import EventClock
from apple2ui.hosts.window.opening import open_window
from tests.desktop import eventually

window = open_window(fullscreen=False)
clock, seen = EventClock(window), []
note = lambda *_: seen.append((clock.age(), time.monotonic()))
window.push_handlers(on_key_press=note, on_mouse_press=note)
type(window)._enable_event_queue = False  # as in pyglet.app.run

def xdotool(words):
    return subprocess.run(["xdotool", *words.split()], capture_output=True, text=True).stdout

def serve():
    pyglet.app.platform_event_loop.step(0)
    return True

for fullscreen in (False, True, False):
    window.set_fullscreen(fullscreen)
    eventually(lambda: serve() and xdotool("getactivewindow").strip() == str(window._window))
    for words in ("key a", "mousemove 500 400 click 1"):
        seen.clear()
        before = time.monotonic()
        xdotool(words)
        time.sleep(0.3)
        eventually(lambda: serve() and seen)
        age, handled = seen[0]
        print(age, handled - before, clock.age())
"""


def test_on_x11_a_stalled_loop_learns_how_long_an_event_waited(display):
    result = subprocess.run(
        [sys.executable, "-c", STALLED_WINDOW],
        cwd=ROOT,
        env={**os.environ, "DISPLAY": display},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    lines = result.stdout.splitlines()
    assert len(lines) == 6
    for line in lines:
        age, at_most, afterwards = map(float, line.split())
        assert 0.2 < age < at_most + 0.1 or at_most > 1.9  # a busy machine may make it too old
        assert afterwards == 0


@pytest.fixture
def now(monkeypatch):
    now = SimpleNamespace(seconds=5000.0)
    monkeypatch.setattr(arrival, "time", SimpleNamespace(monotonic=lambda: now.seconds))
    return now


def ages(now, waits, origin, rate=1.0):
    """What is made of events a second apart, from a server whose clock began at `origin`."""
    server, found = ServerClock(), []
    for wait in waits:
        now.seconds += 1
        found.append(server.age(int((now.seconds - wait - origin) * rate * 1000) % 2**32))
    return pytest.approx(found, abs=0.002)


@pytest.mark.parametrize("uptime", [5000, 2**32 / 1000 - 2, 3 * 2**32 / 1000 - 1.01])
def test_a_local_server_is_believed_from_the_first_event(now, uptime):
    now.seconds = uptime
    assert ages(now, [0.015, 0.5, 3, 0.1], origin=0) == [0.015, 0.5, 0, 0.1]


@pytest.mark.parametrize("origin", [4000, -77777, -0.5, 5002.5 - 2**32 / 1000])
def test_another_origin_is_learnt_from_the_promptest_event(now, origin):
    assert ages(now, [0.2, 0, 0.015, 0.3, 0], origin) == [0, 0, 0.015, 0.3, 0]


@pytest.mark.parametrize("rate", [1 - 5e-5, 1 + 5e-5])
def test_an_hour_of_drift_does_not_pass_for_waiting(now, rate):
    waits = [0, 0.015] * 1800
    assert ages(now, waits, 4000, rate) == waits


def age_during(event, platform, monkeypatch):
    monkeypatch.setattr(arrival, "sys", SimpleNamespace(platform=platform))
    window = SimpleNamespace(dispatch_event=lambda name, *arguments: clock.age())
    clock = EventClock(window)
    age = window.dispatch_event(event, 1, 2)
    assert clock.age() == 0
    return pytest.approx(age, abs=1e-6)


@pytest.mark.parametrize(
    ("event", "made", "ticks", "age"),
    [
        ("on_key_press", 1000, 1016, 0.016),
        ("on_mouse_release", 2**31 - 6, -(2**31) + 10, 0.016),
        ("on_text", -6, 10, 0.016),
        ("on_key_press", 1016, 1000, 0),
        ("on_key_press", 1000, 9000, 0),
        ("on_deactivate", 1000, 1016, 0),
    ],
)
def test_on_windows(now, monkeypatch, event, made, ticks, age):
    windll = SimpleNamespace(
        user32=SimpleNamespace(GetMessageTime=lambda: made),
        kernel32=SimpleNamespace(GetTickCount=lambda: ticks),
    )
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    assert age_during(event, "win32", monkeypatch) == age


@pytest.mark.parametrize(("made", "age"), [(99.75, 0.25), (101, 0), (0, 0), (None, 0)])
def test_on_macos(now, monkeypatch, made, age):
    event = None if made is None else SimpleNamespace(timestamp=lambda: made)
    classes = {
        "NSApplication": SimpleNamespace(
            sharedApplication=lambda: SimpleNamespace(currentEvent=lambda: event)
        ),
        "NSProcessInfo": SimpleNamespace(
            processInfo=lambda: SimpleNamespace(systemUptime=lambda: 100.0)
        ),
    }
    darwin = SimpleNamespace(cocoapy=SimpleNamespace(ObjCClass=classes.get))
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", darwin)
    assert age_during("on_key_press", "darwin", monkeypatch) == age
