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

from tests.benchmarks.clicks import click_times
from tests.benchmarks.measure import compare, heading, report
from tests.desktop import MINEFIELD, ROOT, running, x_server

# With the same OpenGL options as ours.
_BARE = """
import pyglet
pyglet.options.shadow_window = False
pyglet.options.debug_gl = False
pyglet.options.dpi_scaling = "stretch"
config = pyglet.gl.Config(double_buffer=True, depth_size=0, major_version=3, minor_version=3)
window = pyglet.window.Window(fullscreen=True, config=config)
"""
_BLIT_ON_A_CLICK = (
    _BARE
    + """
shades = [bytes([n, n, n, 255]) * 280 * 192 for n in (9, 99)]
images = [pyglet.image.ImageData(280, 192, "RGBA", shade) for shade in shades]
sprites = [pyglet.sprite.Sprite(image, 352, 54) for image in images]
for sprite in sprites:
    sprite.update(scale_x=1215 / 280, scale_y=972 / 192)
@window.event
def on_mouse_press(*_):
    sprites.reverse()
    window.clear(); sprites[0].draw(); window.flip()
pyglet.app.run(None)
"""
)
_CLEAR_ONCE = (
    _BARE + "window.clear(); window.flip(); pyglet.gl.glFinish(); print(flush=True); input()"
)
_DEFAULT_LOOP = _BARE + "window.on_draw = window.clear; pyglet.app.run()"
# The real command, made to say when its first frame is out.
_OURS = """
import sys
from apple2ui.hosts.window import creation
def open_window(open_window=creation.open_window, **options):
    window = open_window(**options)
    def flip():
        del window.flip
        window.flip(); creation.pyglet.gl.glFinish(); print(flush=True)
    window.flip = flip
    return window
creation.open_window = open_window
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


def launch_ours(environment, folder, *arguments):
    return launch(environment, _OURS, *arguments, "--data-dir", str(folder))


def memory_in_a_game(environment, folder):
    """Peak megabytes, after the first move of Expert."""
    command = [*MINEFIELD, "sequel", "--data-dir", tempfile.mkdtemp(dir=folder)]
    with running(command, env=environment) as process:
        keys = "sleep 3 key space sleep 1 key 3 sleep 1 key space sleep 2"
        subprocess.run(["xdotool", *keys.split()], env=environment, check=True)
        assert list(Path(command[-1]).glob("in-hand-*.log"))
        return kilobytes(process.pid, "VmHWM") / 1024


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
    """Milliseconds for a crt frame of text, one of graphics, and a blit."""
    command = [sys.executable, "-m", "tests.benchmarks.frames"]
    return json.loads(subprocess.check_output(command, env=environment, cwd=ROOT))


def generated(folder, width, height, mines):
    board = Path(folder, f"{width}x{height}.txt")
    size = [f"--width={width}", f"--height={height}", f"--mines={mines}", "--seed=1"]
    board.write_bytes(subprocess.check_output([*MINEFIELD, "generate", *size], cwd=ROOT))
    return ["--board", str(board)]


def compare_clicks(folder):
    def ours(field, graphics):
        return [*MINEFIELD, *field, "--data-dir", tempfile.mkdtemp(dir=folder), graphics]

    sizes = ((30, 16, 99), (100, 100, 2000))
    expert, largest = (["sequel", *generated(folder, *size)] for size in sizes)
    text, graphics, wide, scrolling, bare = click_times(
        [
            ours(expert, "--graphics=off"),
            ours(expert, "--graphics=on"),
            ours(expert, "--wide"),
            ours(largest, "--graphics=on"),
            [sys.executable, "-c", _BLIT_ON_A_CLICK],
        ]
    )
    for name, times in (("text", text), ("graphics", graphics), ("wide", wide)):
        for figure, taken, theirs in zip(("median", "p95"), times, bare, strict=True):
            compare(f"a click to changed pixels, {name}, {figure}", taken, theirs, "ms")
    compare("a click on 100x100, against one on Expert", scrolling[0], graphics[0], "ms")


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
        programs = ([], ["sequel"])
        rounds = [
            [
                *(launch_ours(environment, folder, *p) for p in programs),
                launch(environment, _CLEAR_ONCE),
            ]
            for _ in range(22)
        ]
        classic, sequel, bare = (
            [median(figures) for figures in zip(*runs[1:], strict=True)]
            for runs in zip(*rounds, strict=True)
        )
        compare("launch to the classic title", classic[0], bare[0], "ms")
        compare("launch to the sequel's title", sequel[0], bare[0], "ms")
        compare("peak memory, in text", classic[1], bare[1], "MB")
        compare("peak memory, in graphics", memory_in_a_game(environment, folder), bare[1], "MB")
        text, graphics, blit = frame_times(environment)
        compare("a `crt` frame of text, against a smooth blit", text, blit, "ms")
        compare("a `crt` frame of Expert in graphics, against that blit", graphics, blit, "ms")
        compare_clicks(folder)
        for name, graphics in (("text", "off"), ("graphics", "on")):
            disk = [*MINEFIELD, "disk", "--graphics", graphics, "--data-dir", folder]
            still = cpu_percent(environment, disk)
            report(f"CPU on a still screen of {name}", f"{still:.1f} %")
        title = cpu_percent(environment, [*MINEFIELD, "--data-dir", folder])
        default = cpu_percent(environment, [sys.executable, "-c", _DEFAULT_LOOP])
        compare("CPU on the title, against pyglet's default loop", title, default, "%")
        early, late = memory_over_keys(folder)
        report("memory after 10,000 and 100,000 keys", f"{early:.1f}, {late:.1f} MB")
