"""The site in Chromium, beside bare Pyodide and native Python."""

import gzip
import shutil
from base64 import b64encode
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from apple2ui.cli.web import built_site
from apple2ui.engine.formats.tatham import write_id
from apple2ui.hosts.browser import building, runtime
from apple2ui.machine.keys import Button, Mouse, Point
from apple2ui.records.file.database import FILE_NAME
from tests.benchmarks.measure import compare, heading, medians, milliseconds, report
from tests.benchmarks.records import store_of
from tests.hosts.browser import visiting
from tests.rig import Rig

SEED = 7
STILL_SECONDS = 10
MANY_GAMES = 5000
NEXT_SAFE = "[*(g := context.stack.top.game).grid.square(g.layout.safe & ~g.state.opened)]"
WHEN_READY = """globalThis.ready = new Promise((done) =>
    addEventListener("focusin", ({ target }) => target.id === "machine" && done(), true));"""
STORE = """(records) => new Promise((done) => {
    if (!records) return done();
    indexedDB.open("minefield 2").onsuccess = ({ target }) => {
        const transaction = target.result.transaction("files", "readwrite");
        const data = Uint8Array.fromBase64(records);
        transaction.objectStore("files").put({ name: "minefield.sqlite3", data });
        transaction.oncomplete = done;
    };
})"""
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
FINGER = """([name, clientX, clientY]) => {
    const start = performance.now();
    document.getElementById("screen").dispatchEvent(
        new PointerEvent(name, { clientX, clientY, pointerType: "touch", bubbles: true }));
    return performance.now() - start;
}"""
TAP = f"""(spot) => ["pointerdown", "pointerup"]
    .map((name) => ({FINGER})([name, ...spot])).reduce((down, up) => down + up)"""


def run():
    with TemporaryDirectory() as name, visiting.chromium() as browser:
        folder = Path(name, visiting.PATH)
        building.write(site := built_site(visiting.CACHE), folder)
        shutil.copytree(runtime.fetched_into(visiting.CACHE), folder / "bare")
        (folder / "bare/index.html").write_text(BARE)
        with visiting.serving(name) as server:
            address, asked = server.address, server.asked
            heading()
            starts(browser, address)
            asked.clear()
            with browser.new_context(**visiting.DESKTOP) as profile:
                visit = visiting.Visit(profile, address)
                clicks(visit)
                rest(visit, "CPU on a still screen")
            paths = {path.removeprefix(f"/{visiting.PATH}") or building.INDEX for path in asked}
            size = sum(len(gzip.compress(site[path])) for path in paths)
            report("the first visit's download, gzipped", f"{size / 1e6:.2f} MB")
            touches(browser, address)
            returns(browser, address, Path(name))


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


def slowed(page):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def returns(browser, address, folder):
    """Return visits on a slow phone, with no records and with many, beside bare Pyodide's."""
    records = b64encode((store_of(MANY_GAMES, folder) / FILE_NAME).read_bytes()).decode()
    with ExitStack() as stack:
        none, many, bare = (
            stack.enter_context(browser.new_context(**visiting.PHONE)) for _ in range(3)
        )
        for profile in (none, many):
            profile.add_init_script(visiting.NO_WEBGL + WHEN_READY)
            (page := visiting.Visit(profile, address).settle().page).evaluate(
                STORE, records if profile is many else ""
            )
            page.close()

        def start(profile):
            with slowed(profile.new_page()) as page:
                page.goto(f"{address}bare/" if profile is bare else address)
                return page.evaluate("ready.then(() => performance.now())")

        start(bare)
        starts = medians(5, *(partial(start, profile) for profile in (none, bare, many)))
        compare("a return visit, slowed, against bare Pyodide's", *starts[:2], "ms")
        compare(f"with {MANY_GAMES:,} games, against none", starts[2], starts[0], "ms")
        rounds = [[moves_of_a_visit(it, address) for it in (none, many)] for _ in range(3)]
        (first, later), (_, later_of_many) = (
            [median(times) for times in zip(*visits, strict=True)]
            for visits in zip(*rounds, strict=True)
        )
        compare("a visit's first move, against a later one", first, later, "ms")
        compare(f"a later move with {MANY_GAMES:,} games, against none", later_of_many, later, "ms")


def moves_of_a_visit(profile, address):
    """The time of the first tap on Expert, and the median of the next ten."""
    visit = visiting.Visit(profile, address)
    slowed(visit.page)
    visit.keys("F8 F3 1").settle().keys("F8 Space 3").page.wait_for_timeout(2000)
    times = [visit.page.evaluate(TAP, visit.on(15, 8))]
    for _ in range(10):
        times.append(visit.page.evaluate(TAP, visit.settle().on(*visit.python(NEXT_SAFE))))
    visit.keys("F8").settle().page.close()
    return times[0], median(times[1:])


def clicks(visit):
    rig = Rig("sequel --width 30 --height 16 --mines 99 --seed", SEED, live=True)
    code = write_id(rig.keys("SPACE RETURN WAIT:1").at(15, 8, "SPACE WAIT:1").game.layout)
    visit.keys("F3 1").paste(code)
    visit.settle().keys("Space").settle()
    ours, native = [], []
    while len(ours) < 100:
        column, row = rig.game.grid.square(rig.game.layout.safe & ~rig.game.state.opened)
        ours.append(visit.page.evaluate(CLICK, visit.on(column, row)))
        point = Point(*map(int, rig.screen.pane.picture.point_of(column + 0.5, row + 0.5)))
        rig.machine.mouse(Mouse(Button.LEFT, True, point))
        rig.machine.dots()
        native.append(milliseconds(lambda point=point: release(rig.machine, point)))
        visit.page.wait_for_timeout(200)
        rig.keys("WAIT:0.2")
    opened = visit.python("context.stack.top.game.state.opened.bit_count()")
    assert opened == rig.game.state.opened.bit_count()
    compare("a click on Expert, against native Python", median(ours), median(native), "ms")


def touches(browser, address):
    """The same moves by mouse at 560x192 and by finger on a phone, in turn, four times slowed."""
    rig = Rig("sequel --width 30 --height 16 --mines 99 --seed", SEED)
    code = write_id(rig.keys("SPACE RETURN").at(15, 8, "SPACE").game.layout)
    with (
        browser.new_context(**visiting.DESKTOP) as desk,
        browser.new_context(**visiting.PHONE) as hand,
    ):
        mouse, phone = (visiting.Visit(profile, address) for profile in (desk, hand))
        for visit in (mouse, phone):
            visit.keys("F3 1").paste(code)
            visit.settle().keys("Space").settle()
            visit.tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        clicks, taps, steps = [], [], []
        while len(taps) < 60:
            square = rig.game.grid.square(rig.game.layout.safe & ~rig.game.state.opened)
            rig.at(*square, "SPACE")
            clicks.append(mouse.page.evaluate(CLICK, mouse.on(*square)))
            mouse.page.wait_for_timeout(300)
            taps.append(phone.page.evaluate(TAP, phone.on(*square)))
            phone.page.wait_for_timeout(300)
        assert (
            phone.python("context.stack.top.game.state.opened.bit_count()")
            == rig.game.state.opened.bit_count()
        )
        phone.tap("Zoom in").settle().page.evaluate(FINGER, ["pointerdown", 200, 600])
        for step in range(1, 61):
            steps.append(
                phone.page.evaluate(FINGER, ["pointermove", 200 + 2 * step, 590 - 7 * step])
            )
            phone.page.wait_for_timeout(100)
        compare("a tap on a phone's Expert, against a click", median(taps), median(clicks), "ms")
        compare("a step of a drag there, against that click", median(steps), median(clicks), "ms")
        phone.page.evaluate(FINGER, ["pointercancel", 0, 0])
        rest(phone, "CPU on a phone's still screen")


def release(machine, point):
    machine.mouse(Mouse(Button.LEFT, False, point))
    machine.dots()


def rest(visit, measure):
    tools = visit.keys("F3").page.context.new_cdp_session(visit.page)
    tools.send("Performance.enable")

    def busy_seconds():
        visit.page.wait_for_timeout(STILL_SECONDS * 1000)
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    before = busy_seconds()
    report(measure, f"{(busy_seconds() - before) / STILL_SECONDS:.1%}")
