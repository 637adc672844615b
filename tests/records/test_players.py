"""Taking a name, renaming a player and joining two."""

import json
import shutil

import pytest

from apple2ui.engine.judge import Worth
from apple2ui.records import days, learning, scores
from apple2ui.records.file.database import FILE_NAME
from apple2ui.records.roll import roll
from tests.rig import CHRISTMAS, NEW_PLAYER, START, Rig, safe_path


@pytest.fixture
def nameless(tmp_path, monkeypatch):
    """Has won the day, read a page, and has a game of Expert in hand."""
    monkeypatch.setattr("getpass.getuser", lambda: "login")
    rig = Rig("sequel --daily", folder=tmp_path, player=None).keys("SPACE WAIT:9").win()
    learning.count_page(rig.context.database, rig.context.player, "flags", 2)
    yield rig.keys("X 3 SPACE WAIT:4")
    rig.close()


def has_it_all(rig):
    database, player = rig.context.database, rig.context.player
    streak = days.streaks(days.first_tries(database, player), CHRISTMAS.date()).present
    return (streak, learning.pages_done(database, player)) == (1, {"flags": 2})


def players(rig):
    return [(player.name, player.games) for player in roll(rig.context.database)]


def test_whoever_takes_a_name_is_asked_and_their_streak_course_and_game_follow(nameless, tmp_path):
    assert "played 1 game here with no name" in nameless.keys(f"{NEW_PLAYER} TYPE:Zoe RETURN").words
    nameless.keys("RETURN ESC").close()
    rig = Rig("sequel", folder=tmp_path, player=None).keys("SPACE")
    assert (rig.context.player, has_it_all(rig), rig.session.clock.seconds) == ("Zoe", True, 4)
    assert players(rig) == [("Zoe", 1)]
    rig.close()


def test_a_game_that_ends_after_the_name_is_taken_carries_it(nameless):
    nameless.keys(f"{NEW_PLAYER} TYPE:Zoe RETURN RETURN ESC").win()
    assert (nameless.session.saved.public_name, players(nameless)) == ("Zoe", [("Zoe", 2)])


def test_if_they_are_somebody_elses_they_stay(nameless):
    nameless.keys(f"{NEW_PLAYER} TYPE:Zoe RETURN RIGHT RETURN ESC")
    assert (nameless.context.player, has_it_all(nameless)) == ("Zoe", False)
    assert players(nameless) == [("login", 1)]


def test_nobody_is_asked_who_has_not_played():
    rig = Rig(player=None).keys(f"{NEW_PLAYER} TYPE:Zoe RETURN")
    assert (rig.context.player, "HELP" in rig.text) == ("Zoe", True)


def test_on_screen_a_player_is_renamed_at_once_and_joined_after_one_question(nameless):
    nameless.keys("HELP:Game PICK:Player RETURN R TYPE:Zoe RETURN")
    assert (players(nameless), has_it_all(nameless)) == ([("Zoe", 1)], True)
    nameless.keys("PICK:New RETURN TYPE:Bob RETURN ESC N SPACE WAIT:1").lose()
    assert "the same person?" in nameless.keys("HELP:Game PICK:Player RETURN J RETURN").words
    nameless.keys("RETURN")
    assert (players(nameless), has_it_all(nameless)) == ([("Bob", 3)], True)


def test_the_command_lists_renames_and_joins_and_an_older_copy_does_not_undo_it(
    nameless, cli, tmp_path
):
    def run(*arguments):
        return cli(*arguments, "--data-dir", tmp_path)

    nameless.close()
    Rig(folder=tmp_path, player="Bob").keys(f"{START} SPACE").lose().close()
    older = shutil.copy(tmp_path / FILE_NAME, tmp_path / "older.db")
    assert run("players", "--rename", "LOGIN", "Zoe").out == "Renamed login to Zoe, with 1 game.\n"
    assert run("players", "--rename", "Zoe", "bob").out == "Joined Zoe to Bob, who gets 1 game.\n"
    run("import", older)
    listed = json.loads(run("players", "--json").out)
    assert listed == [{"name": "Bob", "games": 2, "replays": 0, "waiting": 1}]
    assert run("players").out.split()[-4:] == ["Bob", "2", "0", "1"]
    rig = Rig(folder=tmp_path, player=None)
    assert has_it_all(rig)
    rig.close()


def test_a_player_who_is_not_there_is_refused_and_no_file_is_made(cli, tmp_path):
    result = cli("players", "--rename", "Zed", "Zoe", "--data-dir", tmp_path / "none")
    assert (result.status, "no player called 'Zed'" in result.err) == (2, True)
    assert not (tmp_path / "none").exists()


def test_a_new_spelling_is_kept(cli, tmp_path):
    Rig(folder=tmp_path, player="bob").keys(f"{START} SPACE").lose().close()
    listed = cli("players", "--rename", "bob", "Bob", "--json", "--data-dir", tmp_path).out
    assert [player["name"] for player in json.loads(listed)] == ["Bob"]


def test_two_players_points_add_up_once_and_only_their_first_try_counts(cli, tmp_path):
    for name in ("Ann", "Bob"):
        rig = Rig("crossing", folder=tmp_path, player=name).keys("SPACE 3")
        rig.keys(f"TYPE:{safe_path(rig.game.layout)}").open("today").keys(
            "SPACE WAIT:5"
        ).win().close()
    rig = Rig(folder=tmp_path)
    before = sum(score.points for score in scores.table(rig.context.database, CHRISTMAS, 9))
    older = shutil.copy(tmp_path / FILE_NAME, tmp_path / "older.db")
    cli("players", "--rename", "Bob", "Ann", "--data-dir", tmp_path)
    cli("import", older, "--data-dir", tmp_path)
    assert scores.table(rig.context.database, CHRISTMAS, 9) == [("Ann", before, True)]
    assert [rig.context.games.load(game).worth for game in (2, 4)] == [Worth.TRY, Worth.SEEN]
    rig.close()
