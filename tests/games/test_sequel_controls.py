"""Minefield II fits itself to the player: its sizes, its keys, its buttons and its clock."""

import pytest

from apple2ui.engine.judge import Worth
from apple2ui.engine.moves import Action
from apple2ui.play.pane.tiles import SIZES
from tests.rig import START, Rig
from tests.screenshots.test_graphics import half_played

LABELS = ["Up", "Down", "Left", "Right", "Open", "Flag", "New", "Swap", "Clock", "Squares"]


def playing(command="", folder=None):
    """As a person is, at the keys."""
    return Rig(f"sequel --seed 7 --graphics off {command}", folder=folder, live=True).keys(
        "SPACE 2"
    )


def change(rig, label, keys="RIGHT", back="ESC"):
    return rig.keys(f"HELP:Controls PICK:{label.split()[0]} {keys} {back}")


def rebind(rig, **keys):
    for label, key in keys.items():
        change(rig, label.capitalize(), f"RETURN {key}")
    return rig


@pytest.mark.parametrize("keys", ["WSAD", "KJHL"])
def test_wasd_and_hjkl_both_move(keys):
    up, down, left, right = keys
    rig = rebind(playing("--coach"), up=up, down=down, left=left, right=right)
    assert rig.keys(f"{right}*5 {down}*4 {left}*2 {up}").scene.cursor == (3, 3)
    assert rig.keys("RIGHT DOWN").scene.cursor == (4, 4), "the arrows still work"
    assert not rig.game.helped
    assert rig.keys("SPACE " + ("?" if "H" in keys else "H")).game.helped


def test_the_legend_follows_the_keys_and_they_are_kept(tmp_path):
    rebind(playing(folder=tmp_path), open="J", flag="K", new="R").close()
    rig = playing(folder=tmp_path)
    assert rig.line_with("=Open")[:3] == ["J=Open", "K=Flag", "R=New"]
    rig.keys("SPACE RETURN K RIGHT J")
    assert [move.action for move in rig.game.moves] == [
        Action.MARK,
        Action.REVEAL,
    ]
    assert not rig.keys("R").game.started


@pytest.mark.parametrize(("key", "refusal"), [("N", "N is for New"), ("U", "U is for Undo")])
def test_a_clash_is_refused(key, refusal):
    rig = change(playing(), "Open", f"RETURN {key}", back="")
    assert refusal in rig.text
    assert "SPACE=Open" in rig.keys("ESC").text


def test_one_key_restores_the_defaults():
    rig = change(change(rebind(playing(), open="J"), "Clock"), "Up", "D")
    assert "SPACE=Open" in rig.text
    assert "TIME 00:00" in rig.text


def test_a_script_has_the_default_keys_and_buttons(tmp_path):
    change(rebind(playing(folder=tmp_path), open="J"), "Swap").close()
    rig = Rig("sequel --seed 7", folder=tmp_path).keys("SPACE 2 J RCLICK:20,10 SPACE")
    assert [move.action for move in rig.game.moves] == [Action.MARK, Action.REVEAL]


def test_the_mouses_buttons_can_be_swapped():
    rig = change(playing(), "Swap").keys("WAIT:1 CLICK:20,10 RCLICK:10,6")
    assert [move.action for move in rig.game.moves] == [Action.MARK, Action.REVEAL]


def test_the_clock_can_be_hidden_until_the_end():
    rig = change(playing(), "Clock", "LEFT").keys("SPACE WAIT:7")
    assert "TIME --:--" in rig.text
    assert "TIME --:--" in rig.keys("ESC").text
    assert "TIME 7.00" in rig.keys("ESC").lose().text


def test_the_running_clock_can_show_plain_seconds():
    assert "TIME 137" in change(playing(), "Clock").keys("SPACE WAIT:137").text


@pytest.mark.parametrize("level", "13")
def test_each_size_of_square_is_larger_than_the_one_before_and_small_shows_expert_whole(level):
    rig = Rig("sequel", live=True).keys(f"SPACE {level}")
    small, *others = (change(rig, "Squares").screen.pane.picture for _ in range(4))
    sizes = [view.size for view in (small, *others)]
    assert sizes == sorted(set(sizes))
    assert (len(small.columns), len(small.rows)) == (rig.game.grid.width, rig.game.grid.height)


def test_f2_starts_a_new_game_unless_it_has_been_given_to_something_else():
    assert not playing().keys("SPACE F2").game.started
    assert "F2=New" in rebind(playing(), new="F2").text
    assert rebind(playing(), open="F2").keys("F2").game.started


def test_f2_is_rept_on_the_ii_plus_and_nothing_to_the_old_games():
    old = playing("--model ii+").keys("SPACE")
    old.machine.press_f2()
    old.machine.hold("Z")
    assert old.game.started
    assert old.keys("WAIT:0.11 WAIT:0.11").scene.cursor.row == 3
    assert "PRESS ANY KEY" in Rig().keys("F2").text


def test_larger_squares_can_be_chosen_and_the_field_then_scrolls():
    rig = Rig("sequel", live=True).keys("SPACE 3")
    assert rig.screen.pane.picture.size == SIZES[-1]
    view = change(rig, "Squares", "LEFT").keys("RIGHT*29 Z*15").screen.pane.picture
    assert view.size.dots > SIZES[-1].dots
    assert view.shows(rig.scene.cursor)
    assert 0 not in view.columns


@pytest.mark.parametrize(
    ("flags", "field"),
    [
        ("--width 100 --height 100 --mines 2500", (100, 100, 2500)),
        ("--width 2 --height 1 --mines 1", (2, 1, 1)),
        ("--mines 299", (20, 15, 299)),
    ],
)
def test_it_plays_any_size_with_any_number_of_mines(flags, field):
    game = Rig(f"sequel --seed 1 {flags}").keys("SPACE RETURN SPACE").game
    assert (game.grid.width, game.grid.height, game.layout.mines.bit_count()) == field


def test_the_sliders_reach_the_largest_field():
    game = Rig("sequel").keys("SPACE Z*2 +*9 Z +*9 Z*2 LEFT*1300 RIGHT*7 RETURN").game
    assert (game.grid.width, game.grid.height, game.mine_count) == (100, 100, 7)


def test_too_many_mines_are_refused(cli):
    assert "holds at most 8 mines" in cli("sequel", "--width=3", "--height=3", "--mines=9").err


@pytest.mark.parametrize("graphics", ["on", "off"])
def test_a_click_finds_its_square_on_a_field_that_has_scrolled(graphics):
    rig = Rig(f"sequel --width 100 --height 100 --graphics {graphics}")
    rig.keys(f"{START} RIGHT*99 Z*99").machine.shown()
    ((column, row),) = rig.keys("RCLICK:20,10").squares(rig.game.state.marked)
    assert (column in range(75, 90), row in range(85, 97)) == (True, True)


@pytest.mark.parametrize(
    ("before", "flags", "field"),
    [
        ("", "", "beginner"),
        ("SPACE 3", "", "expert"),
        ("SPACE Z*2 RIGHT RETURN", "", "21x15 level 3"),
        ("SPACE 3", "--height 9", "20x9 level 3"),
    ],
)
def test_the_set_up_opens_on_what_was_played_last(before, flags, field, tmp_path):
    Rig("sequel", folder=tmp_path).keys(before).close()
    assert Rig(f"sequel {flags}", folder=tmp_path).keys("SPACE RETURN").session.field.label == field


def test_esc_pauses_and_resumes():
    rig = playing().keys("SPACE WAIT:2 ESC WAIT:9 ESC WAIT:1")
    assert "TIME 00:03" in rig.text


def test_from_today_the_set_up_is_reached_without_giving_the_day_up():
    rig = Rig("disk").keys("2 WAIT:1 SPACE ESC").click("Set-up")
    assert "Intermediate" in rig.text
    assert rig.keys("D ESC").session.worth is Worth.TRY
    assert rig.game.started


def test_v_gives_sharp_figures_on_expert():
    rig = Rig("sequel --seed 7 --coach --graphics on").keys("SPACE 3")
    half_played(rig).keys("V WAIT:1")
    view, (bits, colored, _) = rig.screen.pane.picture, rig.machine.shown().graphics
    looks = {}
    for square, figure in rig.scene.figures(rig.game.grid.around(rig.game.state.opened)).items():
        x, y = view.point_of(*square)
        starts = (560 * line + x for line in range(y, y + view.size.height))
        looks.setdefault(figure, set()).add(tuple(bits[at : at + view.size.dots] for at in starts))
        assert not colored[80 * y + x // 7]
    assert len({look for group in looks.values() for look in group}) >= len(looks) > 1
