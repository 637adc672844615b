"""The icon, and the window that wears it."""

import subprocess
import sys

import pytest
from PIL import Image

from apple2ui.hosts.desktop import WM_CLASS
from apple2ui.hosts.desktop.icon import Icon, picture
from tests.desktop import ROOT

OPEN_AND_ASK = """
import subprocess, sys
from apple2ui.hosts.window.creation import open_window
window = open_window(fullscreen={fullscreen})
window.flip()
window.get_location()  # waits for the server
assert "PIL" not in sys.modules
question = ["-notype", "-f", "_NET_WM_ICON", "32c", "WM_CLASS", "_NET_WM_ICON"]
subprocess.run(["xprop", "-id", str(window._window), *question])
"""


def test_large_icons_are_the_detailed_drawing_enlarged():
    assert picture(256) == picture(32).resize((256, 256), Image.NEAREST)
    assert picture(32) != picture(16).resize((32, 32), Image.NEAREST)


def test_a_positive_pitch_puts_the_bottom_row_first():
    assert Icon(32).get_data("BGRA", 128) == picture(32).tobytes("raw", "BGRA", 0, -1)


@pytest.mark.parametrize("fullscreen", [False, True])
def test_the_window_has_the_icon_and_the_class_without_pil(fullscreen, display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    command = [sys.executable, "-c", OPEN_AND_ASK.format(fullscreen=fullscreen)]
    wm_class, icon = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert wm_class == f'WM_CLASS = "minefield", "{WM_CLASS}"'
    expected = []
    for size in (16, 32, 64):
        expected += [size, size, *memoryview(picture(size).tobytes("raw", "BGRA")).cast("I")]
    assert [int(word) for word in icon.removeprefix("_NET_WM_ICON = ").split(",")] == expected
