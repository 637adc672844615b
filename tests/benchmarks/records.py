"""What the records cost: a move, a launch, the statistics and a merge."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from apple2ui.records import results
from apple2ui.records.file.backup import backup_of
from apple2ui.records.file.database import FILE_NAME, Database
from tests.benchmarks.measure import compare, heading, medians, milliseconds, report
from tests.benchmarks.window import frame_times, launch_ours
from tests.desktop import MINEFIELD, ROOT, x_server
from tests.rig import START, Rig

BROWSING = {"opening": "", "all games": "RETURN", "Progress, once reviewed": "G"}
# From a small parent of its own, since a child's peak begins at its parent's.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    " print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
_COPIES = "WITH RECURSIVE copies(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < ?) "


def store_of(games, parent):
    """One real game, with its layout and moves, copied many times."""
    folder = Path(parent, str(games))
    Rig("--no-guess --width 9 --height 9", folder=folder).keys(
        f"{START} SPACE WAIT:9"
    ).win().close()
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql, sql:
        for insert in (
            "INSERT INTO games (id, identity, token, fingerprint, player, game, field, started,"
            " outcome, finish_order, seconds, bbbv, bbbv_solved, clicks, ranked, origin,"
            " width, height, mine_count, worth, ended, played_terms)"
            " SELECT n, printf('%09d-', n) || identity, printf('%09d', n),"
            " lower(hex(randomblob(8))), player, game, field, started, outcome,"
            " finish_order - 1000 * n,"
            " seconds + n % 97, bbbv, bbbv_solved, clicks, ranked, origin, width, height, n % 20,"
            " worth, ended, played_terms"
            " FROM copies, games WHERE id = 1",
            "INSERT INTO boards SELECT n, layout, mines, seed, scene"
            " FROM copies, boards WHERE game = 1",
            "INSERT INTO moves SELECT n, number, action, x, y, seconds"
            " FROM copies, moves WHERE game = 1",
        ):
            sql.execute(_COPIES + insert, (games,))
    shutil.copy(folder / FILE_NAME, backup_of(folder / FILE_NAME))
    os.sync()  # or the first save would wait for all that to reach the disk
    return folder


def save_time(folder):
    """The mean, so that the occasional write to the disk itself is counted."""
    rig = Rig("--seed 1", folder=folder).keys(f"{START} SPACE").at(19, 14)
    return milliseconds(lambda: rig.keys("RETURN*2000")) / 2000


def stats(folder):
    """On a fresh connection, as the command does it."""
    with closing(Database(folder, print, read_only=True)) as database:
        database.verify()
        results.stats(database)


def quitting_time(folder):
    """With a game in hand, which goes into the records and their backup."""
    return milliseconds(Rig(folder=folder).keys(f"RESET {START} SPACE").close)


def ending_time(folder):
    rig = Rig(folder=folder).keys(f"RESET {START} SPACE")
    taken = milliseconds(rig.session.abandon)
    rig.close()
    return taken


def peak_megabytes(*arguments):
    measured = [sys.executable, "-c", _PEAK, *MINEFIELD, *arguments]
    printed = subprocess.run(measured, cwd=ROOT, capture_output=True, check=True).stdout
    return int(printed.split()[-1]) / 1024


def merging(source):
    """The seconds and the peak memory of importing a file into empty records."""
    with tempfile.TemporaryDirectory() as target:
        start = time.perf_counter()
        peak = peak_megabytes("import", source / FILE_NAME, "--data-dir", target)
        return time.perf_counter() - start, peak


def films(parent):
    folder = Path(parent, "expert")
    Rig("mines --no-guess --seed 1", folder=folder).keys("SPACE 3 SPACE").win().close()
    for scale in (4, 8, 16):
        flags = ["--gif", folder / "film.gif", "--scale", str(scale), "--graphics", "on"]
        peak = peak_megabytes("replay", "--data-dir", folder, *flags)
        report(f"a GIF of an Expert win at scale {scale}", f"{peak:.0f} MB")


def browsing_time(folder, keys):
    """For the last key, or with none for opening the program."""
    rig = Rig("disk", folder=folder)
    *before, last = ["0", *keys.split()]
    rig.keys(" ".join(before)).machine.dots()
    taken = milliseconds(lambda: rig.keys(last).machine.dots())
    rig.close()
    return taken


def run():
    heading()
    with x_server(1920, 1080) as environment, tempfile.TemporaryDirectory() as parent:
        small, large, empty = store_of(10_000, parent), store_of(100_000, parent), Path(parent, "0")
        launches = (lambda f=folder: launch_ours(environment, f)[0] for folder in (large, empty))
        compare("launch with 100,000 games, against none", *medians(21, *launches), "ms")
        reports = (partial(stats, folder) for folder in (large, small))
        many, few = medians(15, *(partial(milliseconds, work) for work in reports))
        compare("`stats` on 100,000 games, against 10,000", many, few, "ms")
        peaks = (peak_megabytes("stats", "--data-dir", folder) for folder in (large, small))
        compare("its peak memory", *peaks, "MB")
        merges = [[merging(folder) for folder in (large, small)] for _ in range(3)]
        for part, (name, unit) in enumerate(
            [("`import` of 100,000 games, against 10,000", "s"), ("its peak memory", "MB")]
        ):
            runs = zip(*merges, strict=True)
            compare(name, *(median(run[part] for run in size) for size in runs), unit)
        quits = (partial(quitting_time, folder) for folder in (large, empty))
        compare("quitting with 100,000 games, against a few", *medians(21, *quits), "ms")
        endings = (partial(ending_time, folder) for folder in (large, empty))
        compare("saving a finished game, likewise", *medians(21, *endings), "ms")
        for name, keys in BROWSING.items():
            taken = medians(9, partial(browsing_time, large, keys))[0]
            report(f"the records program, with 100,000 games: {name}", f"{taken:.0f} ms")
        frame, *_ = frame_times(environment)
        compare("a move and its save, against a `crt` frame", save_time(large), frame, "ms")
        films(parent)
