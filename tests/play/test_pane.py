"""What the tiles of a painted pane tell apart."""

from itertools import product

import pytest

from apple2ui.machine.colors import Color
from apple2ui.play.pane.tiles import EVERY_SIZE, tile
from apple2ui.play.scene import Remark, Sign
from tests.rig import Rig


def painted(rig, column, row):
    view, bits = rig.screen.pane.picture, rig.machine.frame().graphics[0]
    left, top = view.point_of(column, row)
    starts = (line * rig.machine.glass.width + left for line in range(top, top + view.size.height))
    return [bits[start : start + view.size.dots] for start in starts]


def sprite(rig, *layers):
    return list(tile(rig.screen.pane.picture.size, True, layers).rows)


def test_after_a_loss_a_wrong_mark_is_crossed_and_a_right_one_keeps_its_flag(board):
    rig = Rig("mines --graphics on --flashing off --board", board("*.*/.../..*"))
    rig.at(0, 0, "RETURN").at(1, 0, "RETURN").at(2, 2, "SPACE")
    assert painted(rig, 0, 0) == sprite(rig, "flag")
    assert painted(rig, 1, 0) == sprite(rig, "open", "cross")


@pytest.mark.parametrize(("mines", "gauge"), [(1, 1), (2, 2), (3, 3), (4, 3), (5, 4)])
def test_v_writes_a_squares_odds_above_the_colour_of_its_gauge(board, mines, gauge):
    ring = "*" * mines + "." * (8 - mines)
    rig = Rig(
        "mines --graphics on --coach --board", board(f"{ring[:3]}/{ring[3]}.{ring[4]}/{ring[5:]}")
    )
    rig.at(1, 1, "SPACE").at(2, 2, "V")
    assert painted(rig, 0, 0)[-3:] == sprite(rig, f"odds{gauge}")[-3:]
    assert rig.scene.figures()[0, 0] == f"{round(100 * mines / 8):02}"
    assert painted(rig, 0, 0) != sprite(rig, f"odds{gauge}")


@pytest.mark.parametrize("in_color", [True, False])
def test_every_size_of_tile_is_whole_and_opaque(in_color):
    for size, layers in product(EVERY_SIZE, [("flag",), ("open", "4"), ("lit", "tick")]):
        made = tile(size, in_color, layers)
        assert ({*map(len, made.rows)}, made.height) == ({size.dots}, size.height)
        assert max(map(max, made.rows)) == 1


def test_a_lit_number_on_experts_tiles_has_a_lit_margin_all_round():
    rig = Rig("sequel --graphics on --seed 7").keys("SPACE 3 RIGHT*9 Z*7 SPACE WAIT:1")
    number = rig.scene.cursor
    rig.keys("RIGHT*5").scene.say(Remark("", signs=[(Sign.NUMBER, rig.game.grid.only(number))]))
    box, dots = rig.screen.pane.picture.box_of(number), rig.machine.dots()
    sides = [(x, y) for y in range(box.y, box.bottom) for x in (box.x - 1, box.right - 1)]
    assert {dots[y * 560 + x] for x, y in sides} == {Color.YELLOW}
