"""What the tiles of a painted pane tell apart."""

import pytest

from apple2ui.machine.video import GRAPHICS_WIDTH
from apple2ui.play.pane.picture import tile
from tests.rig import Rig


def painted(rig, column, row):
    view, bits = rig.screen.pane.picture, rig.machine.frame().graphics[0]
    left, top = view.left + column * view.size.dots, view.top + row * view.size.height
    starts = (line * GRAPHICS_WIDTH + left for line in range(top, top + view.size.height))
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
