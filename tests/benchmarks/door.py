"""The door's start, its bytes on the line, and how soon it notices a hang-up."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from apple2ui.engine import crossing
from apple2ui.engine.dice import Dice
from tests.benchmarks.measure import compare, heading, medians, milliseconds, report
from tests.desktop import MINEFIELD, running
from tests.hosts.door.dropfiles import door32
from tests.ptys import on_pty
from tests.rig import safe_path


def until_output(command):
    def start():
        process = stack.enter_context(
            running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        )
        os.read(process.stdout.fileno(), 1)

    with ExitStack() as stack:
        return milliseconds(start)


def run():
    heading()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "DOOR32.SYS").write_bytes(door32())
        arguments = ["door", folder, "--data-dir", folder, "--seed", "1"]
        bare = [sys.executable, "-c", "import sqlite3, argparse; print(flush=True)"]
        times = medians(
            31, lambda: until_output([*MINEFIELD, *arguments]), lambda: until_output(bare)
        )
        compare("first screen, against Python with sqlite3 and argparse", *times, "ms")
        with on_pty(*arguments) as caller:
            caller.see("WELCOME").send(" 3").see("DETECTOR").read(0.2)
            steps = safe_path(crossing.plant(3, Dice(1)))[:-1]
            move = median(len(caller.send(key).read(0.2)) for key in steps)
            redraw = len(caller.send("r").read(0.2))
            compare("a move, against a full redraw", move, redraw, "bytes")
            exit_time = milliseconds(lambda: (caller.hang_up(), caller.process.wait()))
            report("exit after a hang-up", f"{exit_time:.0f} ms")
