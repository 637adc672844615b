"""The Python half of the page, with a stand-in for its JavaScript."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from apple2ui.cli.tab import Tab
from tests.hosts.browser.phone import Page
from tests.rig import spelled

ADDRESS = "https://example.org/minefield/"
WIDTH, HEIGHT = 1000, 800


class Visitor:
    def __init__(self, folder):
        self.page = Page()
        self.tab = Tab(self.page, folder, ADDRESS)
        self.send = self.tab.send
        self.send("resize", WIDTH, HEIGHT, 1)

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
        self.page.seconds += seconds
        self.send("wake")
        while self.page.alarm == 0:
            self.send("wake")
        return self

    def keys(self, *names):
        for name in names:
            self.send("key_down", name, name, False, False)
            self.send("key_up", name)
        return self.wait()

    def place_of(self, x, y):
        left, bottom, width, height = self.page.looks["picture"]
        return left + x * width / 560, HEIGHT - bottom - height + y * height / 192

    def click(self, point):
        for pressed in (True, False):
            self.send("mouse", *self.place_of(*point), 0, pressed, False)
        return self

    def on(self, column, row):
        return self.picture.point_of(column + 0.5, row + 0.5)


@pytest.fixture
def visit(tmp_path, monkeypatch):
    visitors = []
    monkeypatch.chdir(tmp_path)

    def open_a_tab(folder="records"):
        visitors.append(Visitor(folder))
        return visitors[-1]

    yield open_a_tab
    for visitor in visitors:
        visitor.context.close()


@pytest.fixture
def small(visit):
    """On a field of S.*.. over a row with no mine, with its first squares open."""
    visitor = visit()
    visitor.keys(*spelled("OPEN:sequel").split()).send("paste", "S.*..\n.....\n..*..")
    visitor.wait(1)
    return visitor.click(visitor.on(0, 0))


def test_a_button_that_comes_up_outside_the_picture_opens_nothing_and_is_not_left_down(small):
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


def test_the_first_touch_or_click_of_a_new_kind_only_changes_the_layout(small):
    before, spot = small.state, small.place_of(*small.on(2, 1))
    small.send("finger_down", 1, *spot, small.page.seconds)
    small.send("finger_up", 1, *spot, small.page.seconds)
    assert small.page.shown["isTouched"]
    for pressed in (True, False):
        small.send("mouse", *spot, 0, pressed, False)
    assert (small.page.shown["isTouched"], small.state) == (False, before)


def test_a_mouse_gets_no_row_of_keys_but_the_keys_that_a_browser_keeps(visit):
    visitor = visit()
    assert not visitor.page.shown["keys"]
    visitor.send("button", "F3 Disk")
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
    assert len(small.click(small.on(2, 1)).page.stored[log]) > len(before)
    small.click(small.on(2, 0)).wait(5)
    assert not small.page.stored[log]
    assert small.page.stored["minefield.sqlite3"] == Path("records/minefield.sqlite3").read_bytes()


def test_another_tabs_games_are_joined_once(small, visit):
    small.click(small.on(2, 0)).wait(5)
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
    small.click(small.on(2, 0)).wait(5)
    shutil.copytree("records", "newer")
    with closing(sqlite3.connect("newer/minefield.sqlite3")) as sql:
        sql.execute("PRAGMA user_version = 99")
    newer = visit("newer")
    assert not newer.send("join", "records")
    assert "PRESS ANY KEY" in newer.words
