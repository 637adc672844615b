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
@pytest.mark.parametrize(("name", "keys"), [("title", ""), ("configuration", "SPACE Z")])
def test_the_sequels_screens(name, keys, monitor, matches_reference):
    rig = Rig(f"sequel --graphics on --monitor {monitor}").keys(keys)
    matches_reference(picture(rig.machine), f"sequel {name} {monitor}")


def test_a_loss_in_mines(matches_reference):
    rig = half_played(Rig("mines --graphics on --seed 7").keys("SPACE 2")).lose()
    matches_reference(picture(rig.keys("WAIT:0.3").machine), "mines painted loss")


@MONITORS
def test_the_16_colours_and_mixed_mode(monitor, matches_reference):
    image = Image.frombytes("P", (560, 192), shown(all_colours(monitor is Monitor.COLOR)))
    image.putpalette(bytes(chain.from_iterable(palette(monitor))))
    matches_reference(image, f"sixteen colours {monitor}")
