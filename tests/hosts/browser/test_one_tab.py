"""One store, which one tab at a time owns. These run in Chromium."""

import json
from pathlib import Path

import pytest

from tests.hosts.browser.visiting import NO_WEBGL, PLAIN_HOST

pytestmark = pytest.mark.browser
STORAGE_1 = Path(__file__).with_name("storage-1")
FIELD = "S.*..\n.....\n..*.."
FLAGS = "context.stack.top.game_screen.game.state.marked.bit_count()"
ASLEEP = """
globalThis.BroadcastChannel = class { postMessage() {} };
for (const name of ["focus", "blur", "visibilitychange", "pageshow", "pagehide", "unload"]) {
    addEventListener(name, (event) => event.stopImmediatePropagation(), true);
}"""
PUT_ROWS = """(rows) => new Promise((done) => {
    const opening = indexedDB.open("minefield");
    opening.onupgradeneeded = () =>
        opening.result.createObjectStore("files", { keyPath: ["tab", "name"] });
    opening.onsuccess = () => {
        globalThis.old = opening.result;
        const transaction = old.transaction("files", "readwrite");
        for (const row of rows)
            transaction.objectStore("files").put({ ...row, data: new Uint8Array(row.data) });
        transaction.oncomplete = done;
    };
})"""
COUNT_ROWS = """new Promise((done) => {
    old.transaction("files").objectStore("files").count().onsuccess =
        ({ target }) => done(target.result);
})"""


def begin_a_game(visit):
    return visit.paste(FIELD).until("MINES 002").keys("Space ArrowRight*2 Enter").settle()


@pytest.mark.parametrize("host", ["127.0.0.1", PLAIN_HOST], ids=["secure", "plain"])
def test_the_last_tab_opened_has_the_game_and_the_settings_and_can_give_them_back(
    profile, served, host
):
    open_a_tab, address = profile(), served.address.replace("127.0.0.1", host)
    first = begin_a_game(open_a_tab(address).keys("F9"))
    assert first.page.evaluate("isSecureContext") is (host != PLAIN_HOST)
    second = open_a_tab(address).until("SAVED GAME")
    assert (second.python(FLAGS), second.python("str(context.machine.monitor)")) == (1, "green")
    assert first.trouble.endswith("another tab, and your game has gone there. Play here")
    second.settle().keys("Enter Enter Space").until("BOOM").settle()
    assert first.restart().until("PRESS ANY KEY").games_finished == 1
    assert "Play here" in second.trouble


def test_a_tab_that_slept_through_the_handover_overwrites_nothing(profile):
    open_a_tab = profile(script=NO_WEBGL + ASLEEP)
    sleeper = open_a_tab().settle()
    open_a_tab().lose_a_game().settle().page.close()
    assert not sleeper.trouble
    assert "Play here" in sleeper.keys("F9").settle().trouble
    assert sleeper.restart().games_finished == 1


def test_a_tab_that_ends_without_warning_loses_no_move(profile):
    open_a_tab = profile(script=NO_WEBGL + ASLEEP)
    begin_a_game(open_a_tab()).page.close()
    assert open_a_tab().until("SAVED GAME").python(FLAGS) == 1


def test_a_game_waits_after_going_back_and_forward(profile, served):
    visit = begin_a_game(profile()())
    visit.page.goto(f"{served.address}manifest.webmanifest")
    visit.page.go_back(wait_until="commit")
    assert visit.when_ready().until("RESUME").python(FLAGS) == 1


def test_what_three_tabs_of_version_1_left_opens_whole_though_one_is_still_open(profile, served):
    rows = json.loads((STORAGE_1 / "rows.json").read_text())
    rows = [row | {"data": [*(STORAGE_1 / row["data"]).read_bytes()]} for row in rows]
    open_a_tab = profile()
    (old := open_a_tab.context.new_page()).goto(f"{served.address}manifest.webmanifest")
    old.evaluate(PUT_ROWS, rows)
    visit = open_a_tab().until("Your saved game").settle()
    assert old.evaluate(COUNT_ROWS) == 0
    assert (visit.reload().games_finished, visit.python(FLAGS)) == (3, 1)
    assert visit.python("[context.player, len(context.games.waiting('Player'))]") == ["Ann", 1]


@pytest.mark.parametrize("method", ["IDBFactory.prototype.open", "IDBObjectStore.prototype.put"])
def test_if_storage_is_refused_play_goes_on_and_the_warning_stays(profile, method):
    refusal = f"{method} = () => {{ throw new DOMException('no', 'SecurityError'); }};"
    visit = profile(script=NO_WEBGL + refusal)().lose_a_game()
    assert visit.until("not keeping your records").games_finished == 1
    visit.keys("F3 q").until("PRESS ANY KEY").until("not keeping your records")
