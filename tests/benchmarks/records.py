"""What the records cost: a move, a launch and the statistics."""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from apple2ui.records import results
from apple2ui.records.file.backup import backup_of
from apple2ui.records.file.database import FILE_NAME, Database
from tests.benchmarks.measure import compare, heading, medians, milliseconds, report
from tests.benchmarks.window import frame_times, launch_ours
from tests.desktop import MINEFIELD, ROOT, eventually, x_server
from tests.rig import START, Rig

BROWSING = {"opening": "", "all games": "RETURN", "their chart": "RETURN RIGHT"}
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
            "INSERT INTO games (id, player, game, field, started, outcome, finish_order, seconds,"
            " bbbv, ranked, origin, width, height, mine_count) SELECT n, player, game, field,"
            " started, outcome, n, seconds + n % 97, bbbv, ranked, origin, width, height, n % 20"
            " FROM copies, games WHERE id = 1",
            "INSERT INTO boards SELECT n, layout, mines, seed, scene"
            " FROM copies, boards WHERE game = 1",
            "INSERT INTO moves SELECT n, number, action, x, y, seconds"
            " FROM copies, moves WHERE game = 1",
        ):
            sql.execute(_COPIES + insert, (games,))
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
    """After a run that changed something. The backup may go on meanwhile, so it is awaited."""
    (backup := backup_of(folder / FILE_NAME)).unlink(missing_ok=True)
    rig = Rig(folder=folder).keys(f"RESET {START} SPACE RESET")
    taken = milliseconds(rig.close)
    eventually(backup.exists, seconds=120)
    return taken


def gif_megabytes(folder, scale):
    """The peak memory of filming the last game, in graphics."""
    flags = ["--gif", folder / "film.gif", "--scale", str(scale), "--graphics", "on"]
    measured = [sys.executable, "-c", _PEAK, *MINEFIELD, "replay", "--data-dir", folder, *flags]
    return int(subprocess.run(measured, cwd=ROOT, capture_output=True, check=True).stdout) / 1024


def films(parent):
    folder = Path(parent, "expert")
    Rig("mines --no-guess --seed 1", folder=folder).keys("SPACE 3 SPACE").win().close()
    for scale in (4, 8, 16):
        peak = gif_megabytes(folder, scale)
        report(f"a GIF of an Expert win at scale {scale}", f"{peak:.0f} MB")


def browsing_time(folder, keys):
    """For the last key, or with none for opening the program."""
    rig = Rig("disk", folder=folder).keys("Z*99")
    *before, last = ["RETURN", *keys.split()]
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
        quits = (partial(quitting_time, folder) for folder in (large, empty))
        compare("quitting with 100,000 games, against a few", *medians(5, *quits), "ms")
        for name, keys in BROWSING.items():
            taken = medians(9, partial(browsing_time, large, keys))[0]
            report(f"the records program, with 100,000 games: {name}", f"{taken:.0f} ms")
        frame, *_ = frame_times(environment)
        compare("a move and its save, against a `crt` frame", save_time(large), frame, "ms")
        films(parent)
