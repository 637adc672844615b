import json

import pytest

from tests.rig import START, Rig

FIELD = "S.*.../....../..*.../......"
LOSS = "SPACE WAIT:2 RIGHT*2 Z SPACE WAIT:9 A SPACE"


@pytest.fixture
def rig(board):
    return Rig("--board", board(FIELD)).keys(f"{LOSS} F4 R")


def test_it_opens_before_the_fatal_move_with_the_proof_of_a_safe_square(rig):
    assert "3/3 NEEDLESS, 100% (FATAL)" in rig.lines[0]
    assert "SAFE: " in rig.text
    assert "+" in "".join(rig.lines[1:20])
    assert not rig.context.stack.top.scene.outcome


def test_it_steps_by_move_and_jumps_by_mistake(rig):
    assert "1/3 FIRST" in rig.keys("LEFT*9").lines[0]
    assert "2/3 PROVEN" in rig.click("NEXT").lines[0]
    assert "3/3" in rig.keys("LEFT Z").lines[0]


def test_the_coach_works_at_any_point_though_the_game_had_none(rig):
    assert "SAFE: " in rig.keys("LEFT H").text
    assert "1/" in rig.keys("W").lines[21]
    assert "ODDS OF A MINE" in rig.keys("K*3 P").text
    assert not rig.context.games.load(1).at_end().helped


def test_the_summary_has_the_mistakes_the_luck_and_the_longest_thinks(rig):
    words = " ".join(rig.keys("S").text.split())
    assert all(fact in words for fact in ("MISTAKES 1", "LUCK 0%", "THINK, MOVE 3 9.0 S"))


@pytest.mark.parametrize("game", ["classic", "shapes", "sequel --graphics on"])
def test_play_goes_on_from_there_with_its_marks_and_unranked(game):
    rig = Rig(game).keys(f"{START} SPACE WAIT:1")
    rig.at(*rig.squares(rig.game.layout.mines)[0], "RETURN")
    faces = rig.game.faces()
    assert rig.lose().keys("F4 R RETURN").game.faces() == faces
    assert "BEST TIME" not in rig.keys("WAIT:1").win().text


def test_the_largest_field_is_reviewed_in_slices():
    rig = Rig("--width 40 --height 22 --level 5 --seed 1").keys(f"{START} SPACE").win().keys("F4")
    rig.machine.press("R")
    assert "REVIEWING" in rig.text
    assert "REVIEWING" not in rig.keys("WAIT:0").text


def test_the_command_prints_it_for_a_person_and_as_json(cli, board, tmp_path):
    cli("--board", board(FIELD), "--keys", f"RETURN RETURN {LOSS}", "--data-dir", tmp_path)
    assert "needless, 100% (fatal)" in cli("review", "--data-dir", tmp_path).out
    report = json.loads(cli("review", 1, "--json", "--data-dir", tmp_path).out)
    facts = {
        "width": 6,
        "height": 4,
        "mines": 2,
        "outcome": "lost",
        "seconds": 11,
        "bbbv_solved": 2,
    }
    assert facts.items() <= report.items()
    assert [(m["x"], m["y"], m["action"], m["seconds"], m["verdict"]) for m in report["moves"]] == [
        (0, 0, "mark", 0, None),
        (0, 0, "mark", 0, None),
        (0, 0, "reveal", 0, "first"),
        (2, 1, "reveal", 2, "proven"),
        (2, 0, "reveal", 11, "needless"),
    ]


def test_a_crossing_has_no_review(cli, tmp_path):
    cli("crossing", "--keys", "SPACE 3 9 Q", "--data-dir", tmp_path)
    assert cli("review", "--data-dir", tmp_path).status == 2
    assert "REVIEW" not in Rig("crossing").keys("SPACE 3 9 Q F4").text


@pytest.mark.parametrize(("height", "key_rows"), [(19, 2), (20, 1), (21, 1), (22, 0)])
def test_a_tall_field_leaves_what_room_it_can_for_the_keys(height, key_rows):
    rig = Rig(f"--height {height} --seed 1").keys(f"{START} SPACE").lose().keys("F4 R")
    assert [row for row, line in enumerate(rig.lines) if "=" in line[:8]] == [
        *range(24 - key_rows, 24)
    ]


def test_playing_on_begins_with_the_marks_and_the_clock_at_nought(board):
    rig = Rig("--board", board(FIELD)).keys("SPACE RIGHT*2 RETURN Z*2 SPACE F4 R RETURN")
    assert (rig.game.mines_left, rig.session.clock.seconds, rig.scene.cursor) == (1, 0, (2, 2))
