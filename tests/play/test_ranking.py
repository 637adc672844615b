"""Which wins set a best time, and in which table."""

import pytest

from apple2ui.games.shapes.shape import built_in
from apple2ui.records import results
from tests.games.test_crossing import cross
from tests.rig import START, Rig

BOX = "########\n" * 6


def rows(rig):
    return {row.field: row for row in results.stats(rig.context.database)}


def win_shape(path, seconds, folder):
    rig = Rig("shapes --no-guess --shape", path, folder=folder)
    return rig.keys(f"{START} SPACE WAIT:{seconds}").win()


def test_a_players_shape_never_ranks_as_the_built_in_one_of_its_name(file, tmp_path):
    rig = win_shape(file(BOX, "castle.txt"), 5, tmp_path)
    assert list(rows(rig)) == ["own castle with 10, no-guess"]


def test_a_copy_of_a_built_in_shape_is_that_shape(file):
    assert "< CASTLE 1/16 >" in Rig("shapes --shape", file(built_in()[0].text)).keys("SPACE").text


def test_two_shapes_of_one_name_have_a_table_each(file, tmp_path):
    win_shape(file(BOX, "hut.txt"), 5, tmp_path).close()
    rig = win_shape(file(BOX * 2, "hut.txt"), 50, tmp_path)
    assert "BEST TIME" in rig.text
    assert len(rows(rig)) == 2


def test_no_guess_wins_rank_apart_and_say_so():
    rig = Rig("mines --no-guess").keys("SPACE 2 SPACE WAIT:5").win()
    assert "ADVANCED, NO-GUESS" in rig.keys("S").text
    assert "5.00" in rig.text
    assert "BEST TIME" in rig.keys("X").change("No-guess").keys("N SPACE WAIT:50").win().text
    assert "5.00" not in rig.keys("S").text
    assert {field: row.best_seconds for field, row in rows(rig).items()} == {
        "advanced": 50,
        "advanced, no-guess": 5,
    }


def test_a_no_guess_request_that_fails_says_so_and_the_next_field_ranks_as_an_ordinary_one(file):
    islets = file("#.#.#.#.#.#.#.#.#.#\n.\n#.#.#.#.#.#.#.#.#.#", "islets.txt")
    rig = Rig("shapes --no-guess --shape", islets).keys(f"{START} SPACE")
    assert "no-guess field could not be made" in rig.words
    assert not rig.game.started
    assert list(rows(rig.keys("SPACE RESET"))) == ["islets with 10"]


def test_a_win_by_the_first_move_sets_no_best_time():
    rig = Rig("--width 5 --height 5 --level 1").keys(f"{START} SPACE")
    while not rig.game.outcome:
        rig.keys(f"RESET {START} SPACE")
    assert "YOU WIN" in rig.text
    assert "BEST TIME" not in rig.text
    assert rows(rig)["5x5 level 1"].best_seconds is None


@pytest.mark.parametrize(("first", "second"), [("mines", "lessons"), ("lessons", "mines")])
def test_games_that_share_a_table_share_their_best_times(first, second, file, tmp_path):
    commands = {"mines": ["mines"], "lessons": ["lessons", file("@board advanced")]}
    keys = {"mines": "SPACE 2", "lessons": "SPACE RETURN"}
    for program, seconds, is_best in ((first, 5, True), (second, 9, False), (second, 4, True)):
        rig = Rig(*commands[program], folder=tmp_path)
        rig.keys(f"{keys[program]} SPACE WAIT:{seconds}").win()
        assert ("BEST TIME" in rig.text) == is_best
        rig.close()


def test_a_helped_win_adds_nothing_to_a_streak_but_a_helped_loss_ends_it():
    rig = Rig("--coach --no-guess --width 6 --height 6")
    streaks = []
    for keys, ending in (("", Rig.win), ("H", Rig.win), ("", Rig.win), ("H", Rig.lose)):
        ending(rig.keys(f"RESET {START} SPACE {keys}"))
        (row,) = rows(rig).values()
        streaks.append((row.streak, row.best_streak))
    assert streaks == [(1, 1), (1, 1), (2, 2), (0, 2)]


def test_a_win_by_marks_is_credited_only_with_the_squares_opened(file):
    rig = Rig("shapes --coach --no-guess").keys(f"{START} SPACE WAIT:10")
    for mine in rig.squares(rig.game.layout.mines):
        rig.at(*mine, "RETURN")
    assert "needed 1 click (3BV)" in rig.words
    assert [row.best_bbbv_per_second for row in rows(rig).values()] == [0.1]


def test_a_board_that_starts_partly_open_is_cleared_with_an_efficiency_of_100(file):
    rig = Rig("lessons --coach", file("@board .*.*./ooooo")).keys("SPACE RETURN").win()
    assert "needed 3 clicks (3BV) and took 3: efficiency 100%" in rig.words


def test_each_grade_has_its_own_best_times_and_implies_no_guess():
    rig = Rig("mines --grade easy").keys("SPACE SPACE WAIT:5").win()
    assert "BEST TIME" in rig.change("Grade").keys("N SPACE WAIT:9").win().text
    assert list(rows(rig)) == ["beginner, easy", "beginner, medium"]


def test_a_win_from_an_opening_start_ranks_apart():
    rig = Rig("mines --first-move open").keys("SPACE 2 SPACE WAIT:5").win()
    assert "ADVANCED, OPENING START" in rig.keys("S").text
    assert (
        "BEST TIME" in rig.keys("X").change("First move", "LEFT").keys("N SPACE WAIT:50").win().text
    )
    assert {field: row.best_seconds for field, row in rows(rig).items()} == {
        "advanced": 50,
        "advanced, opening start": 5,
    }


def test_best_times_go_by_what_a_field_is_and_not_by_its_name(tmp_path):
    Rig("mines", folder=tmp_path).keys("SPACE 2 SPACE WAIT:5").win().close()
    rig = Rig("mines --width 16 --height 16", folder=tmp_path).keys("SPACE 4 Z*2 RIGHT*10 Z RETURN")
    assert "BEST TIME" not in rig.keys("SPACE WAIT:9").win().text
    assert [(row.field, row.played) for row in rows(rig).values()] == [("advanced", 2)]


@pytest.mark.parametrize("known", ["seeded", "given", "again", "lesson"])
def test_a_field_that_could_be_known_is_counted_apart(known, board, file, tmp_path):
    Rig("mines", folder=tmp_path).keys("SPACE 2 SPACE WAIT:5").win().close()
    arguments, keys = {
        "seeded": (["mines --seed 0"], "SPACE 2 SPACE"),
        "given": (["mines --board", board("S*./...")], "SPACE"),
        "again": (["mines"], "F4 P SPACE"),
        "lesson": (["lessons", file("@board S*./...", "text")], "SPACE RETURN SPACE"),
    }[known]
    for ending in (Rig.win, Rig.lose):
        rig = ending(Rig(*arguments, folder=tmp_path).keys(f"{keys} WAIT:1"))
        assert "BEST TIME" not in rig.text
        rig.close()
    rig = Rig("records", folder=tmp_path).keys("RETURN")
    assert rows(rig)["advanced"][3:9] == (1, 1, 1, 1, 1, 5)
    assert rig.lines[2].split() == ["1", "100%", "1"]
    assert "Practice: 2" in rig.text


def test_a_seeded_crossing_earns_no_points():
    rig = Rig("crossing --seed 1").keys("SPACE")
    cross(rig)
    assert "PRACTICE" in rig.text
    assert "YOUR SCORE: 0" in rig.keys("X").text
