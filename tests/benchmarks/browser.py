"""The site in Chromium, beside bare Pyodide and native Python."""

import gzip
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from apple2ui.cli.web import built_site
from apple2ui.engine.formats.tatham import write_id
from apple2ui.hosts.browser import building, runtime
from apple2ui.machine.keys import Button, Mouse, Point
from tests.benchmarks.measure import compare, heading, medians, milliseconds, report
from tests.hosts.browser import visiting
from tests.rig import Rig

SEED = 7
STILL_SECONDS = 10
BARE = """<script type="module">
globalThis.ready = import("./pyodide.mjs").then(({ loadPyodide }) => loadPyodide());
</script>"""
POSTER = """performance.getEntriesByType("resource")
    .find(({ name }) => name.endsWith("poster.png")).responseEnd"""
CLICK = """([clientX, clientY]) => {
    const canvas = document.getElementById("screen");
    const raise = (name) => canvas.dispatchEvent(
        new MouseEvent(name, { clientX, clientY, bubbles: true }));
    raise("mousedown");
    const start = performance.now();
    raise("mouseup");
    return performance.now() - start;
}"""


def run():
    with TemporaryDirectory() as name, visiting.chromium() as browser:
        folder = Path(name, visiting.PATH)
        building.write(site := built_site(visiting.CACHE), folder)
        shutil.copytree(runtime.fetched_into(visiting.CACHE), folder / "bare")
        (folder / "bare/index.html").write_text(BARE)
        with visiting.serving(name) as (address, asked):
            heading()
            starts(browser, address)
            asked.clear()
            with browser.new_context(**visiting.DESKTOP) as profile:
                visit = visiting.Visit(profile, address)
                clicks(visit)
                rest(visit)
            paths = {path.removeprefix(f"/{visiting.PATH}") or building.INDEX for path in asked}
            size = sum(len(gzip.compress(site[path])) for path in paths)
            report("the first visit's download, gzipped", f"{size / 1e6:.2f} MB")


def starts(browser, address):
    posters = []

    def ours():
        with browser.new_context(**visiting.DESKTOP) as profile:
            page = visiting.Visit(profile, address).page
            ready = page.evaluate("performance.now()")
            posters.append(page.evaluate(POSTER))
            return ready

    def bare():
        with browser.new_context(**visiting.DESKTOP) as profile:
            (page := profile.new_page()).goto(f"{address}bare/")
            return page.evaluate("ready.then(() => performance.now())")

    start, baseline = medians(9, ours, bare)
    compare("a first visit takes a key, against bare Pyodide", start, baseline, "ms")
    compare("the title's picture has come, against that", median(posters), baseline, "ms")


def clicks(visit):
    rig = Rig("sequel --width 30 --height 16 --mines 99 --seed", SEED, live=True)
    code = write_id(rig.keys("SPACE RETURN WAIT:1").at(15, 8, "SPACE WAIT:1").game.layout)
    visit.keys("F3 1").page.evaluate("(code) => main.tab.send('paste', code)", code)
    visit.settle().keys("Space").settle()
    ours, native = [], []
    while len(ours) < 100:
        column, row = rig.game.grid.square(rig.game.layout.safe & ~rig.game.state.opened)
        place = f"[*context.stack.top.pane.picture.point_of({column}.5, {row}.5)]"
        ours.append(visit.page.evaluate(CLICK, visit.place_of(*visit.python(place))))
        point = Point(*map(int, rig.screen.pane.picture.point_of(column + 0.5, row + 0.5)))
        rig.machine.mouse(Mouse(Button.LEFT, True, point))
        rig.machine.dots()
        native.append(milliseconds(lambda point=point: release(rig.machine, point)))
        visit.page.wait_for_timeout(200)
        rig.keys("WAIT:0.2")
    opened = visit.python("context.stack.top.game.state.opened.bit_count()")
    assert opened == rig.game.state.opened.bit_count()
    compare("a click on Expert, against native Python", median(ours), median(native), "ms")


def release(machine, point):
    machine.mouse(Mouse(Button.LEFT, False, point))
    machine.dots()


def rest(visit):
    tools = visit.keys("F3").page.context.new_cdp_session(visit.page)
    tools.send("Performance.enable")

    def busy_seconds():
        visit.page.wait_for_timeout(STILL_SECONDS * 1000)
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    before = busy_seconds()
    report("CPU on a still screen", f"{(busy_seconds() - before) / STILL_SECONDS:.1%}")
