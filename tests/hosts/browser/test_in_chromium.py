"""The built site, in a real browser. Run these with `pytest -m browser -n0`."""

import time
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from apple2ui.engine.slices import finish
from apple2ui.engine.solver.generation import daily
from tests.engine.formats import strangers
from tests.hosts.browser.visiting import NO_WEBGL, PHONE, SIDEWAYS
from tests.rig import START, Rig, spelled
from tests.screenshots.compare import largest_difference

pytestmark = pytest.mark.browser
REFERENCES = Path(__file__).parents[2] / "screenshots/references"
SAFE = """[
    list(square) for game in [context.stack.top.game]
    for square in game.grid.members(game.layout.safe & ~game.state.opened)
]"""
NOT_IN_A_TAB = "main|pictures|building|serving|runtime"


def test_a_classic_game_has_the_dots_of_the_reference_pictures(profile):
    visit = profile()()
    visit.python("setattr(context, 'seed', 7)")
    imports = "from apple2ui.play.settings import FIRST_MOVE, FirstMove"
    visit.python("context.settings.override(FIRST_MOVE, FirstMove.OPEN)", imports)
    visit.keys("Space z")
    assert not largest_difference(visit.dots(), Image.open(REFERENCES / "configuration.png"))
    visit.keys("z z Enter ArrowRight*9 z*7 Space ArrowRight*10 Enter z")
    above_the_clock = (0, 0, 280, 184)
    expected = Image.open(REFERENCES / "play.png").crop(above_the_clock)
    assert not largest_difference(visit.dots().crop(above_the_clock), expected)


def test_the_shaders_draw_each_effect_and_a_lost_context_comes_back(profile):
    visit = profile(script="")().keys("Space")

    def seen():
        return Image.open(BytesIO(visit.page.locator("#screen").screenshot())).convert("RGB")

    pictures = [visit.keys("Shift+F9") and seen() for _ in range(3)]
    assert len({picture.tobytes() for picture in pictures}) == 3
    assert all(picture.getextrema()[1][1] > 200 for picture in pictures)
    visit.page.evaluate("""async () => {
        const loser = document.getElementById("screen").getContext("webgl2")
            .getExtension("WEBGL_lose_context");
        loser.loseContext();
        await new Promise((done) => setTimeout(done, 100));
        loser.restoreContext();
    }""")
    visit.settle()
    assert not largest_difference(seen(), pictures[-1])


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_day_is_won_by_touch_alone_and_survives_a_reload(profile, screen):
    visit = profile(screen)("#daily").until("lit square")
    visit.settle().touch(visit.on(*visit.python("list(context.stack.top.game.layout.start)")))
    mine = visit.python("list((g := context.stack.top.game).grid.square(g.layout.mines))")
    visit.touch(visit.on(*mine), hold=0.5)
    assert visit.python("context.stack.top.game.state.marked.bit_count()") == 1
    while safe := visit.python(SAFE):
        assert safe[0] not in visit.touch(visit.on(*safe[0])).python(SAFE)
    visit.until("treak").settle().page.get_by_role("button", name="OK").tap()
    assert visit.page.locator("#advice").is_hidden()
    assert visit.reload().until("lit square").games_finished == 1
    assert "Only this try" not in visit.words


def test_a_hold_across_a_stall_of_a_slow_phone_is_a_flag(profile):
    visit = profile(PHONE)("#daily").until("lit square").settle()
    visit.tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    start = visit.on(*visit.python("list(context.stack.top.game.layout.start)"))
    mine = visit.on(
        *visit.python("list((g := context.stack.top.game).grid.square(g.layout.mines))")
    )
    visit.page.evaluate(
        "void setTimeout(() => { for (const t = Date.now(); Date.now() < t + 900; ); })"
    )
    began = time.time()
    visit.finger("Start", start, at=began).finger("End", at=began + 0.05)
    visit.finger("Start", mine, at=began + 0.1).finger("End", at=began + 0.55)
    assert visit.python("[move.action.name for move in context.stack.top.game.moves]") == [
        "REVEAL",
        "MARK",
    ]


def test_a_pinch_zooms_and_a_rotation_is_followed(profile):
    visit = profile(PHONE)().keys(f"{spelled('OPEN:sequel')} Space 3").settle()
    view = "[(v := context.stack.top.pane.picture).size.dots, v.orientation.is_turned]"
    assert visit.python(view) == [32, True]
    visit.finger("Start", (200, 300), (200, 380)).finger("Move", (200, 260), (200, 420)).finger(
        "End"
    )
    assert visit.settle().python(view) == [68, True]
    visit.page.set_viewport_size(SIDEWAYS["viewport"])
    assert visit.settle().python(view) == [68, False]
    assert not visit.python("len(context.stack.top.game.moves)")


def test_back_goes_back_a_screen_before_it_leaves_the_site(profile):
    visit = profile(PHONE)().tap("Play", "Play", "Open")
    for words in ("PAUSED", "PRESS ANY KEY"):
        visit.page.evaluate("history.back()")
        visit.until(words)
    with visit.page.expect_navigation(url="about:blank"):
        visit.page.evaluate("void setTimeout(() => history.back(), 100)")


def test_a_flag_vibrates_and_a_win_is_shared(profile):
    phone = (
        "globalThis.done = []; navigator.vibrate = navigator.share = async (it) => done.push(it);"
    )
    visit = profile(PHONE, script=NO_WEBGL + phone)().keys(f"{spelled('OPEN:sequel')} Space 1")
    visit.settle().touch(visit.on(4, 4)).touch(visit.on(*visit.python(SAFE)[0]), hold=0.5)
    visit.touch(visit.on(*visit.python(SAFE)[0]), hold=0.5)
    while safe := visit.python(SAFE):
        visit.touch(visit.on(*safe[0]))
    *vibrations, shared = visit.tap("Share").page.evaluate("done")
    assert (vibrations, "won+this+Minefield" in shared["url"]) == ([20, 20], True)


def test_a_challenge_from_one_profile_is_raced_in_another_and_on_the_desktop(profile, served, cli):
    winner = profile()().keys(f"{spelled('OPEN:sequel')} Space 1 Space").settle()
    for column, row in winner.python(SAFE):
        if [column, row] in winner.python(SAFE):
            winner.page.mouse.click(*winner.on(column, row))
    winner.settle().keys("c").until("Copied a link")
    link = winner.page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{served.address}#")
    friend = profile(PHONE)(link).until("your friend")
    mines = "context.stack.top.game.layout.fingerprint"
    assert friend.python(mines) == winner.python(mines)
    rig = Rig()
    rig.machine.bring(f"Try this: {link}")
    assert (rig.game.layout.fingerprint, rig.session.rival.name) == (
        winner.python(mines),
        "your friend",
    )
    assert not [path for path in served.asked if "won" in path]


def test_a_bad_or_huge_link_gets_a_notice_on_a_working_page(profile):
    visit = profile()("#<img src=x onerror=alert(1)>").until("Cannot open that")
    for fragment in ("I+won+this+Minefield+in+9+s:+9x9:4,4,m00", "9" * 1_000_000, "%E0%A4%A"):
        visit.page.evaluate("document.getElementById('notice').textContent = ''")
        visit.keys("F9").page.evaluate("(text) => void (location.hash = text)", fragment)
        visit.until("Cannot open that")
    assert "WIDTH" in visit.keys("Space").words


def test_records_are_joined_with_the_desktops_both_ways(profile, served, cli, file, tmp_path):
    Rig(folder=tmp_path / "desk").keys(f"{START} SPACE RESET").close()
    visit = profile()().lose_a_game()
    assert not [path for path in served.asked if "readers" in path]
    with visit.page.expect_download() as saving:
        visit.keys(spelled("OPEN:records S"))
    saving.value.save_as(copy := tmp_path / saving.value.suggested_filename)
    visit.page.set_input_files("#files", tmp_path / "desk/minefield.sqlite3")
    visit.until("Add the games").keys("Enter").until("Added 1 game")
    assert "Added 1 game" in cli("import", copy, "--data-dir", tmp_path / "desk").out
    visit.page.set_input_files("#files", file(strangers.avf(), "game.avf"))
    visit.until("The game was won")
    visit.page.set_input_files("#files", file("Zoë's text.\n@board beginner".encode("cp1252")))
    visit.until("Zoe's text")


def test_the_days_have_the_desktops_fields_and_the_whole_disk_runs(profile):
    visit = profile(timezone_id="Pacific/Kiritimati")()
    for day in (date(2026, 12, 21) + timedelta(days) for days in range(7)):
        imports = f"import datetime, {daily.__name__} as daily, {finish.__module__} as slices"
        theirs = visit.python(f"slices.finish(daily.lay({day!r})).layout.fingerprint", imports)
        assert theirs == finish(daily.lay(day)).layout.fingerprint
    assert visit.python("context.calendar().astimezone().strftime('%z')") == "+1400"
    modules = "(module.name for module in pkgutil.walk_packages(apple2ui.__path__, 'apple2ui.'))"
    each = f"[__import__(name) for name in {modules} if not re.search({NOT_IN_A_TAB!r}, name)]"
    assert visit.python(f"len({each})", "import apple2ui, pkgutil, re") > 200
    for key in "1234567890p":
        visit.keys(f"F3 {key} Enter Enter Space F1 F1 F4 F4")
        assert not visit.errors, key


def test_a_phone_has_keys_for_the_classic_game_and_its_keyboard_for_typing(profile):
    visit = profile(PHONE)()
    visit.touch(visit.place_of(280, 100)).until("WIDTH")
    assert visit.tap("Play", "\u2192", "Flag").python("context.stack.top.game.state.marked") == 2
    assert visit.page.locator("footer").is_hidden()
    visit.keys(spelled("OPEN:typed")).touch(visit.place_of(280, 20))
    assert visit.page.evaluate("document.activeElement.id") == "typing"
    visit.page.keyboard.insert_text("Zed")
    assert "ZED" in visit.words


def test_a_pad_steers_and_leaving_the_tab_pauses(profile):
    pad = """
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    globalThis.pad = { index: 0, axes: [0, 0], buttons };
    navigator.getGamepads = () => globalThis.pad ? [pad] : [];
    """
    visit = profile(script=NO_WEBGL + pad)()
    for number in (0, 13, 13, 13, 0, 1):
        visit.page.evaluate(f"""async () => {{
            for (const pressed of [true, false]) {{
                pad.buttons[{number}].pressed = pressed;
                await new Promise(requestAnimationFrame);
            }}
        }}""")
    assert "#" in visit.words
    visit.page.evaluate("navigator.clipboard.writeText('S.*..\\n.....\\n..*..')")
    visit.keys("Control+v").until("MINES 002").keys("Space")
    visit.page.evaluate("dispatchEvent(new Event('blur'))")
    visit.until("PAUSED")


def test_a_browser_with_no_fullscreen_offers_none(profile):
    iphone = """delete Element.prototype.requestFullscreen;
        delete Document.prototype.exitFullscreen;
        delete Document.prototype.fullscreenEnabled;"""
    visit = profile(script=NO_WEBGL + iphone, reduced_motion="reduce")().keys("F1 Space*2")
    assert ("FULLSCREEN" in visit.words.upper(), visit.page.is_visible("#fill")) == (False, False)
    assert "FLASHING OFF" in visit.words.upper()
