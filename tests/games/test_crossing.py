"""Parlin's manual, at home and as a door."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine import crossing
from apple2ui.engine.dice import Dice
from apple2ui.games.crossing import GAME
from apple2ui.games.crossing.door import Door
from apple2ui.play.catalog import CallLimits
from apple2ui.records import results
from tests.engine import naive
from tests.rig import CHRISTMAS, NEW_PLAYER, Rig, safe_path


def door(folder=None, seconds=3600, plays=5, status_bar=True, caller="Ann"):
    def make(_, context):
        return Door(context, GAME, CallLimits(seconds, plays, status_bar))

    return Rig("crossing --seed 1 --player", caller, folder=folder, make=make)


def cross(rig, mines=3):
    path = safe_path(rig.keys(str(mines)).game.layout)
    rig.keys(f"TYPE:{path}")
    return 500 + len(path) * crossing.MOVE_VALUES[mines]


def cross_as(folder, name, times, day=CHRISTMAS):
    rig = Rig("crossing --player", name, folder=folder)
    rig.today, rig.context._fresh_seed = day, lambda: 1
    points = sum(cross(rig.keys("SPACE")) for _ in range(times))
    rig.close()
    return str(points)


@pytest.fixture
def december(tmp_path):
    """Each player's points. The winner is neither the first nor the last to play."""
    crossings = {"BOB": 2, "CY": 3, "DI": 1}
    return {name: cross_as(tmp_path, name, times) for name, times in crossings.items()}


@given(st.integers(3, 8), st.integers(0, 2**32))
def test_a_safe_path_always_exists(mines, seed):
    layout = crossing.plant(mines, Dice(seed))
    assert layout.mines.bit_count() == mines
    assert safe_path(layout)


@given(st.integers(3, 8), st.integers(0, 2**32))
def test_no_mine_touches_start(mines, seed):
    layout = crossing.plant(mines, Dice(seed))
    assert not naive.neighbours(crossing.START, naive.members(layout.grid, layout.mines))


@pytest.mark.parametrize(
    ("key", "square"),
    [
        ("7", (0, 1)),
        ("8", (1, 1)),
        ("9", (2, 1)),
        ("4", (0, 2)),
        ("5", (1, 2)),
        ("6", (2, 2)),
        ("1", (0, 3)),
        ("2", (1, 3)),
        ("3", (2, 3)),
        ("UP", (1, 1)),
        ("LEFT", (0, 2)),
    ],
)
def test_the_keypad_moves_in_eight_directions(key, square):
    assert Rig("crossing --seed 1").keys(f"SPACE 3 9 {key}").game.walker == square


@pytest.mark.parametrize(
    ("mines", "value"), [(3, 25), (4, 50), (5, 75), (6, 100), (7, 125), (8, 150)]
)
def test_a_game_is_worth_500_plus_the_move_value_for_each_move(mines, value):
    rig = Rig("crossing").keys(f"SPACE {mines}")
    assert "WORTH 500" in rig.keys("4 2").text
    assert f"WORTH {500 + 2 * value}" in rig.keys("8 6").text


@pytest.mark.parametrize(("flag", "worth"), [("", 525), ("--score-retraced", 600)])
def test_a_retraced_step_earns_nothing_unless_asked(flag, worth):
    assert f"WORTH {worth}" in Rig(f"crossing {flag}").keys("SPACE 3 8 2 8 2").text


def test_the_detector_counts_the_mines_that_touch():
    rig = Rig("crossing --seed 2").keys("SPACE 8 9")
    touching = naive.neighbours((1, 2), naive.members(rig.game.grid, rig.game.layout.mines))
    assert touching
    assert f"DETECTOR: {len(touching)}" in rig.text


def test_a_step_uncovers_only_its_own_square():
    rig = Rig("crossing --seed 1").keys("SPACE 3 8")
    assert "DETECTOR: 0" in rig.text
    assert rig.game.squares_left == 22


def test_reaching_finish_adds_the_worth_to_the_score():
    rig = Rig("crossing").keys("SPACE")
    total = cross(rig) + cross(rig.keys("SPACE"), 8)
    assert f"YOUR SCORE: {total}" in rig.keys("SPACE").text
    assert rig.lines[2].split() == ["1.", "ANN", str(total)]


def test_the_points_go_to_the_player_who_took_the_first_step():
    rig = Rig("crossing").keys("SPACE 3")
    path = safe_path(rig.game.layout)
    rig.keys(f"{path[0]} {NEW_PLAYER} TYPE:Bob RETURN ESC TYPE:{path[1:]} SPACE")
    assert rig.lines[2].split()[:2] == ["1.", "ANN"]


@pytest.mark.parametrize(("keys", "ending"), [("9 6 6", "BOOM"), ("9 Q", "GAME ENDED")])
def test_a_mine_or_q_ends_the_game_for_nothing(keys, ending):
    rig = Rig("crossing --seed 1").keys(f"SPACE 5 {keys}")
    assert ending in rig.text
    assert "YOUR SCORE: 0" in rig.keys("SPACE").text


def test_r_redraws():
    assert Rig("crossing").keys("SPACE 3 R").machine.wants_redraw


def test_scores_start_again_each_month_and_the_history_is_kept():
    rig = Rig("crossing").keys("SPACE")
    points = cross(rig)
    rig.today += timedelta(days=7)
    assert "JANUARY 2027" in rig.keys("SPACE").text
    assert "YOUR SCORE: 0" in rig.text
    assert f"LAST MONTH: ANN {points}" in rig.text
    rig.today += timedelta(days=31)
    assert rig.keys("H").lines[3].split() == ["2026-12", "ANN", str(points)]


def test_the_table_has_the_highest_score_first(december, tmp_path):
    lines = Rig("crossing", folder=tmp_path).keys("SPACE").lines
    assert [line.split()[1:] for line in lines[2:5]] == [
        [name, december[name]] for name in ("CY", "BOB", "DI")
    ]


def test_your_score_is_yours_alone(december, tmp_path):
    rig = Rig("crossing --player Bob", folder=tmp_path).keys("SPACE")
    assert f"YOUR SCORE: {december['BOB']} " in rig.text


def test_a_months_winner_is_its_highest_scorer(december, tmp_path):
    rig = Rig("crossing", folder=tmp_path)
    rig.today += timedelta(days=7)
    assert f"LAST MONTH: CY {december['CY']}" in rig.keys("SPACE").text
    assert rig.keys("H").lines[3].split() == ["2026-12", "CY", december["CY"]]


def test_the_history_has_only_earlier_months_with_the_latest_first(tmp_path):
    for month in (10, 11, 12):
        cross_as(tmp_path, "Bob", 1, CHRISTMAS.replace(month=month))
    lines = Rig("crossing", folder=tmp_path).keys("SPACE H").lines
    assert [line.split()[0] for line in lines if "BOB" in line] == ["2026-11", "2026-10"]


def test_plays_are_counted_when_a_game_starts_so_hanging_up_gains_nothing(tmp_path):
    door(tmp_path, plays=1).keys("SPACE 3 9").close()
    rig = door(tmp_path, plays=1).keys("SPACE 3")
    assert "NO PLAYS LEFT" in rig.text
    rig.today += timedelta(days=1)
    assert "DETECTOR" in rig.keys("3").text


def test_each_caller_has_their_own_plays(tmp_path):
    door(tmp_path, plays=1, caller="Bob").keys("SPACE 3").close()
    rig = door(tmp_path, plays=1)
    assert "PLAYS 1" in rig.lines[23]
    assert "DETECTOR" in rig.keys("SPACE 3").text


def test_plays_are_not_limited_when_the_records_cannot_be_written(tmp_path):
    cross_as(tmp_path, "Bob", 1)
    rig = door(tmp_path, plays=1)
    rig.context.database.read("PRAGMA query_only = ON")
    assert "DETECTOR" in rig.keys("SPACE 3 Q SPACE 3").text


def test_the_door_resumes_no_game(tmp_path):
    Rig("crossing", folder=tmp_path).keys("SPACE 3 9").close()
    assert "HOW MANY MINES" in door(tmp_path).keys("SPACE").text


def test_the_status_bar_has_the_caller_minutes_and_plays_unless_suppressed():
    assert door().keys("SPACE 3 WAIT:61").lines[23].split() == [
        "ANN",
        "MINUTES",
        "59",
        "PLAYS",
        "4",
    ]
    assert not door(status_bar=False).lines[23].strip()


def test_time_left_is_enforced():
    rig = door(seconds=120).keys("WAIT:119 SPACE")
    assert rig.machine.running
    assert not rig.keys("WAIT:1").machine.running
    assert "time is up" in rig.machine.farewell


def test_an_idle_caller_is_warned_at_four_minutes_and_left_at_five():
    rig = door(status_bar=False)
    assert "STILL THERE" not in rig.keys("WAIT:239").text
    assert "STILL THERE" in rig.keys("WAIT:1").text
    assert "STILL THERE" not in rig.keys("SPACE").text
    assert rig.keys("WAIT:299").machine.running
    assert not rig.keys("WAIT:1").machine.running


def test_a_win_and_its_points_are_saved_together_or_not_at_all():
    rig = Rig("crossing").keys("SPACE")
    database = rig.context.database
    refusal = "CREATE TRIGGER no BEFORE INSERT ON scores BEGIN SELECT raise(ABORT, 'full'); END"
    database.read(refusal)
    points = cross(rig)
    assert not results.finished(database, 9)
    database.read("DROP TRIGGER no")
    assert f"YOUR SCORE: {points}" in rig.keys("F1 F1 F1 F1 SPACE").text
    assert [game.outcome for game in results.finished(database, 9)] == ["won"]


def test_the_pause_speaks_of_no_clock():
    assert "CLOCK" not in Rig("crossing").keys("SPACE 3 9 ESC").text
