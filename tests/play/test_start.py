"""A field that was laid beforehand says where it is safe to begin."""

import json

import pytest

from apple2ui.records import learning
from tests.rig import START, Rig

FIELD = "S..*./...../..*../...../....*"


@pytest.mark.parametrize("game", ["classic", "mines", "sequel", "typed"])
def test_the_start_is_marked_and_named_until_the_first_reveal(game, board):
    rig = Rig(f"{game} --board", board(FIELD))
    rig.keys("" if game == "typed" else "POINT:20,11 RIGHT Z")
    assert "START " in rig.text.upper()
    assert any("+:" in line or "+[" in line for line in rig.lines)
    rig.type("A3") if game == "typed" else rig.at(2, 0, "SPACE")
    assert "START " not in rig.text.upper()
    assert not any("+:" in line or "+[" in line for line in rig.lines)


def test_the_picture_marks_it_too_wherever_the_mouse_goes(board):
    pictures = {
        Rig("sequel --graphics on --board", board(rows))
        .keys("POINT:20,11")
        .machine.dots()[: 560 * 160]
        for rows in (FIELD, FIELD.replace("S", "."))
    }
    assert len(pictures) == 2


def test_a_field_played_again_has_its_start_marked_and_a_fresh_one_has_not():
    rig = Rig("--level 6").keys(START)
    assert "START " not in rig.text
    assert "START " in rig.keys("SPACE RESET F4 P").text


@pytest.mark.parametrize("before", ["", "RIGHT*2 SPACE LEFT*2"])
def test_the_odds_know_it_while_it_is_covered(board, before):
    rig = Rig("--coach --board", board(FIELD)).keys(before)
    assert "mine here: 0%" in rig.keys("P").text
    assert "starts here" in rig.keys("Z H").words
    assert before or "12.5%" in rig.keys("Z P").text


def test_a_first_move_elsewhere_is_a_needless_guess_but_makes_no_drill(board, cli, tmp_path):
    cli(
        "--board",
        board(FIELD),
        "--keys",
        "RIGHT*3 SPACE",
        "--data-dir",
        tmp_path,
        "--player",
        "Ann",
    )
    report = json.loads(cli("review", "--json", "--data-dir", tmp_path).out)
    ((move,), luck) = report["moves"], report["luck"]
    assert (move["verdict"], move["chance"], luck) == ("needless", 3 / 24, 21 / 24)
    assert "The field starts there" in Rig(folder=tmp_path).keys("F4 R W").words
    rig = Rig("drills", folder=tmp_path).keys("SPACE")
    assert not list(learning.mistakes_to_put_right(rig.context.database, "Ann"))
