"""The page as its accessibility tree has it. These run in Chromium."""

import re
from pathlib import Path

import pytest

from tests.hosts.browser import by_ear
from tests.hosts.browser.visiting import DESKTOP, PHONE

pytestmark = pytest.mark.browser
AXE = Path(__file__).parents[3] / ".ci/javascript/node_modules/axe-core/axe.min.js"
UNTIL_SPOKEN = """async () => {
    const pause = (time) => new Promise((done) => setTimeout(done, time));
    while (main.tab._context.machine.busy) await pause(10);
    await pause(90);
}"""


class Ear:
    def __init__(self, visit):
        self._page = visit.page
        self.press()

    def press(self, *keys):
        for key in keys:
            self._page.keyboard.press(key)
        self._page.evaluate(UNTIL_SPOKEN)
        self.words = self._page.locator("main").aria_snapshot()
        self.news = self._page.locator("main [aria-live]").text_content()
        self.rows = [row.split(", ") for row in re.findall(r'"Row \d+: ([^"]+)"', self.words)]
        return self

    def rest(self):
        self._page.wait_for_timeout(500)
        return self


def test_beginner_and_the_first_chapter_are_finished_by_ear(profile):
    ear = Ear(profile()())
    by_ear.win_beginner(ear)
    by_ear.pass_the_first_chapter(ear.rest())


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing(profile, screen):
    open_a_tab = profile(screen)
    visit = open_a_tab()
    visit.page.evaluate(AXE.read_text(encoding="utf-8"))

    def faults():
        found = visit.settle().page.evaluate("axe.run()")["violations"]
        return [(fault["id"], fault["nodes"][0]["html"]) for fault in found]

    for keys in ("", "Space z*3 Enter Space", "F3 1 Space", "1 Space"):
        visit.keys(keys)
        assert not faults()
    open_a_tab()
    assert (bool(visit.trouble), faults()) == (True, [])


def test_every_button_answers_a_bare_click_and_gives_the_keys_back(profile):
    visit = profile()()
    for name, words in (("F3 Disk", "Minefield II"), ("Learn", "of 10 passed")):
        button = visit.settle().page.get_by_role("button", name=name, exact=True)
        button.evaluate("(button) => button.click()")
        visit.until(words)
    visit.keys("Escape Escape").page.get_by_role("button", name="RESET").focus()
    visit.keys("Enter")
    assert visit.page.evaluate("document.activeElement.id") == "machine"
    assert visit.keys("Tab ArrowRight").page.evaluate("document.activeElement.id") == "machine"
