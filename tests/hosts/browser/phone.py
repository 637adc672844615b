"""The Python half of the page on a glass that is touched, with a stand-in for its JavaScript."""

import json

from apple2ui.engine.grid import Square
from apple2ui.hosts.browser.host import BrowserHost
from apple2ui.hosts.browser.thumbs import Spot
from apple2ui.machine.keys import Point
from tests.rig import Rig

PHONE = (390, 750)
GLASSES = {
    "tiny": (320, 454),
    "small": (360, 640),
    "short": (390, 664),
    "large": PHONE,
    "sideways": (844, 340),
    "tablet": (820, 1100),
}
TAP, HOLD = 0.08, 0.45


class Page:
    has_shaders = can_share = can_fill_screen = keeps_records = True
    wants_stillness = has_command_key = is_on_home_screen = home_screen_is_apart = False

    def __init__(self):
        self.stored, self.downloads, self.frames, self.copied, self.sounds = {}, {}, [], [], []
        self.store, self.download = self.stored.__setitem__, self.downloads.__setitem__
        self.shared, self.vibrations, self.seconds, self.alarm = [], 0, 100.0, None
        self.copy, self.share = self.copied.append, self.shared.append

    def now(self):
        return self.seconds

    def show(self, *frame):
        self.frames.append(frame)

    def look(self, look):
        self.looks = json.loads(look)

    def border(self, border):
        self.shown = json.loads(border)

    def play(self, samples, rate):
        self.sounds.append(samples)

    def vibrate(self):
        self.vibrations += 1

    def choose_files(self):
        self.is_choosing_files = True

    def ask(self, question):
        return ""

    def wake_in(self, seconds):
        self.alarm = seconds


class Phone:
    """Its `rig` has the program. Spots are in the page's pixels."""

    def __init__(self, command="", *arguments, size=PHONE, **others):
        self.rig, self.page = Rig(command, *arguments, live=True, **others), Page()
        self.machine, self.host = self.rig.machine, BrowserHost(self.rig.machine, self.page)
        self.send("use_finger", True)
        self.turn_to(size).wait(1)

    def send(self, event, *details):
        self.host.advance()
        getattr(self.host, event)(*details)
        self.host.update()
        return self

    def turn_to(self, size):
        self.size = size
        return self.send("resize", *size, 1)

    def wait(self, seconds=0.0):
        self.page.seconds += seconds
        self.send("wake")
        while self.page.alarm == 0:
            self.send("wake")
        return self

    def down(self, spot, finger=0):
        return self.send("finger_down", finger, *spot, self.page.seconds)

    def move(self, spot, finger=0):
        return self.send("finger_move", finger, *spot)

    def up(self, spot, finger=0):
        return self.send("finger_up", finger, *spot, self.page.seconds)

    def touch(self, spot, seconds=TAP, rest=0.6):
        return self.down(spot).wait(seconds).up(spot).wait(rest)

    def drag(self, start, across, down):
        end = (start[0] + across, start[1] + down)
        return self.down(start).wait(TAP).move(end).up(end).wait(0.6)

    def tap(self, *words):
        """Tap each of some buttons in turn, after scrolling to it if need be."""
        for word in words:
            middle = (self.size[0] * 0.05, self.size[1] / 2)
            for way in [0, *[-1] * 12, *[1] * 24]:
                if way:
                    self.drag(middle, 0, way * self.size[1] / 5)
                if spot := self.find(word):
                    break
            assert spot, (word, self.words)
            self.touch(spot)
        return self

    def find(self, word):
        """Where a button is whose words begin so, if it is in view."""
        if not self.machine.shows_picture:
            keys = (key["at"] for key in self.page.shown["keys"] if key["word"].startswith(word))
            return next((Spot(x + width / 2, y + height / 2) for x, y, width, height in keys), None)
        screen = self.rig.screen
        found = [(text != word, box) for box, text in self.rig.writings if text.startswith(word)]
        for _, box in sorted(found):
            point = Point(box.x + box.width // 2, box.y + box.height // 2)
            is_scrolled_out = word not in self._in_the_bar() and not self._is_in_view(point)
            if screen.action_at(point) and not is_scrolled_out:
                return self.spot_of(point)
        return None

    def _in_the_bar(self):
        return [command.word for command in self.rig.screen.commands_on_buttons()]

    def _is_in_view(self, point):
        window = getattr(self.rig.screen, "window", None)
        return not window or window.holds(point)

    def spot_of(self, point):
        left, bottom, width, height = self.page.looks["picture"]
        dots, lines = self.machine.glass[:2] if self.machine.shows_picture else (560, 192)
        top = self.size[1] - bottom - height
        return Spot(left + point[0] * width / dots, top + point[1] * height / lines)

    def on(self, column, row):
        """The middle of a square."""
        if self.machine.shows_picture:
            return self.spot_of(self.picture.point_of(column + 0.5, row + 0.5))
        return self.spot_of(Point.of(self.rig.screen.pane.text.cell_of(Square(column, row))))

    @property
    def picture(self):
        return self.rig.screen.pane.picture

    @property
    def square_size(self):
        """In pixels, across and down."""
        (left, top), (right, bottom) = self.spot_of((0, 0)), self.spot_of(self.picture.size)
        return right - left, bottom - top

    @property
    def state(self):
        return self.rig.game.state

    @property
    def words(self):
        """All that can be read: the picture's words, or the page's and its keys'."""
        if self.machine.shows_picture:
            return " ".join(text for _, text in self.rig.writings)
        return " ".join([self.rig.words, *(key["word"] for key in self.page.shown["keys"])])
