"""A private X server with a window manager, and real key events for it."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
MINEFIELD = [sys.executable, "-m", "apple2ui"]
TOOLS = ("Xvfb", "openbox", "xdotool", "setxkbmap", "xclip", "xrdb", "xwininfo")


def missing_tools():
    return [tool for tool in TOOLS if not shutil.which(tool)]


def clipboard():
    command = ["xclip", "-o", "-selection", "clipboard"]
    return subprocess.run(command, capture_output=True, timeout=15).stdout


def eventually(condition, seconds=15):
    """Looks ever less often, since a look may cost the awaited program its processor."""
    deadline, pause = time.monotonic() + seconds, 0.02
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.15)
    return result


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, cwd=ROOT, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def x_server(width, height):
    """Yields the environment for its clients."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{width}x{height}x24"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}"}
        manager = ["openbox", "--startup", "echo ready"]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with running(manager, env=environment, **options) as openbox:
            openbox.stdout.readline()
            yield environment
