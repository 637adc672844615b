"""Launches the real window, and reads it as a user can."""

import os
import subprocess
from contextlib import ExitStack

import pytest
from PIL import Image, ImageGrab

from apple2ui.hosts.monitor.geometry import Placement
from apple2ui.machine.switches import palette
from apple2ui.machine.video import HEIGHT
from tests.desktop import MINEFIELD, clipboard, eventually, running
from tests.screenshots.compare import SHADER_TOLERANCE, largest_difference


class Window:
    def __init__(self, process):
        self.process = process
        eventually(lambda: self.size and self.text())

    def xdotool(self, words):
        return subprocess.run(["xdotool", *words.split()], capture_output=True, text=True).stdout

    def keys(self, words):
        self.xdotool(f"key {words}")
        return self

    @property
    def geometry(self):
        """Left, top, width and height; None while there is no focused window."""
        # Asked once, since the window may be replaced between two questions.
        command = ["xwininfo", "-id", self.xdotool("getactivewindow").strip() or "1"]
        report = subprocess.run(command, capture_output=True, text=True)
        if report.returncode or '"Minefield"' not in report.stdout:
            return None
        facts = dict(
            line.strip().split(":", 1) for line in report.stdout.splitlines() if ":" in line
        )
        names = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        return tuple(int(facts[name]) for name in names)

    @property
    def size(self):
        return (self.geometry or (0, 0))[2:]

    def text(self):
        self.keys("ctrl+c")
        return clipboard().decode(errors="replace")

    def see(self, text):
        eventually(lambda: text in self.text())
        return self

    def grab(self):
        left, top, width, height = eventually(lambda: self.geometry)
        return ImageGrab.grab(
            (left, top, left + width, top + height), xdisplay=os.environ["DISPLAY"]
        )

    def agrees_with(self, machine, tolerance=SHADER_TOLERANCE):
        """Whether the middle of every dot is the colour that the software picture gives it."""
        image = self.grab()
        left, bottom, width, height, *_ = Placement.fitted(*image.size, machine.settings)
        top = image.height - bottom - height
        dots = image.crop((left, top, left + width, top + height)).resize(
            (len(machine.dots()) // HEIGHT, HEIGHT), Image.NEAREST
        )
        expected = b"".join(bytes(palette(machine.monitor)[dot]) for dot in machine.dots())
        return largest_difference(dots, Image.frombytes("RGB", dots.size, expected)) <= tolerance


@pytest.fixture
def launch(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    with ExitStack() as windows:

        def start(*arguments):
            # Drawing the effects in software is most of what a window costs.
            plain = () if "--effects" in arguments else ("--effects", "off")
            command = [*MINEFIELD, *map(str, arguments), *plain]
            return Window(windows.enter_context(running(command, stderr=subprocess.PIPE)))

        yield start
    subprocess.run(["setxkbmap", "us"], check=True)
    subprocess.run(["xrdb", "-nocpp", "-remove"], check=True)
