import json
import re

import pytest

from apple2ui.engine.formats.clicks import play_replay
from apple2ui.engine.formats.reading import read
from apple2ui.play.scene import Sign
from tests.engine.formats import strangers
from tests.rig import START, Rig

FIELD = "S.*.../....../..*.../......"
LOSS = "SPACE WAIT:2 RIGHT*2 Z SPACE WAIT:9 A SPACE"


@pytest.fixture
def rig(board):
    return Rig("--board", board(FIELD)).keys(f"{LOSS} F4 R")


def test_it_opens_before_the_fatal_move_and_speaks_first_of_that_square(rig):
    scene = rig.context.stack.top.scene
    assert scene.words().startswith("Move 3 hit a mine that the numbers gave away. The ")
    assert (scene.cursor, scene.outcome) == ((2, 0), None)
    assert any(sign is Sign.NEW_MINE and square == (2, 0) for sign, square in scene.signs())


def test_it_steps_by_move_and_jumps_by_mistake(rig):
    assert "Move 1 opened the first square" in rig.keys("LEFT*9").words
    assert "Move 2 opened a square that was certainly" in rig.click("Later").keys("WAIT:0").words
    assert "Move 3" in rig.keys("LEFT Z").words
    assert "It had 1 mistake. Z goes back" in rig.keys("RIGHT").words


def test_it_names_the_player_and_shows_the_running_figures(rig):
    assert (rig.lines[0].split(), rig.line_with("3BV/s")[-3:]) == (
        ["Ann", "11.00", "s"],
        ["0.18", "3BV/s", "100%"],
    )
    assert "4.0 s" in rig.keys("LEFT SPACE WAIT:2").lines[0]
    assert "0.50 3BV/s" in rig.text


def test_the_bar_marks_the_mistakes_and_a_click_on_it_seeks(rig):
    mistake = rig.keys("LEFT*9").find("X")
    assert "Move 2" in rig.keys(f"CLICK:3,{mistake.row}").words
    assert "Move 3 hit" in rig.click("X").keys("WAIT:0").words


def test_watching_is_the_same_screen_and_has_the_coach_too(rig):
    assert "This square is safe" in rig.keys("ESC W WAIT:1 H WAIT:99").words


def test_the_coach_works_at_any_point_though_the_game_had_none(rig):
    assert "This square is safe" in rig.keys("LEFT H").words
    assert "Chance of a mine" in rig.keys("K*3 P").text
    assert not rig.context.games.load(1).at_end().helped


def test_the_summary_has_the_mistakes_the_luck_and_the_longest_pauses(rig):
    facts = ("Mistakes 1", "surviving the guesses 0%", "pause before move 3 9.0 s")
    rig.keys("S")
    assert all(fact in rig.words for fact in facts)


def test_f1_tells_of_this_screen(rig):
    assert "played before" in rig.keys("F1").text


@pytest.mark.parametrize(
    "write",
    [
        strangers.avf,
        strangers.rmv,
        lambda: strangers.evf3(name=b"Ann"),
        lambda: strangers.rawvf(keys="Player: Ann\n"),
    ],
)
def test_an_imported_game_has_its_players_name_and_its_pointers_path(write):
    played = play_replay(read(write()))
    assert played.player == "Ann"
    reveal = played.moves[-1]
    seconds, across, down = min(played.pointer, key=lambda p: abs(p.seconds - reveal.seconds))
    assert (seconds, (int(across), int(down))) == (pytest.approx(reveal.seconds), reveal.square)


def test_the_path_is_shown_as_it_plays(file):
    events = "0 lc (8 8)\n0 lr (8 8)\n1 mv (72 24)\n2 lc (40 8)\n2 lr (40 8)\n"
    rig = Rig("--graphics on")
    rig.machine.bring(
        file(f"Player: Zed\nWidth: 5\nHeight: 2\nBoard:\n0*000\n00000\nEvents:\n{events}")
    )
    before = rig.keys("WAIT:0 LEFT*9 SPACE WAIT:0.9").machine.dots()[560 * 20 : 560 * 140]
    assert rig.keys("WAIT:0.4").context.stack.top.scene.cursor == (4, 1)
    assert before != rig.machine.dots()[560 * 20 : 560 * 140]
    assert "Zed" in rig.lines[0]


@pytest.mark.parametrize("game", ["classic", "shapes", "sequel --graphics on"])
def test_play_goes_on_from_there_with_its_marks_and_unranked(game):
    rig = Rig(game).keys(f"{START} SPACE WAIT:1")
    rig.at(*rig.squares(rig.game.layout.mines)[0], "RETURN")
    faces = rig.game.faces()
    assert rig.lose().keys("F4 R RETURN").game.faces() == faces
    assert "BEST TIME" not in rig.keys("WAIT:1").win().text


@pytest.mark.parametrize("key", ["\x1b", "q"])
def test_a_review_runs_in_slices_and_is_cancelled_at_once(key, monkeypatch):
    slices = []

    def endless(*_):
        while True:
            yield slices.append(1)

    monkeypatch.setattr("apple2ui.system.history.report.judge", endless)
    rig = Rig("--seed 1").keys(f"{START} SPACE").win().keys("F4")
    rig.machine.press("R")
    for _ in range(5):
        rig.machine.advance(rig.machine.now)
    rig.machine.press("Z")
    assert "looking for mistakes" in rig.text
    rig.machine.press(key)
    assert ("LAST GAME" in rig.text, rig.machine.busy, len(slices) < 9) == (True, False, True)


def test_the_command_prints_it_for_a_person_and_as_json(cli, board, tmp_path):
    cli("--board", board(FIELD), "--keys", f"RETURN RETURN {LOSS}", "--data-dir", tmp_path)
    assert (
        "needless guess, 100% chance of a mine (fatal)" in cli("review", "--data-dir", tmp_path).out
    )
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
    assert "Mistake" not in Rig("crossing").keys("SPACE 3 9 Q F4 R").text


def test_playing_on_begins_with_the_marks_and_the_clock_at_nought(board):
    rig = Rig("--board", board(FIELD)).keys("SPACE RIGHT*2 RETURN Z*2 SPACE F4 R RETURN")
    assert (rig.game.mines_left, rig.session.clock.seconds, rig.scene.cursor) == (1, 0, (2, 2))


def test_z_goes_to_the_next_mistake_and_a_to_the_one_before():
    rig = Rig("--coach --no-guess --seed 2 --level 6").keys(f"{START} SPACE")
    for _ in range(3):
        rig.lose().keys("U")
    rig.keys("RESET F4 R")
    moves = [re.search(r"Move (\d+)", rig.keys(key).words)[1] for key in "ZZAAA"]
    assert moves == ["2", "3", "2", "4", "3"]
