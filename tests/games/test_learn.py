"""The course: that its chapters are true, and that it is a tutor."""

import re
from unittest.mock import patch

import pytest

from apple2ui.engine.dice import Dice
from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.grid import Square, each
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.drills import make_drill
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof import Reason, prove
from apple2ui.games.learn.answers import (
    right_to_open,
    why_not_flag,
    why_not_open,
    why_right,
    why_safest,
)
from apple2ui.games.learn.chapter import Ask, Chapter, course, in_words
from apple2ui.games.learn.lesson import Lesson
from apple2ui.games.learn.topics import TOPICS, _worst_share
from apple2ui.play.scene import Sign
from apple2ui.text import percent
from tests.engine.solver import checker
from tests.rig import NEW_PLAYER, START, Rig, route

PAGES = {f"{c.name} {n}": page for c in course() for n, page in enumerate(c.pages, 1)}


def scene_of(rig):
    return rig.context.stack.top.scene


def go(rig, squares, key="SPACE"):
    scene = scene_of(rig)
    return rig.keys(f"{route(scene.cursor, scene.grid.square(squares))} {key}")


def do(rig, page):
    """Make the moves that a page asks for."""
    assert in_words(page.text, rig.machine) in rig.words
    for square in page.layout.grid.members(page.to_flag):
        go(rig, page.layout.grid.only(square), "RETURN")
    if page.ask is Ask.CHORD:
        go(rig, page.lit)
    elif page.ask is not Ask.MOVES:
        go(rig, right_to_open(scene_of(rig).position))
    while page.ask is Ask.MOVES and (left := page.to_open & scene_of(rig).position.covered):
        go(rig, left)
    assert page.praise in rig.words
    return rig


def pass_chapter(rig, chapter):
    for page in chapter.pages:
        do(rig, page).keys("SPACE")
    for _ in range(3):
        assert "DRILL" in rig.lines[0]
        answer(rig, chapter.drills).keys("SPACE")
    return rig


def answer(rig, topic):
    scene = scene_of(rig)
    position = scene.position
    if topic == "flag":
        return go(rig, odds_of(position).mined, "RETURN")
    if topic == "chord":
        return go(
            rig, next(n for n in each(position.opened) if position.chord(n, scene.state.marked))
        )
    return go(rig, right_to_open(position))


@pytest.mark.parametrize("name", PAGES)
def test_a_position_could_arise_in_play_and_what_it_asks_for_is_proven(name):
    page = PAGES[name]
    layout, grid = page.layout, page.layout.grid
    position = Position.of(layout, layout.opened)
    assert layout.opening(layout.opened) == layout.opened, "a blank lies beside a covered square"
    odds = odds_of(position)
    assert not page.flagged & ~odds.mined
    assert bool(page.to_open | page.to_flag) == (page.ask in (Ask.MOVES, Ask.CHORD))
    assert page.ask is not Ask.GUESS or not odds.safe
    for square in grid.members(page.to_open | page.to_flag):
        is_mine = bool(grid.only(square) & page.to_flag)
        steps = finish(prove(position, square, page.flagged, is_mine=is_mine))
        checker.check(position, steps, page.flagged, square, is_mine=is_mine)
        assert any(s.reason is Reason.MINE_TOTAL for s in steps) == name.startswith("counting")


def test_the_whole_course_plays_through_and_ends_in_a_real_game():
    rig = Rig("learn --seed 5")
    *chapters, _ = course()
    for number, chapter in enumerate(chapters, 1):
        assert f"{number} of 10" in pass_chapter(rig.keys("RETURN"), chapter).text
    assert "You are ready" in rig.keys("RETURN").words
    rig.keys("SPACE")
    while not rig.game.outcome:
        assert "safe" in rig.keys("H").words
        rig.keys("SPACE")
    assert (rig.context.last_game().program, rig.game.outcome) == ("sequel", "won")
    assert "3BV" not in rig.text
    assert "the fewest clicks" in rig.keys("SPACE").words
    assert "10 of 10" in rig.keys("ESC").text
    assert not rig.context.coach


@pytest.mark.parametrize("kind", ["1-1", "1-2", "1-2-1"])
def test_a_patterns_drills_need_that_pattern_alone(kind):
    layout = finish(make_drill(TOPICS[kind], Dice(1)))
    position = Position.of(layout, layout.opened)
    proofs = (finish(prove(position, s, 0)) for s in layout.grid.members(odds_of(position).safe))
    assert [kind] in ([step.pattern for step in steps] for steps in proofs)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("RIGHT Z SPACE", "No: that square has to be a mine. The lit 1 touches only"),
        ("RIGHT*3 SPACE", "could be a mine. The lit square was safe"),
        ("RIGHT*2 RETURN", "No: that square is safe."),
        ("RIGHT*3 RETURN", "Flag only what is certain."),
    ],
)
def test_a_wrong_move_is_explained_and_not_made_and_t_repeats_the_task(keys, words):
    rig = Rig("learn").keys("2")
    before = scene_of(rig).state
    assert words in rig.keys(keys).words
    assert scene_of(rig).state == before
    assert "so that must be its mine" in rig.keys("T").words


def test_the_squares_in_question_are_lit_and_hints_need_no_setting():
    rig = Rig("learn").keys("4")
    assert {sign for sign, _ in scene_of(rig).signs()} == {Sign.NUMBER, Sign.SHARED}
    assert "Right!" in rig.keys("H SPACE").text


def test_a_chord_is_asked_for_and_not_just_its_squares():
    assert "try the quick way" in Rig("learn").keys("3 RIGHT SPACE").words


@pytest.mark.parametrize("graphics", ["on", "off"])
def test_a_page_is_played_by_mouse(graphics):
    rig = Rig(f"learn --graphics {graphics}").keys("2")
    pane = rig.screen.pane
    square = pane.scene.grid.square(course()[1].pages[0].to_flag)
    middle = (square.column + 0.5, square.row + 0.5)
    cell = pane.picture.point_of(*middle).cell if graphics == "on" else pane.text.cell_of(square)
    assert "Right!" in rig.mouse("R+ R-", cell).text
    assert "Page 2" in rig.mouse("L+ L-", cell).text


def test_each_players_place_is_kept(tmp_path):
    rig = pass_chapter(Rig("learn", folder=tmp_path).keys("RETURN"), course()[0])
    do(rig.keys("RETURN"), course()[1].pages[0]).close()
    rig = Rig("learn", folder=tmp_path)
    assert "1 of 10" in rig.text
    assert "Page 2" in rig.keys("RETURN").text
    assert "0 of 10" in rig.keys(f"ESC {NEW_PLAYER} TYPE:Bob RETURN ESC").text


def test_the_players_own_mistakes_are_on_the_map_until_they_are_put_right():
    rig = Rig("--no-guess --level 6 --seed 2").keys(f"{START} SPACE").lose().open("learn")
    assert "Your mistakes: 1" in rig.words
    assert "In one of your games" in rig.keys("M").words
    assert "Your mistakes: 0" in go(rig, right_to_open(scene_of(rig).position)).keys("SPACE").words


def test_it_is_offered_in_f1_and_comes_back_to_the_game():
    rig = Rig("--seed 1").keys(f"{START} SPACE")
    screen = rig.text
    assert "LEARN TO PLAY" in rig.keys("F1").click("L=Learn").text
    assert rig.keys("Q").text == screen


def test_it_is_offered_after_a_new_players_loss_but_not_to_one_who_has_won():
    rig = Rig("sequel").keys("SPACE 3 SPACE").lose()
    assert "Press L" in rig.machine.program.border
    assert "LEARN TO PLAY" in rig.click("L=Learn").text
    assert "L=Learn" not in rig.keys("Q N SPACE").win().keys("N SPACE").lose().text


def test_esc_goes_back_from_the_mixed_drills():
    assert "LEARN TO PLAY" in Rig("learn").keys("D ESC").text


@pytest.mark.parametrize("name", [name for name in PAGES if not name.startswith("game")])
def test_a_page_can_be_done_by_obeying_its_hints(name):
    page, rig = PAGES[name], Rig("learn --seed 1")
    chapter = Chapter("trial", "Trial", "", [page])
    rig.context.stack.push(Lesson(rig.context, chapter, 0, pytest.fail))
    for _ in range(8):
        if page.praise not in rig.words:
            rig.keys("RETURN" if "Flag this" in rig.keys("H").words else "SPACE")
    assert page.praise in rig.words


def test_the_shaded_squares_stay_as_the_page_describes_them():
    rig = Rig("learn").keys("4")
    before = scene_of(rig).state
    assert "leave the shaded squares" in rig.keys("A SPACE").words
    assert scene_of(rig).state == before


def test_reading_a_chapter_again_does_not_take_its_pass_away():
    rig = pass_chapter(Rig("learn").keys("RETURN"), course()[0])
    assert "1 of 10" in do(rig.keys("1"), course()[0].pages[0]).keys("ESC").text


def test_a_flag_that_is_right_only_by_luck_is_refused():
    for page in PAGES.values():
        odds = odds_of(Position.of(page.layout, page.layout.opened))
        if page.ask is Ask.MOVES and (lucky := page.layout.mines & ~odds.mined):
            rig = Rig("learn")
            rig.context.stack.push(Lesson(rig.context, Chapter("a", "A", "", [page]), 0, print))
            assert "Flag only what is certain" in go(rig, lucky, "RETURN").words
            assert scene_of(rig).state.marked == page.flagged
            return
    pytest.fail("no page has a mine that cannot be proven")


def drills_of(chapter, seed=1):
    rig = Rig(f"learn --seed {seed}").keys(str(course().index(chapter) + 1))
    for page in chapter.pages:
        do(rig, page).keys("SPACE")
    return rig


LATER_WORDS = {"shaded": 4, "1, 2 and 1": 6, "in all": 8, "%": 9, "no way of placing": 99}


@pytest.mark.parametrize("number", [1, 2, 4, 5])
def test_a_drill_is_explained_with_nothing_from_a_later_chapter(number):
    chapter = course()[number - 1]
    untaught = [words for words, taught_in in LATER_WORDS.items() if taught_in > number]
    for seed in range(4):
        rig = drills_of(chapter, seed)
        scene = scene_of(rig)
        for square in scene.grid.members(scene.position.covered & ~scene.state.marked):
            only, odds = scene.grid.only(square), odds_of(scene.position)
            ways = (why_right if only & odds.safe else why_not_open,)
            ways += (why_right if only & odds.mined else why_not_flag,)
            for remark in (finish(why(scene, square, chapter.taught)) for why in ways):
                said = " ".join(step.text for step in (remark, *remark.steps)).lower()
                assert not [words for words in untaught if words in said], said


@pytest.mark.parametrize("name", ["flags", "chords"])
def test_a_drill_makes_you_do_what_its_chapter_is_about(name):
    chapter = next(chapter for chapter in course() if chapter.name == name)
    rig = drills_of(chapter)
    assert "Not like that" in go(rig, right_to_open(scene_of(rig).position)).words
    assert "in a row: 1" in answer(rig, chapter.drills).text
    assert "lit" in rig.keys("SPACE H").words
    assert "in a row: 0" in rig.keys("W").text


@pytest.mark.parametrize("seed", range(3))
def test_in_a_drill_on_guessing_the_square_that_looks_safest_is_right(seed):
    rig = drills_of(course()[8], seed)
    position = scene_of(rig).position
    doubtful = each(position.covered & ~odds_of(position).mined)
    looks_best = min(doubtful, key=lambda square: _worst_share(position, square).risk)
    risk = percent(odds_of(position).at(looks_best))
    assert re.search(
        rf"Right! The \? is (nearly )?the safest, at {risk}", go(rig, looks_best).words
    )
    assert f"{risk} " in rig.keys("WAIT:1 W W").words


@pytest.mark.parametrize("name", PAGES)
def test_the_lit_and_shaded_squares_that_are_spoken_of_are_there(name):
    page, rig = PAGES[name], Rig("learn --seed 1")
    rig.context.stack.push(Lesson(rig.context, Chapter("trial", "Trial", "", [page]), 0, print))
    for step in (lambda: None, lambda: page.ask is Ask.GAME or do(rig, page)):
        step()
        signs, words = {sign for sign, _ in scene_of(rig).signs()}, scene_of(rig).remark.text
        assert not re.search(r"\b(lit|bright)\b", words) or Sign.NUMBER in signs
        assert "shaded" not in words or Sign.SHARED in signs


def test_with_a_pad_the_words_name_its_buttons():
    assert "press (A)" in Rig("learn").keys("BUTTON:0").words


def test_only_its_own_game_passes_the_last_chapter_and_an_undo_does_not_spoil_that(tmp_path):
    Rig("sequel", folder=tmp_path).keys("SPACE 1 SPACE").win().close()
    rig = Rig("learn --seed 1", folder=tmp_path)
    assert "0 of 10" in rig.text
    rig.keys("0 SPACE SPACE").lose()
    assert "".join(rig.scene.faces()).count("*") == 0, "no other mine shows before the undo"
    assert "1 of 10" in rig.keys("U").win().keys("SPACE ESC").text


def test_its_game_keeps_the_coach_after_n_and_after_a_quit(tmp_path):
    rig = Rig("learn", folder=tmp_path).keys("0 SPACE SPACE N SPACE")
    assert rig.session.has_coach
    opened = rig.game.state.opened
    rig.close()
    rig = Rig("learn", folder=tmp_path).keys("0 SPACE RETURN")
    assert (rig.game.state.opened, rig.session.has_coach) == (opened, True)


@pytest.mark.parametrize(("key", "label"), [("B", "beginner, no-guess"), ("D", "Friday, daily")])
def test_the_end_offers_a_game(key, label):
    rig = Rig("learn --seed 1").keys("0 SPACE SPACE").win()
    rig.context.seed = None
    assert rig.keys(f"SPACE {key} SPACE").session.field.label == label


def test_the_classic_title_tells_a_player_with_no_games_where_to_learn():
    rig = Rig()
    assert "L to learn" in rig.machine.program.border
    assert "learn" not in rig.keys(f"{START} SPACE RESET RESET").machine.program.border


def test_an_eleventh_chapter_has_a_place_on_the_map(monkeypatch):
    chapters = [*course(), course()[0]._replace(name="more", title="One more")]
    monkeypatch.setattr("apple2ui.games.learn.app.course", lambda: chapters)
    assert "One more" in Rig("learn").text


def test_a_right_chord_is_praised_as_one():
    chapter = next(chapter for chapter in course() if chapter.drills == "chord")
    rig = Rig("learn --seed 1").keys(str(course().index(chapter) + 1))
    for page in chapter.pages:
        do(rig, page).keys("SPACE")
    assert "opens the rest around it" in answer(rig, "chord").words


def test_a_square_beside_no_number_shares_the_mines_that_are_not_yet_found():
    layout = layout_from(["O*..*.."])
    remark = why_safest(Position.of(layout, layout.opened), Square(6, 0), "")
    assert "1 mine for 5 such squares: 20% each" in remark.steps[-1].text


def test_the_blast_of_the_last_chapters_mine_gives_no_other_away():
    rig = Rig("learn --graphics on --seed 1").keys("0 SPACE SPACE WAIT:1").lose()
    with patch("apple2ui.play.pane.picture.PictureView.paint") as paint:
        rig.keys("WAIT:0.1").machine.dots()
    tiles = paint.call_args.args[1]
    assert not any("mine" in layers for row in tiles.rows for layers in row)


def drill_on(topic, seed=1):
    rig = Rig("drills --seed", seed)
    rig.app.practise(topic, [])
    return rig.keys("WAIT:1")


@pytest.mark.parametrize("seed", range(4))
def test_a_drill_in_checking_flags_has_just_one_wrong_flag_and_tells_it_from_the_rest(seed):
    for is_wrong, words in ((True, "Right! That flag was wrong"), (False, "No: that flag is on")):
        scene = (rig := drill_on("wrong flag", seed)).screen.scene
        wrong = scene.state.marked & ~odds_of(scene.position).mined
        assert wrong.bit_count() == 1
        scene.move_cursor(scene.grid.square(wrong if is_wrong else scene.state.marked & ~wrong))
        assert words in rig.keys("RETURN").words


@pytest.mark.parametrize("seed", range(3))
def test_a_chord_drill_says_why_a_number_opens_nothing(seed):
    scene = (rig := drill_on("chord", seed)).screen.scene
    position, around = scene.position, scene.grid.around
    for number in each(position.opened):
        if not position.chord(number, scene.state.marked):
            scene.move_cursor(scene.grid.square(number))
            has_more = around(number) & position.covered & ~scene.state.marked
            assert ("too few flags" if has_more else "Nothing is left") in rig.keys("SPACE").words
