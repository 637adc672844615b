"""Records are a set of games: no copy, kill or import loses one or has it twice."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.race import Rival
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.generation import daily
from apple2ui.machine.switches import MONITOR
from apple2ui.play.export import WRITERS
from apple2ui.records import days, learning, results, scores, sights
from apple2ui.records.file.database import FILE_NAME
from tests.engine.formats import strangers
from tests.games.test_crossing import cross
from tests.records.computers import Computer, same
from tests.records.test_damage import PAGE, alter, posix_only, spoil
from tests.rig import CHRISTMAS, START


@pytest.fixture
def home(tmp_path):
    return Computer(tmp_path / "home", "ann")


@pytest.fixture
def away(tmp_path):
    return Computer(tmp_path / "away", "a.smith")


_WHICH = st.integers(0, 2)
_EVENTS = st.one_of(
    st.tuples(st.just("play"), _WHICH, st.sampled_from([None, "Bob"]), st.booleans()),
    st.tuples(st.sampled_from(["copy", "import"]), _WHICH, _WHICH),
    st.tuples(st.sampled_from(["upgrade", "delete"]), _WHICH),
)


@settings(max_examples=8)
@given(st.lists(_EVENTS, min_size=4, max_size=12), st.permutations(range(3)))
def test_every_game_that_ever_ended_is_there_once_with_its_player_and_moves(
    tmp_path_factory, history, order
):
    computers = [Computer(tmp_path_factory.mktemp("computer"), login) for login in "xyz"]
    old, ended = set(computers[1:]), []
    for event, which, *more in history:
        computer = computers[which]
        if event == "play":
            player, killed = more
            play = computer.play_as_version_3 if computer in old else computer.play
            ended += play(player=player, killed=killed)
            continue
        computer.games()  # a launch of this version, which makes the backup
        old.discard(computer)
        if event == "delete":
            computer.file.unlink(missing_ok=True)
        elif more and (other := computers[more[0]]) is not computer and other.file.exists():
            computer.take_file_of(other) if event == "copy" else computer.bring_in(other.file)
    computers = [computers[place] for place in order]
    for computer in (*computers, *computers):
        computer.bring_in(*(other.folder for other in computers))
    for computer in computers:
        assert same(computer.games(), ended)


def test_merging_in_either_order_gives_the_order_in_which_they_were_played(home, away):
    played = [*home.play(), *away.play(), *home.play(), *away.play()]
    assert home.bring_in(away.file).added == away.bring_in(home.file).added == 2
    assert home.games() == away.games() == played


@pytest.mark.parametrize("wrong_by", [30, -30])
def test_a_wrong_clock_misplaces_only_the_games_played_under_it(home, away, wrong_by):
    misplaced = home.play(day=CHRISTMAS + timedelta(wrong_by))
    played = [*home.play(2), *away.play(2), *home.play()]
    home.bring_in(away.file)
    assert home.games() == (played + misplaced if wrong_by > 0 else misplaced + played)
    with home.running() as rig:
        assert rig.context.last_game().layout.fingerprint == played[-1][1]


@pytest.mark.parametrize("order", [1, -1])
def test_a_game_that_has_ended_waits_no_longer_whichever_copy_comes_first(
    home, away, tmp_path, order
):
    with home.running("--width 8 --height 8 --level 9") as rig:
        rig.keys(f"{START} SPACE WAIT:5")
    waiting = shutil.copy(home.file, tmp_path / "waiting.sqlite3")
    with home.running() as rig:
        rig.keys("SPACE RETURN WAIT:60").win()
    away.bring_in(*[waiting, home.file][::order])
    with away.running() as rig:
        assert "RESUME" not in rig.keys("SPACE").text
    assert len(away.games()) == 1


def test_a_game_that_was_copied_while_it_waited_keeps_both_endings_and_ranks_only_the_first(
    home, away
):
    with home.running("--width 8 --height 8 --level 9") as rig:
        rig.keys(f"{START} SPACE WAIT:5")
    away.bring_in(home.file)
    for computer, seconds in ((home, 60), (away, 1)):
        with computer.running() as rig:
            rig.keys(f"SPACE RETURN WAIT:{seconds}").win()
    away.bring_in(home.file)
    home.bring_in(away.file)
    for computer in (home, away):
        with computer.running() as rig:
            assert [row.best_seconds for row in results.stats(rig.context.database)] == [65, None]


def test_of_two_rivals_on_the_same_mines_the_later_stays(home, away):
    layout = layout_from(["S.*", "...", "*.."])
    for computer, name in ((home, "Old"), (away, "New")):
        with computer.running() as rig:
            rig.context.invite(Rival(name, 9.0), layout)
    for computer, other in ((away, home), (home, away)):
        computer.bring_in(other.file)
        with computer.running() as rig:
            assert rig.context.rival_on(layout, "Ann").name == "New"


@posix_only
def test_a_file_that_is_moved_into_place_during_a_game_is_taken_up(home, away):
    played = [*away.play(), *home.play()]
    with home.running() as rig:
        rig.keys(f"{START} SPACE")
        away.file.replace(home.file)
        rig.keys("F1 RIGHT*2 Z*2 RIGHT ESC").lose()
    assert not any("not being saved" in notice for notice in home.notices)
    assert home.games()[:2] == played
    with home.running() as rig:
        assert (len(results.finished(rig.context.database)), rig.machine.monitor) == (3, "green")
        assert rig.machine.settings.is_chosen(MONITOR)


def test_a_waiting_game_goes_along_unless_it_has_been_finished_there(home, away):
    with home.running() as rig:
        rig.keys(f"{START} SPACE")
    for is_offered in (True, False):
        away.bring_in(home.file)
        with away.running() as rig:
            assert ("RESUME" in rig.keys("SPACE").text) is is_offered
            rig.keys("RESET")


def test_a_loss_that_was_taken_back_after_a_copy_is_still_one_game(home, away):
    with home.running("--coach") as rig:
        rig.keys(f"{START} SPACE").lose()
        away.bring_in(home.file)
        rig.keys("U").win()
    home.bring_in(away.file)
    away.bring_in(home.file)
    assert home.games() == away.games()
    with away.running() as rig:
        assert rig.context.last_game().outcome_in_words() == "lost, then won"


def test_an_old_file_that_is_copied_in_is_joined_with_a_word_on_what_came_back(home, away):
    played = home.play(2) + [away.play_as_version_3()[0] for _ in range(3)]
    home.take_file_of(away)
    assert same(home.games(), played)
    assert home.notices == ["2 games that the records file lacked came back from the backup"]


def test_two_copies_of_an_old_file_agree_on_its_games(home, away):
    for version in (1, 2, 3):
        for computer in (home, away):
            shutil.copy(Path(__file__).with_name(f"version-{version}.sqlite3"), computer.file)
        games = home.games()
        assert home.bring_in(away.file).added == 0
        assert home.games() == games


def test_the_file_alone_holds_a_finished_game_after_a_kill(home, away):
    played = home.play(killed=True)
    away.take_file_of(home)
    assert away.games() == played


@pytest.mark.parametrize("is_copy_old", [False, True])
@pytest.mark.parametrize("is_folder_old", [False, True])
def test_nothing_that_a_kill_leaves_spoils_a_file_that_is_copied_in(
    home, away, is_folder_old, is_copy_old
):
    played = (home.play_as_version_3 if is_folder_old else home.play)(player="Cy", killed=True)
    for _ in range(5):
        played += (away.play_as_version_3 if is_copy_old else away.play)(player="Bob")
    home.take_file_of(away)
    assert same(home.games(), played)


def cut_off_in_a_write(computer):
    """Leave the file half written, with the journal that undoes that."""
    journal = Path(f"{computer.file}-journal")
    with closing(sqlite3.connect(computer.file)) as sql:
        sql.execute("PRAGMA cache_size = 1")
        sql.execute("UPDATE last_write SET stamp = 'new', previous = stamp")
        sql.execute("DELETE FROM moves")
        sql.executemany("INSERT INTO settings VALUES (?, ?)", [(n, "x" * PAGE) for n in range(99)])
        remains = {path: path.read_bytes() for path in (computer.file, journal)}
    for path, data in remains.items():
        path.write_bytes(data)


def test_a_journal_undoes_its_own_files_write_and_leaves_another_file_alone(home, away):
    own, foreign = home.play(2), away.play(5)
    cut_off_in_a_write(home)
    assert (home.games(), home.notices) == (own, [])
    cut_off_in_a_write(home)
    home.take_file_of(away)
    assert home.games() == own + foreign
    assert not list(home.folder.glob("*damaged*"))


@pytest.mark.parametrize("part", ["plays", "players", "by_date"])
def test_another_computers_damaged_file_keeps_each_game_with_its_player(home, away, part):
    played = home.play(player="Cy") + away.play(player="bob") + away.play(player="di")
    home.take_file_of(away)
    spoil(home.file, part)
    assert home.games() == played
    assert "2 games could be read; 1 game came back from the backup" in home.notices[0]


def test_a_game_that_lost_its_moves_gets_them_back_from_a_sound_copy(home, away):
    played = away.play()
    home.take_file_of(away)
    spoil(home.file, "moves")
    home.bring_in(away.file)
    assert home.games() == played


@pytest.mark.parametrize("edit", ["name = 'Robert'", "name = 'Robert', key = 'robert'"])
def test_a_player_who_is_renamed_in_the_file_stays_so(home, edit):
    home.play(player="Bob")
    alter(home.file, f"UPDATE players SET {edit}")
    home.play(player="robert")
    assert ([player for player, *_ in home.games()], home.notices) == (["Robert"] * 2, [])


def test_a_file_that_is_replaced_under_a_running_game_loses_nothing(home, away):
    foreign, own = away.play(3), home.play()
    with home.running() as rig:
        home.take_file_of(away)
        rig.keys(f"{START} SPACE RESET")
    assert home.games()[:4] == foreign + own


def win_day(computer, day, seconds=9):
    with computer.running("sequel", day=datetime(2026, 12, day, 9)) as rig:
        rig.keys(f"X D SPACE WAIT:{seconds}").win()


def standing(computer):
    with computer.running() as rig:
        database, player = rig.context.database, rig.context.player
        tries = days.first_tries(database, player)
        bests = [row.best_seconds for row in results.stats(database, player)]
        return days.streaks(tries, date(2026, 12, 24)).present, bests


def test_days_won_on_two_computers_make_one_streak(home, away):
    for computer, day in ((home, 21), (home, 22), (away, 23), (home, 24)):
        win_day(computer, day)
    assert standing(home)[0] == 1
    home.bring_in(away.folder)
    assert standing(home)[0] == 4


def test_of_two_tries_at_one_day_on_two_computers_only_the_earlier_counts(home, away):
    win_day(away, 24, seconds=50)
    win_day(home, 24, seconds=9)
    home.bring_in(away.file)
    away.bring_in(home.file)
    assert standing(home) == standing(away) == (1, [None, 50])


@pytest.mark.parametrize("is_old", [False, True])
def test_a_folder_keeps_its_nameless_player_under_another_login(home, is_old):
    played = home.play_as_version_3() if is_old else home.play()
    moved = Computer(home.folder, "a.smith")
    assert moved.play() + played == moved.games()[::-1]


def test_a_name_of_version_2_that_may_have_been_chosen_keeps_its_games(away):
    away.bring_in(Path(__file__).with_name("version-2.sqlite3"))
    assert {player for player, *_ in away.games()} == {"Ann"}


def test_the_course_and_the_drills_come_along_and_are_not_counted_twice(home, away):
    for computer, pages in ((home, {"flags": 1, "chords": 4}), (away, {"flags": 3, "1-1": 1})):
        with computer.running() as rig:
            for chapter, page in pages.items():
                learning.count_page(rig.context.database, computer.login, chapter, page)
                learning.count_answer(rig.context.database, computer.login, chapter, solved=True)
    home.bring_in(away.file, away.file)
    with home.running() as rig:
        database = rig.context.database
        assert learning.pages_done(database, "ann") == {"flags": 3, "chords": 4, "1-1": 1}
        assert learning.progress(database, "ann")["1-1"] == (1, 0, 1)


def test_a_doors_points_from_two_computers_add_up_once(home, away):
    points = 0
    for computer in (home, away):
        with computer.running("crossing", player="Bob") as rig:
            points += cross(rig.keys("SPACE"))
    for computer, other in ((home, away), (away, home), (home, away)):
        computer.bring_in(other.file)
        with computer.running() as rig:
            assert scores.points_of(rig.context.database, "Bob", CHRISTMAS) == points


def test_an_import_leaves_this_computers_settings_alone(home, away):
    with away.running() as rig:
        rig.change("Coach")
    home.bring_in(away.folder / FILE_NAME)
    with home.running() as rig:
        assert not rig.context.coach


def test_an_ending_is_kept_even_if_a_longer_copy_of_the_waiting_game_has_come_in(home, away):
    with home.running() as rig:
        rig.keys(f"{START} SPACE")
    away.take_file_of(home)
    with away.running() as rig:
        rig.keys("SPACE RETURN").at(19, 14, "RETURN*6")
    with home.running() as rig:
        rig.keys("SPACE RETURN").machine.bring(away.file)
        rig.keys("RETURN").lose()
    assert len(home.games()) == 1


def test_a_loss_that_went_on_in_two_ways_is_not_overwritten(home, away):
    with home.running("--coach") as rig:
        rig.keys(f"{START} SPACE").lose().keys("U")
    away.take_file_of(home)
    for computer, keys in ((home, ""), (away, "RETURN*998")):
        with computer.running() as rig:
            rig.keys(f"SPACE RETURN {keys}").win()
    before = home.games()
    home.bring_in(away.file)
    assert home.games() == before


def test_a_game_and_its_export_are_one_game_whichever_comes_first(home, away, tmp_path):
    played = home.play(player="Cy")
    with home.running(player="Cy") as rig:
        (tmp_path / "x.evf").write_bytes(WRITERS[".evf"](rig.context.last_game()))
    away.bring_in(tmp_path / "x.evf")
    home.bring_in(away.file)
    away.bring_in(home.file)
    assert home.games() == away.games() == played


def test_a_name_that_version_3_took_over_unchosen_keeps_its_games(home, away):
    played = away.play_as_version_3("Kid") + away.play_as_version_3("Cy")
    alter(away.file, "UPDATE players SET chosen = 0 WHERE name = 'Kid'")
    home.bring_in(away.file)
    assert home.games() == played


def test_a_replay_under_the_login_name_does_not_make_that_a_chosen_name(home, away, file):
    home.play()
    home.bring_in(file(strangers.avf(name=b"Ann")))
    away.bring_in(home.file)
    assert [player for player, *_ in away.games()] == [None, None]


def test_mines_that_were_watched_first_on_another_computer_give_no_try(home, away):
    with away.running("sequel", day=datetime(2026, 12, 24, 8)) as rig:
        day = rig.context.today
        layout = finish(daily.lay(day)).layout
        sights.note_sight(rig.context.database, away.login, layout, day, rig.today)
    win_day(home, 24)
    home.bring_in(away.file)
    assert standing(home) == (0, [None])
