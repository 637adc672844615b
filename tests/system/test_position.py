"""The editor, and its chances against brute force."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from apple2ui.engine.formats.reading import read_text
from apple2ui.engine.grid import Counts, Grid, each
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.what_if import clashing_numbers, number_chances
from apple2ui.play.scene import Sign
from tests.rig import Rig

GRID = Grid(4, 3)
SQUARES = st.sampled_from(list(each(GRID.squares)))


def fits(position, mines, numbers):
    return not GRID.count_neighbours(mines).differences(position.numbers) & numbers


@settings(max_examples=60)
@given(st.sets(SQUARES, min_size=1, max_size=4), st.sets(SQUARES, max_size=5), SQUARES)
def test_the_chance_of_each_number_is_that_of_brute_force(mines, opened, square):
    position = Position.of(Layout(GRID, sum(mines)), sum(opened - mines - {square}))
    layouts = map(sum, combinations(each(position.covered), len(mines)))
    fitting = [layout for layout in layouts if fits(position, layout, position.opened)]
    shown = Counter((GRID.around(square) & m).bit_count() for m in fitting if not m & square)
    expected = {number: times / len(fitting) for number, times in shown.items()}
    assert finish(number_chances(position, square)) == pytest.approx(expected)


@settings(max_examples=60)
@given(st.dictionaries(SQUARES, st.integers(0, 4), min_size=3, max_size=6))
def test_the_numbers_that_clash_cannot_be_and_each_is_needed(numbers):
    position = Position(GRID, 0, Counts(), 0)
    for square, number in numbers.items():
        position = position.showing(square, number)
    covered = list(each(position.covered))
    layouts = [sum(mines) for n in range(len(covered) + 1) for mines in combinations(covered, n)]

    def can_be(some):
        return any(fits(position, layout, some) for layout in layouts)

    assume(not can_be(position.opened))
    clash = finish(clashing_numbers(position))
    assert not can_be(clash)
    assert all(can_be(clash & ~number) for number in each(clash))


def test_the_odds_follow_each_edit_and_undo():
    rig = Rig("position").keys("WAIT:0")
    assert "Your square: 12.3% risk. It may show 0 (58%), 1 (26%)" in rig.words
    assert "Your square: 33.3% risk" in rig.keys("1 RIGHT").words
    assert "Your square: 12.3% risk" in rig.keys("U").words


def test_a_position_that_cannot_be_lights_its_clash_and_stays_editable():
    rig = Rig("position").keys("0 RIGHT 3 RIGHT*5 1")
    assert "No mines can fit" in rig.words
    assert [s for sign, s in rig.screen.scene.signs() if sign is Sign.NUMBER] == [(0, 0), (1, 0)]
    assert "are safe" in rig.keys("LEFT*5 1").words


def test_a_total_that_does_not_fit_is_named():
    assert "need a total of 3 to" in Rig("position").keys("3 -*9").words


@pytest.mark.parametrize("graphics", ["on", "off"])
def test_it_is_edited_by_mouse(graphics):
    rig = Rig(f"position --graphics {graphics}").keys("CLICK:20,10")
    square = rig.screen.scene.cursor
    assert rig.click("2").screen.scene.faces()[square.row][square.column] == "2"
    assert rig.screen.pane.shown_cursor == square
    assert rig.keys("WAIT:1 RCLICK:15,8").screen.scene.state.marked


def test_what_is_copied_reads_back_with_its_size_its_flags_and_its_total():
    rig, copied = Rig("disk").keys("P 1 RIGHT F S RIGHT*3 Z LEFT*4 Z LEFT RETURN"), []
    rig.machine.copy_text = copied.append
    scene, seen = rig.keys("C").screen.scene, read_text(copied[0])
    assert (seen.position.grid.width, seen.position.grid.height) == (12, 5)
    assert (seen.position[1:], seen.marked) == (scene.position[1:], scene.state.marked)
    assert seen.position.mine_count == 9


def test_a_file_opens_in_it_and_a_board_is_refused(cli, file):
    assert "Your square: 50% risk" in " ".join(
        cli("position", file("4x2x1\n01HH\n01FH"), "--keys", "RIGHT*2").out.split()
    )
    assert "this is no position" in cli("position", file("S.*\n...")).err


def test_a_pad_goes_through_the_faces_in_order():
    rig = Rig("position").keys("RIGHT Z 1 BUTTON:0")
    assert rig.screen.scene.faces()[1][1] == "2"


@pytest.mark.parametrize("away", ["ESC P", "F3 1 F3 P"])
def test_the_position_is_kept_until_it_is_cleared(away):
    rig = Rig("disk").keys(f"P 8 RIGHT F {away}")
    scene = rig.screen.scene
    assert (scene.position.numbers.at(1), scene.state.marked) == (8, 2)
    assert not rig.keys("X").screen.scene.position.opened


def test_esc_cancels_a_change_of_size():
    assert Rig("position").keys("S LEFT*3 ESC").screen.scene.grid.width == 9


def test_a_flag_shows_whatever_its_odds():
    scene = Rig("position").keys("1 RIGHT F").screen.scene
    assert (1, 0) not in [square for _, square in scene.signs()] + [*scene.figures()]


def test_a_change_of_size_leaves_numbers_and_flags_on_their_squares():
    scene = Rig("position").keys("Z 1 RIGHT F S RIGHT*3 RETURN").screen.scene
    squares = [scene.grid.square(it) for it in (scene.position.opened, scene.state.marked)]
    assert (scene.grid.width, squares) == (12, [(0, 1), (1, 1)])
