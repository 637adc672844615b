import pytest

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field
from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.drills import Skill, make_drill, needing
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof.rounds import rounds
from apple2ui.games.learn.tutor import MixedTutor
from apple2ui.play.scene import Sign
from apple2ui.records import learning, results
from tests.rig import START, Rig, route


def answer(rig, *, right):
    """And go on to the next; returns the heading of the one answered."""
    scene, heading = rig.screen.scene, rig.lines[0].strip().split("  ")[0]
    safe = odds_of(scene.position).safe
    wanted = safe if right else scene.position.covered & ~safe & ~scene.state.marked
    rig.keys(f"{route(scene.cursor, scene.grid.square(wanted))} SPACE")
    assert ("Right!" in rig.text) == right
    rig.keys("SPACE")
    return heading.lower()


@pytest.mark.parametrize("skill", Skill)
def test_a_drill_has_a_safe_square_that_no_easier_reasoning_finds(skill):
    for seed in range(5):
        layout = finish(make_drill(needing(skill), Dice(seed)))
        position = Position.of(layout, layout.opened)
        assert odds_of(position).safe
        first_safe = [any(f.safe for f in found) for found in rounds(position)]
        assert any(first_safe) == (skill not in (Skill.MANY_NUMBERS, Skill.COUNTING))


def test_they_rise_through_the_skills_and_go_on_for_ever():
    rig = Rig("drills --seed 1").keys("SPACE")
    asked = [answer(rig, right=True) for _ in range(20)]
    assert asked[:18] == [skill for skill in Skill for _ in range(3)]
    assert not results.finished(rig.context.database, 9)


def test_a_miss_or_asking_why_holds_the_skill_back_and_progress_is_kept(tmp_path):
    rig = Rig("drills --seed 1", folder=tmp_path).keys("SPACE")
    for right in (True, True, True, True, True, False, True):
        answer(rig, right=right)
    assert "This square is safe" in rig.keys("W").words
    rig.close()
    rig = Rig("drills", folder=tmp_path)
    assert rig.line_with("1-1")[-3:] == ["3", "of", "5"]
    assert answer(rig.keys("SPACE"), right=True) == "1-1"


def test_a_needless_guess_comes_back_until_it_is_solved(tmp_path):
    played = Rig("--no-guess --level 6 --seed 2", folder=tmp_path).keys(f"{START} SPACE")
    opened = played.game.state.opened
    played.lose().close()
    rig = Rig("drills --seed 1", folder=tmp_path).keys("SPACE")
    assert rig.context.stack.top.scene.state.opened == opened
    asked = [answer(rig, right=number > 0) for number in range(8)]
    assert [number for number, name in enumerate(asked) if name == "your own game"] == [0, 3]


def test_a_skipped_mistake_lets_the_others_come_first(tmp_path):
    for seed in (2, 3):
        played = Rig(f"--no-guess --level 6 --seed {seed}", folder=tmp_path)
        played.keys(f"{START} SPACE").lose().close()
    rig = Rig("drills --seed 1", folder=tmp_path).keys("SPACE")
    first, second, third = rig.text, rig.keys("N*3").text, rig.keys("N*3").text
    assert "Your own game" in second
    assert second != first == third


def test_once_all_are_passed_the_skill_most_missed_comes_most_often():
    context = Rig("drills --seed 1").context
    for skill in Skill:
        for solved in [False] * 30 * (skill == "1-2") + [True] * 3:
            learning.count_answer(context.database, context.player, skill, solved=solved)
    tutor = MixedTutor(context)
    asked = [finish(tutor.next_drill()).source for _ in range(20)]
    assert 10 <= asked.count("1-2") < 20


@pytest.mark.parametrize("key", ["RETURN", "SPACE"])
def test_the_question_stays_until_it_is_answered(key):
    assert "certainly safe" in Rig("drills --seed 1").keys(f"SPACE {key}").words


def mistakes_found(folder):
    rig = Rig("drills --seed 1", folder=folder).keys("SPACE")
    return rig.context.database.read("SELECT game, number FROM mistakes ORDER BY game, number")


def guess_needlessly(rig):
    safe, proven = rig.game.layout.safe, odds_of(rig.game.position).safe
    assert proven
    rig.at(*rig.squares(safe & rig.game.position.covered & ~proven)[-1], "SPACE")


def test_mistakes_come_from_the_latest_twenty_games(tmp_path, board):
    rig = Rig("--board", board("S.*../...../..*.."), folder=tmp_path)
    for wider in range(22):
        rows = ["S.*..", ".....", "..*.."]
        rig.app.play(Field.given(layout_from([row + "." * wider for row in rows])))
        rig.keys("SPACE").lose()
    rig.close()
    assert [game for game, _ in mistakes_found(tmp_path)] == [*range(3, 23)]


def test_a_game_gives_its_last_three_mistakes(tmp_path):
    rig = Rig("--no-guess --level 6 --seed 2", folder=tmp_path).keys(f"{START} SPACE")
    for _ in range(4):
        guess_needlessly(rig)
    rig.lose().close()
    assert mistakes_found(tmp_path) == [(1, 3), (1, 4), (1, 5)]


def test_a_wrong_answer_is_explained_by_the_square_that_was_chosen():
    rig = Rig("drills --seed 1").keys("SPACE")
    scene = rig.context.stack.top.scene
    mine = scene.grid.square(odds_of(scene.position).mined)
    assert (
        "No: that square has to be a mine." in rig.keys(f"{route(scene.cursor, mine)} SPACE").words
    )
    assert (Sign.NEW_MINE, mine) in scene.signs()


def test_a_hint_only_lights_the_numbers_and_is_no_miss():
    rig = Rig("drills --seed 1").keys("SPACE H")
    assert {sign for sign, _ in rig.context.stack.top.scene.signs()} == {Sign.NUMBER}
    answer(rig, right=True)
    assert "Right in a row: 1" in rig.text


def test_the_search_of_old_games_can_be_left_at_once(tmp_path):
    Rig("--seed 2", folder=tmp_path).keys(f"{START} SPACE").lose().close()
    rig = Rig("drills", folder=tmp_path)
    for key in " \x1b":
        rig.machine.press(key)
    assert not rig.machine.running
    assert not Rig(folder=tmp_path).context.database.read("SELECT * FROM reviewed")


def test_a_click_anywhere_begins_them_but_one_on_back_leaves():
    assert Rig("drills").keys("CLICK:20,2").screen.scene.position.opened
    assert not Rig("drills").click("ESC").machine.running
