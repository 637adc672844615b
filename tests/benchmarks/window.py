"""The window beside a bare pyglet one, at 1920x1080 on software OpenGL."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.measure import compare, heading, medians, milliseconds, report
from tests.desktop import MINEFIELD, ROOT, running, x_server

_PYGLET = """
import pyglet
pyglet.options.shadow_window = False
"""
_BARE = _PYGLET + "window = pyglet.window.Window(fullscreen=True)\n"
_CLEAR_ONCE = (
    _BARE + "window.clear(); window.flip(); pyglet.gl.glFinish(); print(flush=True); input()"
)
_DEFAULT_LOOP = _BARE + "window.on_draw = window.clear; pyglet.app.run()"
# The real command, made to say when its first frame is out.
_OURS = """
import sys
from apple2ui.hosts.window import opening
def open_window(open_window=opening.open_window, **options):
    window = open_window(**options)
    def flip():
        del window.flip
        window.flip(); opening.pyglet.gl.glFinish(); print(flush=True)
    window.flip = flip
    return window
opening.open_window = open_window
from apple2ui.cli.main import main
main(sys.argv[1:])
"""


def kilobytes(pid, name):
    return int(re.search(rf"{name}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def launch(environment, code, *arguments):
    """Milliseconds to the first frame, and peak megabytes."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    start = time.perf_counter()
    with running([sys.executable, "-c", code, *arguments], env=environment, **pipes) as process:
        assert process.stdout.readline()
        return (time.perf_counter() - start) * 1000, kilobytes(process.pid, "VmHWM") / 1024


def launch_ours(environment, folder):
    return launch(environment, _OURS, "--data-dir", str(folder))


def cpu_percent(environment, command, seconds=10):
    def used():
        fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    with running(command, env=environment) as process:
        time.sleep(6)  # until the greeting has gone
        before = used()
        time.sleep(seconds)
        return (used() - before) / seconds * 100


def frame_times(environment):
    """Milliseconds for a crt frame and for a blit, measured in a process of their own."""
    command = [sys.executable, "-m", "tests.benchmarks.frames"]
    return json.loads(subprocess.check_output(command, env=environment, cwd=ROOT))


def flood_time(folder):
    from tests.rig import Rig

    board = Path(folder, "flood.txt")
    board.write_text("\n".join(["." * 40] * 21 + ["." * 39 + "*"]))

    def flood():
        rig = Rig("--board", board, folder=Path(folder))
        rig.keys("Z RETURN RETURN A").machine.dots()
        taken = milliseconds(lambda: (rig.machine.press(" "), rig.machine.dots()))
        assert "YOU WIN" in rig.text
        rig.close()
        return taken

    return medians(101, flood)[0]


def memory_over_keys(folder):
    from tests.rig import Rig

    rig, dice, sizes = Rig(folder=Path(folder)), random.Random(1), []
    for _ in range(10):
        for _ in range(10_000):
            key = dice.choice("AZZ\x08\x15\x15  \r")
            rig.machine.advance(rig.machine.now + 0.05)
            rig.machine.press("\x08" if key == "\r" and "> QUIT" in rig.text else key)
            rig.machine.dots()
        sizes.append(kilobytes("self", "VmRSS") / 1024)
    assert rig.machine.running
    rig.close()
    return sizes[0], sizes[-1]


def run():
    heading("bare window")
    with x_server(1920, 1080) as environment, tempfile.TemporaryDirectory() as folder:
        pairs = [
            (launch_ours(environment, folder), launch(environment, _CLEAR_ONCE)) for _ in range(22)
        ]
        for index, (name, unit, target) in enumerate(
            [("launch to first frame", "ms", 1.3), ("peak memory", "MB", 1.2)]
        ):
            ours, bare = (median(pair[side][index] for pair in pairs[1:]) for side in (0, 1))
            compare(name, ours, bare, unit, target)
        crt, blit = frame_times(environment)
        compare("a `crt` frame, against a smooth blit", crt, blit, "ms", 1.5)
        compare("a key that floods 40x22, against that blit", flood_time(folder), blit, "ms", 0.1)
        still = cpu_percent(environment, [*MINEFIELD, "disk", "--data-dir", folder])
        report("CPU on a still screen", f"{still:.1f} %", "under 1 %", still < 1)
        title = cpu_percent(environment, [*MINEFIELD, "--data-dir", folder])
        default = cpu_percent(environment, [sys.executable, "-c", _DEFAULT_LOOP])
        compare("CPU on the title, against pyglet's default loop", title, default, "%", 0.25)
        early, late = memory_over_keys(folder)
        report("memory after 10,000 and 100,000 keys", f"{early:.1f}, {late:.1f} MB", "flat")
