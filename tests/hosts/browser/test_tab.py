"""The Python half of the page, with a stand-in for its JavaScript."""

import inspect
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from apple2ui.cli.tab import Tab
from apple2ui.engine.moves import Action
from apple2ui.hosts.browser.host import BrowserHost
from apple2ui.hosts.browser.locks import FileLock
from apple2ui.machine.switches import EFFECTS, FLASHING, MONITOR
from apple2ui.settings import Toggle
from apple2ui.ui.form import Form
from apple2ui.ui.listing import Entry, Listing
from tests.hosts.browser import by_ear
from tests.hosts.browser.phone import Page
from tests.rig import START, spelled

ADDRESS = "https://example.org/minefield/"
WIDTH, HEIGHT = 1000, 800
CHALLENGE = "Bo+won+this+Minefield+in+1.55+s,+check+06f4:+9x9:0,0,mafa03d846b6f33dd185e8"
TYPES = {int: "number", float: "number", str: "string", bool: "boolean", None: "void"}


class Visitor:
    def __init__(self, fragment, is_reload, old_tabs, browser):
        self.page = Page()
        vars(self.page).update(browser)
        self.tab = Tab(self.page, "records", ADDRESS, *old_tabs)
        self.send("resize", WIDTH, HEIGHT, 1)
        self.link_stays = self.send("arrive", fragment, is_reload)

    def send(self, event, *details):
        self.tab.begin_event()
        answer = getattr(self.tab if hasattr(Tab, event) else self.tab.host, event)(*details)
        self.tab.end_event()
        return answer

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
    monkeypatch.setattr("filelock.FileLock", FileLock)

    def open_a_tab(fragment="", *, is_reload=False, old_tabs=(), **browser):
        """Any earlier tab is killed, and leaves only what it has stored."""
        if visitors:
            stored = {path: path.read_bytes() for path in Path("records").iterdir()}
            visitors[-1].context.close()
            shutil.rmtree("records")
            Path("records").mkdir()
            for path, data in stored.items():
                path.write_bytes(data)
        visitors.append(Visitor(fragment, is_reload, old_tabs, browser))
        return visitors[-1]

    yield open_a_tab
    if visitors:
        visitors[-1].context.close()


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


def test_a_link_opens_its_race_at_once_and_not_again_on_a_reload(visit):
    visitor = visit()
    assert not visitor.send("follow_link", CHALLENGE)
    assert "Beat Bo: 1.55 s" in visitor.words


def test_a_page_that_is_quit_starts_afresh(visit):
    visitor = visit().keys(" ")
    visitor.context.machine.power_off()
    assert "PRESS ANY KEY" in visitor.wait().words
    assert visitor.page.looks["picture"][2] > WIDTH / 2


def test_a_warning_that_nothing_is_kept_outlasts_a_fresh_start_and_ends_when_storage_works(small):
    small.page.keeps_records = False
    assert "not keeping" in small.keys("F3", "q").wait(60).wait(60).page.shown["notice"]
    small.page.keeps_records = True
    assert "not keeping" not in small.wait().page.shown["notice"]


def test_a_start_stores_nothing_again_and_makes_no_backup(small, visit):
    small.click(small.on(2, 0)).wait(5)
    assert not visit().wait(5).page.stored
    assert not list(Path("records").glob("*.backup"))


@pytest.mark.parametrize(
    "keys",
    [
        f"{START} SPACE",
        "OPEN:sequel Space 3 Space",
        "OPEN:sequel Space d Space",
        "OPEN:mines Space 3 Space",
    ],
)
def test_a_visitor_comes_back_to_their_game_paused(visit, keys):
    first = visit()
    assert "PRESS ANY KEY" in first.words
    for key in spelled(keys).split():
        first.keys({"SPACE": " ", "RETURN": "Enter"}.get(key.upper(), key)).wait(1)
    game = first.context.stack.top.game
    again = visit()
    assert "SAVED GAME" in again.words.upper()
    assert again.context.stack.top.game_screen.game.state == game.state


@pytest.mark.parametrize("away", [("F3", "Escape"), ("F4", "Escape"), ("F3", "F3")])
def test_moves_made_after_a_look_at_another_screen_are_kept(visit, away):
    first = visit().keys("F3", "1", " ", "3", " ").wait(1).keys(*away).wait(1)
    game = first.keys(*["ArrowRight"] * 29, "Enter", "Enter", "Enter").context.stack.top.game
    assert len(visit().context.stack.top.game_screen.game.moves) == len(game.moves) > 1


def test_a_reload_gives_the_game_in_hand_and_a_fresh_link_gives_the_day(visit):
    visit().keys("F3", "1", " ", "3", " ").wait(1)
    assert "Expert" in visit("daily", is_reload=True).words
    assert "Beat Bo" in visit(CHALLENGE, is_reload=True).words
    assert "lit square" in visit("daily").wait(1).words


@pytest.mark.parametrize("fragment", ["daily.", "daily)", "Daily", "daily%29.", "daily%E2%80%A6"])
def test_the_link_to_the_day_survives_the_sentence_round_it(visit, fragment):
    visitor = visit(fragment).wait(1)
    assert (visitor.link_stays, "lit square" in visitor.words) == (True, True)


def test_a_reload_with_no_game_waiting_follows_the_link_again(visit):
    assert "lit square" in visit("daily", is_reload=True).wait(1).words


def test_an_anchor_is_no_link(visit):
    visitor = visit("top")
    assert ("PRESS ANY KEY" in visitor.words, "Cannot" in visitor.page.shown["notice"]) == (
        True,
        False,
    )


def win_the_day(visitor):
    session = visitor.wait(1).keys(" ").wait(9).context.stack.top.session
    assert not visitor.page.shown["advice"]
    while left := session.game.layout.safe & ~session.game.state.opened:
        session.play(Action.REVEAL, session.game.grid.square(left))
    return visitor.wait(1)


def test_a_player_with_a_streak_is_told_once_how_to_keep_it(visit):
    visitor = win_the_day(visit("daily"))
    assert "home screen" in visitor.page.shown["advice"]
    visitor.send("answer_advice", "Save a copy")
    assert (len(visitor.page.downloads), visitor.page.shown["advice"]) == (1, "")
    assert not visit().page.shown["advice"]


def test_advice_goes_with_its_screen_but_only_after_time_to_read_it(visit):
    assert win_the_day(visit("daily")).keys("n").page.shown["advice"]
    visitor = visit("daily").wait(1)
    assert visitor.page.shown["advice"]
    assert not visitor.wait(9).keys("n").page.shown["advice"]
    assert not visit().page.shown["advice"]


def test_an_iphones_home_screen_says_once_that_it_begins_empty(visit):
    iphone = {"is_on_home_screen": True, "home_screen_is_apart": True}
    visitor = visit(**iphone).keys(" ")
    assert "from Safari" in visitor.page.shown["advice"]
    visitor.send("answer_advice", "OK")
    assert not visit(**iphone).page.shown["advice"]


def test_a_wish_for_less_motion_stops_the_flashing_unless_that_was_chosen(visit):
    visitor = visit(wants_stillness=True)
    assert not visitor.context.machine.can_flash
    visitor.context.settings.change(FLASHING, Toggle.ON)
    assert visit(wants_stillness=True).context.machine.can_flash


def test_reset_has_a_key_and_a_macs_help_names_its_own(visit):
    visitor = visit(has_command_key=True).keys(" ", "F8")
    assert "PRESS ANY KEY" in visitor.words
    assert "Cmd+V" in dict(visitor.context.machine.host_keys)


@pytest.fixture
def old_tabs(tmp_path):
    """The folders that three tabs left in version 1 of the storage, with the latest first."""
    for stored in Path(__file__).with_name("storage-1").glob("?-*"):
        (folder := tmp_path / stored.name[0]).mkdir(exist_ok=True)
        shutil.copy(stored, folder / stored.name[2:])
    return ["2", "1", "3"]


def test_old_tabs_give_their_games_settings_and_games_in_hand_once(visit, old_tabs):
    for _ in range(2):
        visitor = visit(old_tabs=old_tabs)
        context = visitor.context
        assert (visitor.tab.has_taken_in_old_tabs, context.player) == (True, "Ann")
        assert (context.settings[MONITOR], context.settings[EFFECTS]) == ("green", "off")
        assert context.database.read("SELECT count(outcome), count(*) FROM games") == [(3, 5)]
        assert "Expert Ann MINES 098" in visitor.words


def test_an_old_tab_that_cannot_be_read_is_not_given_up_and_hides_no_other(visit, old_tabs):
    with closing(sqlite3.connect("2/minefield.sqlite3")) as sql:
        sql.execute("PRAGMA user_version = 99")
    visitor = visit(old_tabs=old_tabs)
    assert (visitor.tab.has_taken_in_old_tabs, visitor.context.player) == (False, "Ann")
    assert "could not be read" in visitor.page.shown["notice"]


class Ear:
    def __init__(self, visitor):
        self._visitor = visitor
        self.press()

    def press(self, *keys):
        words = json.loads(self._visitor.keys(*keys).wait(0.3).send("screen_in_words"))
        self.words, self.buttons = " ".join(words["lines"]), words["buttons"]
        self.rows = [row.partition(": ")[2].split(", ") for row in words["field"]]
        self.said = words["news"]
        self.news = self.said or getattr(self, "news", "")
        return self

    def rest(self):
        self._visitor.wait(1)
        return self


def test_beginner_and_the_first_chapter_are_finished_by_ear(visit):
    ear = Ear(visit())
    by_ear.win_beginner(ear)
    by_ear.pass_the_first_chapter(ear.rest())


def test_the_cursor_each_move_and_the_verdict_are_spoken_but_never_the_clock(small):
    ear = Ear(small)
    assert ear.press("ArrowRight", "ArrowRight").said == "Row 1, column 3: covered."
    assert ear.press("Enter").said.startswith("Row 1, column 3: flag. Mines to find: 1.")
    assert ear.rest().rest().press().said == ""
    assert "exploded mine" in ear.press("Enter", " ").said
    assert len(ear.said.split()) > 20


def test_the_classic_game_is_spoken_without_its_frames(visit):
    ear = Ear(visit())
    assert "AARON HEISS" in ear.said
    assert not re.search(r"[:!+-]{2}", ear.press(*" zzz", "Enter").said)
    assert (len(ear.rows), ear.rest().press(" ").said[:6]) == (15, "Opened")


def test_a_spoken_button_is_pressed_by_name_and_one_that_has_gone_does_nothing(visit):
    visitor = visit().keys("F3")
    assert "Learn" in Ear(visitor).buttons
    for _ in range(2):
        visitor.send("spoken_button", "Learn")
    assert [app.name for app in visitor.context.stack.apps] == ["disk", "learn"]


@pytest.mark.parametrize(("name", "kind"), [("Host", BrowserHost), ("Tab", Tab)])
def test_the_page_declares_each_event_as_python_takes_it(name, kind):
    def declared(name, method):
        parameters = [*inspect.signature(method).parameters.values()][1:]
        each = (
            f"...{it.name}: {TYPES[it.annotation]}[]"
            if it.kind is it.VAR_POSITIONAL
            else f"{it.name}: {TYPES[it.annotation]}"
            for it in parameters
        )
        return f"{name}({', '.join(each)}): {TYPES[inspect.signature(method).return_annotation]}"

    source = Path(inspect.getfile(BrowserHost)).with_name("site") / "events.d.ts"
    interface = source.read_text().partition(f"interface {name} {{")[2].partition("}")[0]
    methods = inspect.getmembers(kind, inspect.isfunction)
    events = {declared(*it) for it in methods if not re.match("_|advance|update", it[0])}
    assert set(re.findall(r"(\w+\(.*);", interface)) == events


def test_spoken_buttons_that_say_the_same_are_told_apart(visit):
    visitor, pressed = visit(), []
    entries = [Entry(["Expert"])] * 2
    visitor.context.stack.push(Form(visitor.context.stack, Listing.of(entries, pressed.append)))
    visitor.send("spoken_button", Ear(visitor).buttons[1])
    assert pressed == [1]
