"""How fields and their endings look."""

import pytest

from apple2ui.engine.grid import Grid, Square
from apple2ui.hosts.monitor.inverse_edges import with_inverse_edges
from apple2ui.hosts.pictures import picture
from apple2ui.machine.video import WIDTH
from apple2ui.play.pane.turning import Orientation
from tests.rig import START, Rig

FIELDS = {
    "mines": ("SPACE 3", 5, 3, 1),
    "mines ": ("SPACE 2", 4, 3, 2),
    "shapes": (START, 4, 11, 1),
    "typed": ("RETURN 3 RETURN", 5, 4, 1),
}


@pytest.mark.parametrize(
    "look", ["", "--model ii+", "--monitor green", "--model ii+ --monitor green"]
)
@pytest.mark.parametrize("game", FIELDS)
def test_a_covered_square_differs_from_its_neighbours_or_is_ruled_off_from_them(game, look):
    keys, left, top, pitch = FIELDS[game]
    image = picture(Rig(f"{game} {look}").keys(keys).machine).convert("RGB")

    def square(across, down):
        x, y = (left + across * pitch) * 7, (top + down) * 8
        return image.crop((x, y, x + 7 * pitch, y + 8))

    first = square(0, 0)
    ruled = first.getpixel((0, 3)) != first.getpixel((3, 3)) != first.getpixel((3, 7))
    alternates = first.tobytes() not in (square(1, 0).tobytes(), square(0, 1).tobytes())
    dark, left_side, right_side = (first.getpixel((x, 3)) for x in (0, 1, 7 * pitch - 2))
    boxed = pitch == 2 and left_side == right_side != dark
    assert ruled or alternates or boxed


@pytest.mark.parametrize("ending", [Rig.win, Rig.lose])
@pytest.mark.parametrize("game", ["mines", "shapes"])
class TestTheFinale:
    @pytest.fixture
    def ended(self, game, ending):
        keys = "SPACE 2" if game == "mines" else START
        return lambda flags="": ending(Rig(f"{game} --seed 1 {flags}").keys(f"{keys} SPACE"))

    def test_it_is_brief_and_changes_no_character(self, ended):
        rig, still = ended(), ended("--flashing off").keys("WAIT:0.4")
        assert rig.keys("WAIT:0.4").machine.frame().colors != still.machine.frame().colors
        assert rig.text == still.text
        assert rig.keys("WAIT:1.2").machine.frame().colors == still.machine.frame().colors

    @pytest.mark.parametrize("skip", ["X", "CLICK:0,21"])
    def test_any_key_or_click_skips_it(self, ended, skip):
        still = ended("--flashing off").machine.frame().colors
        assert ended().keys(f"WAIT:0.4 {skip}").machine.frame().colors == still

    def test_it_is_still_when_flashing_is_off(self, ended):
        assert ended("--flashing off").machine.wake_at() is None


@pytest.mark.parametrize(("game", "keys"), [("mines", "SPACE 2"), ("shapes", START)])
def test_a_win_shows_no_mine_and_none_left_to_find(game, keys):
    rig = Rig(f"{game} --seed 1").keys(f"{keys} SPACE").win()
    assert "*" not in rig.text
    assert "MINES 0" in rig.lines[0]
    assert "ARROWS" not in rig.text


@pytest.mark.parametrize("model", ["iie", "ii+"])
def test_the_crt_lights_a_line_on_both_sides_of_inverse_letters(model):
    rig = Rig(f"--model {model}").keys("SPACE")
    machine, (column, row) = rig.machine, rig.find("WIDTH")
    dots = with_inverse_edges(machine.dots(), machine.frame(), machine.font)
    lines = [dots[y * WIDTH + column * 7 :][:35] for y in range(row * 8, row * 8 + 10)]
    lit = [number for number, line in enumerate(lines) if all(line)]
    assert lit[-1] - lit[0] == 8


def test_the_cursor_shows_on_every_colour_of_square():
    for board in range(15):
        rig = Rig("shapes").keys(f"SPACE RIGHT*{board} Z*3 RETURN")
        left, top = rig.scene.cursor
        box = (left * 7 + 2, (top + 2) * 8 + 2)
        before = picture(rig.machine).getpixel(box)
        assert picture(rig.at(*Square(0, 0)).machine).getpixel(box) != before


@pytest.mark.parametrize(
    ("word", "way"), [("left", (-1, 0)), ("right", (1, 0)), ("upper", (0, -1)), ("lower", (0, 1))]
)
def test_on_a_turned_field_the_coach_names_a_number_by_where_it_is_seen(word, way):
    turned, middle = Orientation(Grid(5, 3), is_turned=True), Square(2, 1)
    (x, y), (middle_x, middle_y) = turned.place_of(middle.moved(*way)), turned.place_of(middle)
    seen = {(-1, 0): "left", (1, 0): "right", (0, -1): "upper", (0, 1): "lower"}
    assert turned.reworded(f"the {word} 1") == f"the {seen[x - middle_x, y - middle_y]} 1"
