import pytest

from apple2ui.records import results, scores
from tests.games.test_crossing import cross
from tests.rig import START, Rig, safe_path


def facts(rig):
    lines = rig.keys("F4").lines
    shown = [lines[2], *lines[7 : rig.find("Not ranked").row]]
    return [" ".join(line.split()) for line in shown if line.strip()]


def test_a_loss_shows_its_measures_and_the_estimated_time_without_the_coach(board):
    rig = Rig("--board", board(".*.*.*.")).keys("SPACE WAIT:4 RIGHT*2 SPACE WAIT:4 RIGHT SPACE")
    assert facts(rig) == [
        "LOST 8.00 S",
        "3BV 2 of 4",
        "3BV/s 0.25",
        "Clicks 3",
        "Efficiency 67%",
        "On pace for 16 s",
    ]


def test_a_win_has_no_estimate_and_f4_again_goes_back(board):
    rig = Rig("--board", board(".*.")).keys("SPACE WAIT:2 RIGHT RETURN RIGHT SPACE")
    assert facts(rig) == ["WON 2.00 S", "3BV 2 of 2", "3BV/s 1.00", "Clicks 3", "Efficiency 67%"]
    assert "YOU WIN" in rig.keys("F4").text


def test_a_field_played_again_is_unranked_and_counted_apart():
    rig = Rig("--level 6").keys(f"{START} SPACE WAIT:50").win()
    assert "BEST TIME" not in rig.keys("F4 P SPACE WAIT:5").win().text
    assert [(row.field, row.best_seconds) for row in results.stats(rig.context.database)] == [
        ("20x15 level 6", 50),
        ("20x15 level 6, again", None),
    ]
    assert rig.keys("F4 N").game.layout is None


def test_a_field_played_again_resumes_as_one(tmp_path):
    Rig("mines", folder=tmp_path).keys("SPACE 3 SPACE").lose().keys("F4 P SPACE").close()
    rig = Rig("mines", folder=tmp_path).keys("SPACE RETURN")
    assert rig.session.field.label == "expert, again"


def test_a_crossing_played_again_earns_nothing():
    rig = Rig("crossing").keys("SPACE")
    points = cross(rig)
    assert "PRACTICE" in rig.keys(f"F4 P TYPE:{safe_path(rig.game.layout)}").text
    assert scores.points_of(rig.context.database, "Ann", rig.today) == points


def test_a_new_game_like_a_no_guess_one_is_no_guess(tmp_path):
    Rig("--no-guess", folder=tmp_path).keys(f"{START} SPACE RESET").close()
    assert Rig(folder=tmp_path).keys("F4 N SPACE").session.field.guarantee == "no-guess"


def test_a_game_in_progress_waits_when_f4_starts_another():
    rig = Rig("--level 6").keys(f"{START} SPACE RESET {START} RIGHT SPACE")
    faces = rig.game.faces()
    assert rig.keys("F4 N").open("shapes").open("classic").keys("SPACE").game.faces() == faces


@pytest.mark.parametrize(
    ("game", "keys", "offered"),
    [
        ("classic", f"{START} SPACE", "REPLAY COPY SAVE"),
        ("shapes", f"{START} SPACE", "REPLAY"),
        ("crossing", "SPACE 3 9", "REPLAY"),
    ],
)
def test_it_offers_only_what_can_be_done_with_the_game(game, keys, offered):
    text = Rig(game).keys(f"{keys} RESET F4").text.upper()
    assert [word for word in ("REPLAY", "COPY", "SAVE") if word in text] == offered.split()


def test_a_new_game_like_one_with_an_opening_start_has_one_too(tmp_path):
    Rig("--first-move open", folder=tmp_path).keys(f"{START} SPACE RESET").close()
    assert Rig(folder=tmp_path).keys("F4 N SPACE").session.field.first_move == "open"
