"""Visits the site in Debian's Chromium, as a desktop or a phone."""

import shutil
import threading
import time
from base64 import b64decode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

from PIL import Image
from platformdirs import user_cache_path

CACHE = user_cache_path("minefield", appauthor=False)
PATH = "under/any/minefield/"
DESKTOP = {"viewport": {"width": 1000, "height": 760}}
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 844, "height": 340}}
NO_WEBGL = """
const plain = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind === "webgl2" ? null : plain.call(this, kind, ...rest);
};
"""
PLAIN_HOST = "plain.test"
"""A name for this computer that a browser does not trust, as it does 127.0.0.1."""
_MAIN = (
    "import(`${new URL('./', location)}${JSON.parse(document.body.dataset.version).app}/main.js`)"
)


class Server(ThreadingHTTPServer):
    """A plain file server, which can be made to go wrong."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/{PATH}"
        self.asked, self.faults, self.closing = [], {}, threading.Event()
        """`faults` has, for the end of a path, "hangs", "cuts off", "fails" or a wrong type."""

    def handle_error(self, request, client_address):
        """A tab that closes cuts its connections."""


class _Handler(SimpleHTTPRequestHandler):
    @property
    def fault(self):
        faults = self.server.faults.items()
        return next((fault for end, fault in faults if self.path.endswith(end)), "")

    def do_GET(self):
        self.server.asked.append(self.path)
        if self.fault == "hangs":
            self.server.closing.wait()
        elif self.fault == "fails":
            self.send_error(500)
        else:
            super().do_GET()

    def guess_type(self, path):
        return self.fault if "/" in self.fault else super().guess_type(path)

    def copyfile(self, source, outputfile):
        data = source.read()
        outputfile.write(data[: len(data) // 2] if self.fault == "cuts off" else data)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[
                "--enable-unsafe-swiftshader",
                "--disable-quic",
                "--no-proxy-server",
                f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
            ],
        )
        yield browser
        browser.close()


class Visit:
    """One tab."""

    def __init__(self, profile, address):
        self.page = profile.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(address, wait_until="commit")
        self.tools = profile.new_cdp_session(self.page)
        self.when_ready()

    def reload(self):
        self.page.reload(wait_until="commit")
        return self.when_ready()

    def when_ready(self):
        self.page.wait_for_selector("body:not(:has(#poster)), #trouble[open]", state="attached")
        if not self.page.locator("#poster").count():
            self.page.evaluate(f"{_MAIN}.then((main) => void (globalThis.main = main))")
        return self

    @property
    def trouble(self):
        """The words that the page shows in place of the game, if any."""
        dialog = self.page.locator("#trouble")
        return " ".join(dialog.inner_text().split()) if dialog.is_visible() else ""

    def restart(self):
        with self.page.expect_navigation(wait_until="commit"):
            self.page.click("#restart")
        return self.when_ready()

    def paste(self, text):
        self.page.evaluate("(text) => main.send((host) => host.paste(text))", text)
        return self

    def lose_a_game(self):
        self.paste("S.*..").until("MINES 001").keys("Space ArrowRight*2 Space")
        return self.until("BOOM").settle().keys("Space")

    @property
    def games_finished(self):
        query = "SELECT count(*) FROM games WHERE outcome NOT NULL"
        return self.python(f"context.database.read({query!r})[0][0]")

    def python(self, expression, imports=""):
        """Look into the running program, whose `context` and `tab` are at hand."""
        source = f"{imports}\n(lambda context, tab: {expression})"
        return self.page.evaluate(
            """(source) => {
                const value = main.python.runPython(source)(main.tab._context, main.tab);
                return value?.toJs?.() ?? value;
            }""",
            source,
        )

    @property
    def words(self):
        return " ".join(self.page.evaluate("main.tab.host.screen_as_text()").split())

    @property
    def notice(self):
        return self.page.text_content("#notice")

    def until(self, words):
        for _ in range(300):
            if words in f"{self.words} {self.notice}":
                assert not self.errors
                return self
            self.page.wait_for_timeout(50)
        raise AssertionError((words, self.words, self.notice, self.errors))

    def keys(self, names):
        for name in names.split():
            key, _, times = name.partition("*")
            for _ in range(int(times or 1)):
                self.page.keyboard.press(key)
        return self

    def settle(self):
        """Wait out the half second in which stray input is ignored."""
        self.page.wait_for_timeout(600)
        return self

    def place_of(self, x, y):
        """From the machine's dots to the page."""
        left, bottom, width, height, dots, lines, ratio, tall = self.python(
            "(lambda d: [*d._picture[:4], *d._picture.glass[:2], d.viewport[2], d.viewport[1]])"
            "(tab.host._display)"
        )
        return (left + x * width / dots) / ratio, tall - (
            bottom + height - y * height / lines
        ) / ratio

    def on(self, column, row):
        """The middle of a square of the picture."""
        square = f"[*context.stack.top.pane.picture.point_of({column}.5, {row}.5)]"
        return self.place_of(*self.python(square))

    def finger(self, kind, *spots, at=None):
        """Send one of the protocol's touch events, which may carry its own time."""
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(spots)]
        event = {"type": f"touch{kind}", "touchPoints": points} | ({"timestamp": at} if at else {})
        self.tools.send("Input.dispatchTouchEvent", event)
        return self

    def touch(self, first, *rest, hold=0.05):
        """Put a finger down, draw it through any other places, and lift it so long after."""
        self.finger("Start", first, at=(began := time.time()))
        for spot in rest:
            self.finger("Move", spot)
        self.page.wait_for_timeout(hold * 1000)
        return self.finger("End", at=began + hold)

    def find(self, word):
        """The middle of a button in the picture's bar, or of a key beside the text page."""
        if (key := self.page.locator("#keys").get_by_role("button", name=word)).count():
            box = key.first.bounding_box()
            return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        x, y, width, height = self.python(
            "[*next(box for box, on in context.stack.top.hotspots"
            f" if getattr(getattr(on, 'command', None), 'word', '').startswith({word!r}))]"
        )
        return self.place_of(x + width / 2, y + height / 2)

    def tap(self, *words):
        for word in words:
            self.settle().touch(self.find(word))
        return self

    def dots(self):
        """The plain canvas, sampled in the middle of each of the text screen's dots."""
        url = self.page.evaluate("document.getElementById('screen').toDataURL()")
        canvas = Image.open(BytesIO(b64decode(url.partition(",")[2])))
        picture = canvas.crop(canvas.getchannel("A").getbbox()).convert("RGB")
        return picture.resize((280, 192), Image.Resampling.NEAREST)
