"""Double hi-res, dot for dot."""

from itertools import chain

import pytest
from PIL import Image

from apple2ui.hosts.pictures import picture
from apple2ui.machine.switches import Monitor, palette
from tests.machine.test_graphics import all_colours, shown
from tests.rig import START, Rig

MONITORS = pytest.mark.parametrize("monitor", [Monitor.COLOR, Monitor.GREEN])


def half_played(rig):
    """Opens the top of the field, and flags the mines there."""
    game = rig.keys("SPACE").game
    for square in rig.squares(game.grid.squares):
        if square.row < game.grid.height // 2 and game.can_reveal(square):
            rig.at(*square, "RETURN" if game.grid.only(square) & game.layout.mines else "SPACE")
    return rig.keys("Z*2 LEFT*2 WAIT:83")


@MONITORS
@pytest.mark.parametrize("size", ["9x9", "12x12", "20x15", "30x16"])
def test_each_tile_size(size, monitor, matches_reference):
    width, height = size.split("x")
    field = f"--width {width} --height {height} --level 5 --seed 7"
    rig = half_played(Rig(f"sequel --graphics on --monitor {monitor} {field}").keys(START))
    matches_reference(picture(rig.machine), f"sequel {size} {monitor}")


@MONITORS
@pytest.mark.parametrize(("name", "keys"), [("title", ""), ("set-up", "SPACE Z"), ("disk", "F3")])
def test_the_sequels_screens(name, keys, monitor, matches_reference):
    rig = Rig(f"sequel --graphics on --monitor {monitor}").keys(keys)
    matches_reference(picture(rig.machine), f"sequel {name} {monitor}")


def test_a_day_in_minefield_ii(matches_reference):
    rig = Rig("sequel --graphics on --daily")

    def check(name):
        matches_reference(picture(rig.machine), f"painted {name}")

    half_played(rig.keys("X")).keys("ESC")
    check("pause")
    rig.keys("RETURN").win().keys("WAIT:2")
    check("win")
    rig.keys("F4")
    check("last game")
    rig.keys("P SPACE WAIT:40")
    check("race")
    rig.lose().keys("WAIT:2")
    check("loss")
    for name, keys in {
        "calendar": "X C LEFT",
        "help": "F1",
        "records": "OPEN:records",
        "ranking": "Z*3 RETURN RETURN",
    }.items():
        rig.keys(keys)
        check(name)


@MONITORS
@pytest.mark.parametrize(
    ("name", "keys"), [("map", ""), ("page", "4"), ("wrong move", "5 A RIGHT SPACE")]
)
def test_the_course(name, keys, monitor, matches_reference):
    rig = Rig(f"learn --graphics on --monitor {monitor}").keys(keys)
    matches_reference(picture(rig.machine), f"learn {name} {monitor}")


@pytest.mark.parametrize("graphics", ["on", "off"])
def test_the_study_screen(graphics, matches_reference):
    rig = half_played(Rig(f"sequel --graphics {graphics} --seed 7").keys("SPACE 3")).lose()
    matches_reference(picture(rig.keys("F4 R").machine), f"study {graphics}")


def test_a_loss_in_mines(matches_reference):
    rig = half_played(Rig("mines --graphics on --seed 7").keys("SPACE 2")).lose()
    matches_reference(picture(rig.keys("WAIT:0.3").machine), "mines painted loss")


@MONITORS
def test_the_16_colours_and_mixed_mode(monitor, matches_reference):
    image = Image.frombytes("P", (560, 192), shown(all_colours(monitor is Monitor.COLOR)))
    image.putpalette(bytes(chain.from_iterable(palette(monitor))))
    matches_reference(image, f"sixteen colours {monitor}")


def film(rig, *waits):
    """The screen after each wait, at half its height, one above another."""
    frames = [picture(rig.keys(f"WAIT:{wait}").machine).convert("RGB") for wait in waits]
    strip = Image.new("RGB", (560, 192 * len(frames)))
    for number, frame in enumerate(frames):
        strip.paste(frame.resize((560, 192), Image.Resampling.NEAREST), (0, 192 * number))
    return strip


@pytest.mark.parametrize("graphics", ["on", "off"])
@pytest.mark.parametrize("ending", [Rig.win, Rig.lose])
def test_the_finale_and_the_coachs_last_word(ending, graphics, matches_reference):
    rig = Rig(f"mines --graphics {graphics} --seed 7 --coach").keys("SPACE 2 SPACE WAIT:9")
    matches_reference(film(ending(rig), 0.2, 0.45), f"finale {ending.__name__} {graphics}")


def test_an_opening_ripples_and_then_the_machine_rests(board, matches_reference):
    field = board("/".join(["." * 16] * 7 + ["*..." * 4, "...." * 4]))
    rig = Rig("mines --graphics on --board", field).keys("SPACE")
    matches_reference(film(rig, 0.05, 0.1), "ripple")
    assert rig.keys("WAIT:0.1").machine.wake_at() > 0.9
    assert rig.at(0, 8, "SPACE").machine.wake_at() > 0.9, "a single square makes no ripple"


def test_a_drill(matches_reference):
    rig = Rig("drills --graphics on --seed 1").keys("SPACE")
    matches_reference(picture(rig.machine), "drill painted")


def test_a_field_that_scrolls_leaves_room_for_a_proof(matches_reference):
    rig = Rig("sequel --graphics on --width 60 --height 40 --seed 7 --coach --first-move open")
    rig.keys(f"{START} RIGHT*40 Z*20 SPACE WAIT:1 W")
    matches_reference(picture(rig.machine), "sequel scrolling")
