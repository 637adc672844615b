"""Drops and the clipboard, between the real window and other X clients."""

import signal
import subprocess
import sys
from contextlib import contextmanager

from tests.desktop import ROOT, clipboard, eventually, running

CODE = b"5x3:0,1,u2008"
FILES, TEXT = "text/uri-list", "text/plain"


def drop(window, data, *kinds):
    target = window.xdotool("getactivewindow").strip()
    command = [sys.executable, "-m", "tests.hosts.window.dragging", target, data, *kinds]
    return subprocess.check_output(command, cwd=ROOT, text=True, timeout=15).strip()


@contextmanager
def copied_elsewhere(path):
    command = ["xclip", "-quiet", "-selection", "clipboard", str(path)]
    with running(command, stderr=subprocess.DEVNULL) as owner:
        eventually(lambda: clipboard() == path.read_bytes())
        yield owner


def test_a_drop_is_opened_or_refused_and_its_source_is_told_which(launch, file):
    window = launch()
    assert drop(window, "some words", TEXT) == "refused"
    assert drop(window, "some words", TEXT, "a", "b", "c") == "refused"
    assert drop(window, file("S*\n..", "Zoë #1 100%.txt").as_uri(), FILES) == "taken"
    window.see("SQUARES 004")
    assert drop(window, file("S*.\n...").as_uri(), TEXT, "a", "b", FILES) == "taken"
    window.see("SQUARES 006")


def test_the_clipboard_outlasts_f11_and_then_follows_other_programs(launch, file):
    window = launch()
    window.keys("F11")
    eventually(lambda: window.size == (816, 653) and b"AARON HEISS" in clipboard())
    with copied_elsewhere(file(CODE)):
        window.keys("ctrl+v").see("SQUARES 015")


def test_a_paste_that_is_garbled_or_never_comes_leaves_the_game_running(launch, file):
    window = launch()
    with copied_elsewhere(file(b"caf\xe9")):
        window.keys("ctrl+v space").see("DIFFICULTY")
    with copied_elsewhere(file(CODE)) as owner:
        owner.send_signal(signal.SIGSTOP)
        try:
            window.keys("ctrl+v Right ctrl+q").process.wait(10)
        finally:
            owner.send_signal(signal.SIGCONT)
    assert window.process.returncode == 0
