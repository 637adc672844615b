"""The Python half of the page, with a stand-in for its JavaScript."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from apple2ui.cli.tab import Tab
from apple2ui.hosts.browser import host
from apple2ui.machine.keys import Point
from tests.rig import spelled

ADDRESS = "https://example.org/minefield/"
WIDTH, HEIGHT = 1000, 800


class Page:
    has_shaders = True

    def __init__(self):
        self.stored, self.downloads, self.frames, self.copied, self.sounds = {}, {}, [], [], []
        self.store, self.download = self.stored.__setitem__, self.downloads.__setitem__
        self.show, self.copy = self.frames.append, self.copied.append

    def look(self, look):
        self.looks = json.loads(look)

    def border(self, border):
        self.shown = json.loads(border)

    def play(self, samples, rate):
        self.sounds.append(samples)

    def ask(self, question):
        return ""

    def wake_in(self, seconds):
        self.alarm = seconds


class Visitor:
    def __init__(self, folder, clock):
        self.page, self._clock = Page(), clock
        self.tab = Tab(self.page, folder, ADDRESS)
        self.send = self.tab.send
        self.send("resize", WIDTH, HEIGHT)

    @property
    def context(self):
        return self.tab._context

    @property
    def words(self):
        return " ".join(self.send("screen_as_text").split())

    @property
    def state(self):
        return self.context.stack.top.game.state

    @property
    def picture(self):
        return self.context.stack.top.pane.picture

    def wait(self, seconds=0.0):
        self._clock[0] += seconds
        self.send("advance")
        while self.page.alarm == 0:
            self.send("advance")
        return self

    def keys(self, *names):
        for name in names:
            self.send("key_down", name, name, False, False)
            self.send("key_up", name)
        return self.wait()

    def place_of(self, x, y):
        left, bottom, width, height = self.page.looks["picture"]
        return left + x * width / 560, HEIGHT - bottom - height + y * height / 192

    def touch(self, *points, hold=0.0):
        for number, point in enumerate(points):
            self.send("finger_move" if number else "finger_down", *self.place_of(*point))
        self.wait(hold).send("finger_up")
        return self

    def on(self, column, row):
        return self.picture.point_of(column + 0.5, row + 0.5)


@pytest.fixture
def visit(tmp_path, monkeypatch):
    clock, visitors = [0.0], []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(host, "monotonic", lambda: clock[0])

    def open_a_tab(folder="records"):
        visitors.append(Visitor(folder, clock))
        return visitors[-1]

    yield open_a_tab
    for visitor in visitors:
        visitor.context.close()


@pytest.fixture
def phone(visit):
    """On today's field, which is larger than a finger's view of it."""
    visitor = visit()
    visitor.send("use_finger", True)
    assert visitor.send("follow_link", "daily")
    return visitor.wait().wait(1)


@pytest.fixture
def small(visit):
    """On a field of S.*.. over a row with no mine, with its first squares open."""
    visitor = visit()
    visitor.send("use_finger", True)
    visitor.keys(*spelled("OPEN:sequel").split()).send("paste", "S.*..\n.....\n..*..")
    visitor.wait(1)
    return visitor.touch(visitor.on(0, 0))


def test_a_tap_opens_and_a_long_press_flags(small):
    opened = small.state.opened
    assert opened
    small.touch(small.on(2, 0), hold=0.4)
    assert (small.state.opened, small.state.marked.bit_count()) == (opened, 1)


def test_a_tap_on_a_number_chords(small):
    small.touch(small.on(2, 0), hold=0.4)
    opened = small.state.opened.bit_count()
    assert small.touch(small.on(1, 0)).state.opened.bit_count() == opened + 1


def test_one_button_swaps_a_tap_and_a_long_press(small):
    assert small.page.shown["keys"] == [["Flag", False]]
    small.send("button", "Flag", True)
    assert small.page.shown["keys"] == [["Flag", True]]
    assert "Tap to flag" in small.page.shown["notice"]
    opened = small.state.opened.bit_count()
    small.touch(small.on(2, 0)).touch(small.on(2, 1), hold=0.4)
    assert (small.state.marked.bit_count(), small.state.opened.bit_count()) == (1, opened + 1)


def test_a_trembling_tap_is_a_tap(small):
    opened, (x, y) = small.state.opened.bit_count(), small.on(2, 1)
    assert small.touch((x, y), (x + 8, y + 2)).state.opened.bit_count() == opened + 1


def test_a_cancelled_touch_does_nothing(small):
    before = small.state
    small.send("finger_down", WIDTH / 2, HEIGHT / 3)
    small.send("focus", False)
    small.wait(1).send("focus", True)
    small.keys("Escape").wait(1).send("finger_up")
    assert small.state == before


def test_a_drag_scrolls_and_opens_nothing_however_slow(phone):
    rows = phone.picture.rows
    way = 1 if rows[0] else -1
    phone.touch(*(Point(280, 80 + way * 20 * step) for step in (-2, 0, 2)), hold=1)
    assert phone.picture.rows != rows
    assert (phone.state.opened, phone.state.marked) == (0, 0)


def test_the_field_follows_a_finger_square_for_square(phone):
    columns, dots = phone.picture.columns, phone.picture.size.dots
    way = 1 if columns[0] >= 2 else -1
    phone.touch(*(Point(280 + way * dots * 0.55 * step, 80) for step in range(5)))
    assert phone.picture.columns[0] == columns[0] - 2 * way


def test_a_button_that_comes_up_outside_the_picture_opens_nothing_and_is_not_left_down(small):
    small.send("use_finger", False)
    before = small.state
    small.send("mouse", *small.place_of(*small.on(2, 1)), 0, True, False)
    assert small.context.stack.top.pane.pressed
    small.send("mouse", 0, 0, 0, False, False)
    assert (small.state, small.context.stack.top.pane.pressed) == (before, 0)


def test_the_crt_takes_three_passes_and_the_other_effects_one(visit):
    visitor = visit()
    assert [step["writes"] for step in visitor.page.looks["passes"]] == ["glow", "phosphor", None]
    visitor.send("key_down", "F9", "F9", True, False)
    assert len(visitor.page.looks["passes"]) == 1


def test_a_screen_that_takes_taps_gets_no_row_of_keys(visit):
    visitor = visit()
    visitor.send("use_finger", True)
    assert not visitor.keys("F3").page.shown["keys"]


def test_the_classic_game_gets_keys_and_a_name_gets_the_phones_keyboard(visit):
    visitor = visit()
    visitor.send("use_finger", True)
    assert {"SPACE", "RETURN", "\u2190"} <= {label for label, _ in visitor.page.shown["keys"]}
    assert not visitor.page.shown["typing"]
    assert visitor.keys(*spelled("OPEN:typed").split()).page.shown["typing"]
    assert not visitor.page.shown["keys"]


def test_a_mouse_gets_no_row_of_keys_but_the_keys_that_a_browser_keeps(visit):
    visitor = visit()
    assert not visitor.page.shown["keys"]
    visitor.send("button", "F3 Disk", True)
    assert "Minefield II" in visitor.words


def test_the_browsers_own_keys_and_its_repeat_are_left_alone(visit):
    visitor = visit()
    assert not any(visitor.send("key_down", key, key, False, False) for key in ("Tab", "F5", "F12"))
    assert visitor.send("key_down", " ", "Space", False, True)
    assert "PRESS ANY KEY" in visitor.words


def test_a_still_screen_is_not_drawn_again_and_asks_for_no_waking(visit):
    visitor = visit().keys("F3").wait(60)
    frames = len(visitor.page.frames)
    visitor.wait(1).send("point", 1, 1)
    assert (len(visitor.page.frames), visitor.page.alarm) == (frames, None)


def test_each_move_is_handed_to_storage_and_a_finished_game_leaves_no_log(small):
    (log,) = (name for name in small.page.stored if name.endswith(".log"))
    before = small.page.stored[log]
    assert len(small.touch(small.on(2, 1)).page.stored[log]) > len(before)
    small.touch(small.on(2, 0)).wait(5)
    assert not small.page.stored[log]
    assert small.page.stored["minefield.sqlite3"] == Path("records/minefield.sqlite3").read_bytes()


def test_another_tabs_games_are_joined_once(small, visit):
    small.touch(small.on(2, 0)).wait(5)
    other = visit("other")
    assert other.send("join", "records")
    assert other.send("join", "records")
    assert other.context.database.read("SELECT count(*) FROM games")[0][0] == 1


def test_a_link_opens_its_race_at_once_and_not_again_on_a_reload(visit):
    visitor = visit()
    link = "Bo+won+this+Minefield+in+1.55+s,+check+06f4:+9x9:0,0,mafa03d846b6f33dd185e8"
    assert not visitor.send("follow_link", link)
    assert "Beat Bo: 1.55 s" in visitor.words


def test_a_page_that_is_quit_starts_afresh(visit):
    visitor = visit().keys(" ")
    visitor.context.machine.power_off()
    assert "PRESS ANY KEY" in visitor.wait().words
    assert visitor.page.looks["picture"][2] > WIDTH / 2


def test_a_warning_that_nothing_is_kept_stays_until_storage_works(small):
    small.send("storage", False)
    assert "not keeping" in small.wait(60).wait(60).page.shown["notice"]
    small.send("storage", True)
    assert "not keeping" not in small.page.shown["notice"]


def test_a_tab_whose_records_are_from_a_newer_version_joins_none_and_goes_on(small, visit):
    small.touch(small.on(2, 0)).wait(5)
    shutil.copytree("records", "newer")
    with closing(sqlite3.connect("newer/minefield.sqlite3")) as sql:
        sql.execute("PRAGMA user_version = 99")
    newer = visit("newer")
    assert not newer.send("join", "records")
    assert "PRESS ANY KEY" in newer.words
