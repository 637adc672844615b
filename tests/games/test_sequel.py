import pytest
from PIL import Image

from apple2ui.hosts.pictures import picture
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.keys import Button, Mouse, Point
from apple2ui.play.pane.picture import SIZES
from tests.rig import START, Rig

PAINTED = "sequel --graphics on --seed 7 --first-move open"


def test_a_script_plays_the_same_game_as_in_the_classic():
    keys = "SPACE RIGHT*3 Z LEFT Z RIGHT Z RETURN RIGHT*9 Z*7 SPACE LEFT*20 RETURN"
    sequel, classic = (Rig(f"{game} --seed 7").keys(keys) for game in ("sequel", "classic"))
    assert sequel.game.faces() == classic.game.faces()
    assert sequel.lines[23] == classic.lines[23]


def test_its_fields_go_up_to_35x17_and_every_one_is_painted():
    rig = Rig(PAINTED).keys("SPACE RIGHT*99 Z RIGHT*99 Z*2 RETURN")
    assert (rig.game.grid.width, rig.game.grid.height) == (35, 17)
    assert rig.machine.frame().graphics


def test_the_title_credits_heiss_and_claims_only_the_design():
    assert all(words in Rig("sequel").text for words in ("AARON HEISS", "THE DESIGN IS OURS"))


def test_after_a_game_any_key_returns_to_the_sliders_and_the_smiley_plays_again():
    assert "DIFFICULTY" in Rig("sequel").keys(f"{START} SPACE").lose().keys("X").text
    assert not Rig(PAINTED).keys(f"{START} SPACE").lose().keys("CLICK:20,0").game.started


@pytest.mark.parametrize(
    ("command", "live", "painted"),
    [
        ("sequel", True, True),
        ("sequel", False, False),
        ("sequel --graphics on", False, True),
        ("sequel --graphics off", True, False),
        ("sequel --graphics on --model ii+", True, False),
        ("mines", True, True),
        ("mines --width 36", True, False),
        ("classic --graphics on", True, False),
    ],
)
def test_when_there_are_graphics_and_the_text_page_is_drawn_all_the_same(command, live, painted):
    rig, text = (Rig(f"{command} --seed 1 {more}", live=live) for more in ("", "--graphics off"))
    assert bool(rig.keys(START).machine.frame().graphics) == painted
    assert rig.text == text.keys(START).text


@pytest.mark.parametrize("keys", ["", f"{START} ESC"])
def test_with_graphics_a_png_is_560x384(cli, tmp_path, keys):
    cli("sequel", "--graphics", "on", "--keys", keys, "--png", tmp_path / "a.png")
    assert Image.open(tmp_path / "a.png").size == (560, 384)


def test_a_gif_is_text_unless_graphics_are_asked_for(cli, board, tmp_path):
    cli("sequel", "--board", board("S*"), "--keys", "SPACE", "--data-dir", tmp_path)
    films = []
    for flags in ([], ["--graphics", "off"], ["--graphics", "on"]):
        cli("replay", "--gif", tmp_path / "a.gif", "--data-dir", tmp_path, *flags)
        films.append((tmp_path / "a.gif").read_bytes())
        assert Image.open(tmp_path / "a.gif").size == (560, 384)
    assert films[0] == films[1] != films[2]


@pytest.mark.parametrize(("side", "size"), [*zip((9, 12, 16, 30), SIZES, strict=True)])
def test_tiles_are_as_large_as_fit_and_a_click_finds_its_own(side, size):
    rig = Rig(f"{PAINTED} --width {side} --height {min(side, 16)}").keys(START)
    view = rig.context.stack.top.pane.picture
    assert view.size == size
    for x, y in ((0, 0), (size.dots * side - 1, size.height * 3)):
        point = Point(view.left + x, view.top + y)
        for pressed in (True, False):
            rig.machine.mouse(Mouse(Button.RIGHT, pressed, point))
    assert rig.squares(rig.game.state.marked) == [(0, 0), (side - 1, 3)]


def test_a_slider_follows_a_drag():
    rig = Rig(PAINTED).keys("SPACE PRESS:L,20,4 POINT:37,6")
    assert "WIDTH 35" in rig.text
    assert "WIDTH 35" in rig.keys("RELEASE:L,37,6 POINT:2,4").text


def frames(rig, count):
    return [picture(rig.keys("WAIT:0.05").machine).tobytes() for _ in range(count)]


def test_an_opening_ripples_and_then_is_still_and_the_next_move_need_not_wait():
    rig = Rig(PAINTED).keys(f"{START} RIGHT*9 Z*7 SPACE")
    seen = frames(rig, 12)
    assert len(set(seen[:3])) == 3
    assert seen[-1] == seen[-2]
    hurried = Rig(PAINTED).keys(f"{START} RIGHT*9 Z*7 SPACE WAIT:0.01 A*7 RETURN")
    assert hurried.game.state.marked


def test_the_mines_go_off_in_a_chain_unless_flashing_is_off():
    lively, still = (
        Rig(f"{PAINTED} {flags}").keys(f"{START} SPACE").lose() for flags in ("", "--flashing off")
    )
    seen = frames(lively, 20)
    assert len(set(seen)) > 10
    assert set(frames(still, 5)) == {seen[-1]}
    assert lively.machine.wake_at() is None


@pytest.mark.parametrize("command", ["sequel", "sequel --height 17", "mines"])
def test_a_picture_names_the_coachs_keys_once(command, monkeypatch):
    rig = Rig(f"{command} --graphics on --coach").keys(START if "sequel" in command else "X")
    painted, centre = [], Bitmap.centre

    def spy(bitmap, line, text, *style, **options):
        painted.append(text.upper())
        return centre(bitmap, line, text, *style, **options)

    monkeypatch.setattr(Bitmap, "centre", spy)
    assert rig.keys("RIGHT").machine.frame().graphics
    assert len({text for text in painted if "HINT" in text}) == 1
