import pytest
from PIL import Image

from apple2ui.games.sequel.title import SECONDS_ALONE
from apple2ui.hosts.pictures import picture
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.keys import Button, Mouse, Point
from apple2ui.play.pane.tiles import SIZES
from tests.rig import START, Rig

PAINTED = "sequel --graphics on --seed 7 --first-move open"


def test_a_script_plays_the_same_game_as_in_the_classic():
    keys = "SPACE RIGHT*3 Z LEFT Z RIGHT Z RETURN RIGHT*9 Z*7 SPACE LEFT*20 RETURN"
    sequel, classic = (
        Rig(f"{game} --seed 7 --width 20").keys(keys) for game in ("sequel", "classic")
    )
    assert sequel.game.faces() == classic.game.faces()
    assert sequel.lines[1].strip() == classic.lines[23].strip()


def test_the_title_credits_heiss_and_claims_only_the_design():
    assert all(words in Rig("sequel").text for words in ("AARON HEISS", "THE DESIGN IS OURS"))


def test_after_a_game_any_key_returns_to_the_sliders_and_the_smiley_plays_again():
    assert "Difficulty" in Rig("sequel").keys(f"{START} SPACE").lose().keys("X").text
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
        ("mines --width 36", True, True),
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


def test_a_gif_of_a_painted_game_is_painted_unless_text_is_asked_for(cli, board, tmp_path):
    cli("sequel", "--board", board("S*"), "--keys", "SPACE", "--data-dir", tmp_path)
    films = []
    for flags in ([], ["--graphics", "off"], ["--graphics", "on"]):
        cli("replay", "--gif", tmp_path / "a.gif", "--data-dir", tmp_path, *flags)
        films.append((tmp_path / "a.gif").read_bytes())
        assert Image.open(tmp_path / "a.gif").size == (560, 384)
    assert films[0] == films[2] != films[1]


@pytest.mark.parametrize(("side", "size"), [*zip((7, 9, 12, 16, 30), SIZES, strict=True)])
def test_tiles_are_as_large_as_fit_and_a_click_finds_its_own(side, size):
    rig = Rig(f"{PAINTED} --width {side} --height {min(side, 16)}").keys(START)
    view = rig.screen.pane.picture
    assert view.size == size
    for x, y in ((0, 0), (size.dots * side - 1, size.height * 3)):
        point = Point(view.box.x + x, view.box.y + y)
        for pressed in (True, False):
            rig.machine.mouse(Mouse(Button.RIGHT, pressed, point))
    assert rig.squares(rig.game.state.marked) == [(0, 0), (side - 1, 3)]


def test_a_slider_follows_a_drag():
    rig = Rig(PAINTED).keys("SPACE")
    row = rig.find("Width").row
    assert "<100 >" in rig.keys(f"PRESS:L,11,{row} POINT:19,{row + 2}").text
    assert "<100 >" in rig.keys(f"RELEASE:L,19,{row} POINT:2,{row}").text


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
    painted, write = [], Bitmap.write

    def spy(bitmap, x, y, text, *style, **options):
        painted.append(text.upper())
        write(bitmap, x, y, text, *style, **options)

    monkeypatch.setattr(Bitmap, "write", spy)
    assert rig.keys("RIGHT").machine.frame().graphics
    assert len({text for text in painted if "HINT" in text}) == 1


@pytest.mark.parametrize(
    ("key", "size"), [("1", (9, 9, 10)), ("2", (16, 16, 40)), ("3", (30, 16, 99))]
)
def test_a_digit_starts_a_standard_level(key, size):
    assert Rig("sequel").keys(f"SPACE {key}").session.field.category[:3] == size


@pytest.mark.parametrize(("first", "second"), [("mines", "sequel"), ("sequel", "mines")])
def test_the_levels_share_their_best_times_with_mines(first, second):
    rig = Rig(first).keys("SPACE 2 SPACE WAIT:5").win()
    assert not rig.open(second).keys("SPACE 2 SPACE WAIT:6").win().session.is_best_time
    assert rig.keys("N SPACE WAIT:4").win().session.is_best_time
    assert "Best 4.00" in rig.open("records").open("sequel").keys("SPACE").text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("", "The first square is never a mine"),
        ("F F", "Even the first square may be a mine"),
        ("N", "This field needs no guess."),
        ("G G G", "needs no guess, and is hard"),
    ],
)
def test_the_rules_are_changed_on_the_set_up_and_named_in_play(keys, words):
    assert words in Rig("sequel").keys(f"SPACE {keys} 3").words


def test_so_is_the_player():
    rig = Rig("sequel").keys("SPACE P PICK:New RETURN TYPE:Zoe RETURN 3")
    assert rig.lines[0].split() == ["Expert", "Zoe"]


def test_a_win_leads_with_its_time_and_its_place_and_the_figures_follow():
    rig = Rig("sequel").keys("SPACE")
    for seconds in (20, 40):
        rig.keys(f"2 SPACE WAIT:{seconds}").win().keys("X")
    game = rig.keys("2 SPACE WAIT:31.25").win().game
    assert (
        f"Won in 31.25 s. Number 2 of your 3 wins. 3BV/s {game.bbbv / 31.25:.2f}"
        f" Efficiency {game.bbbv / game.clicks:.0%}"
    ) in rig.words


@pytest.mark.parametrize(
    ("flags", "why"), [("--seed 1", "somebody chose these mines"), ("--coach", "coach helped")]
)
def test_a_win_that_is_not_ranked_says_why(flags, why):
    assert why in Rig(f"sequel {flags}").keys("SPACE 2 SPACE WAIT:3 H").win().words


def test_a_loss_shows_the_mines_but_leaves_the_safe_squares_covered(board):
    rig = Rig("sequel --board", board("..*../...../..*.*")).keys("SPACE WAIT:2").at(3, 0, "RETURN")
    assert rig.lose().scene.faces() == ["01!X:", "02:::", "01*:*"]
    assert "TIME 2.00" in rig.text


@pytest.mark.parametrize(
    "keys", ["SPACE 3 SPACE ESC", "SPACE C", "F1", "F3", "F4", "OPEN:records", "SPACE P"]
)
def test_none_of_its_screens_falls_back_to_text(keys):
    assert Rig(PAINTED).keys(keys).machine.frame().graphics


def test_left_alone_the_title_gives_way_to_a_game_that_the_coach_wins_and_nothing_is_kept():
    rig = Rig("sequel --seed 1").keys(f"WAIT:{SECONDS_ALONE - 1}")
    title = rig.text
    scene = rig.keys("WAIT:1").context.stack.top.scene
    while rig.text != title:
        rig.keys("WAIT:1")
    assert (scene.outcome, rig.context.last_game(), *rig.machine.sounds) == ("won", None)


def test_a_key_during_that_game_does_what_it_does_on_the_title():
    assert Rig("sequel").keys(f"WAIT:99 {START}").game.mine_count == 37


def test_with_flashing_off_the_title_stays():
    rig = Rig("sequel --flashing off")
    assert (rig.machine.wake_at(), rig.text) == (None, rig.keys("WAIT:99").text)
