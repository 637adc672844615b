import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from apple2ui.machine.switches import MONITOR
from apple2ui.records import days, learning, results, scores
from apple2ui.records.file import schema
from apple2ui.records.file.database import FILE_NAME, Database
from apple2ui.records.roll import roll
from tests.release.stored import stored_games
from tests.rig import CHRISTMAS, START, Rig

FIXTURE = Path(__file__).parent / "version-1.sqlite3"


@pytest.fixture
def stored(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / FILE_NAME))


def add_step(monkeypatch, *statements):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, statements])
    monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)


def play_two(folder):
    rig = Rig("--no-guess", folder=folder).keys(f"{START} SPACE").win()
    assert "BOOM" in rig.keys("X Z*3 RETURN SPACE").lose().text
    rig.close()
    return list(rig.machine.notices)


def assert_version_1_is_whole(folder):
    rig = Rig(folder=folder).keys("SPACE RETURN")
    database = rig.context.database
    assert (rig.machine.settings[MONITOR], rig.game.mines_left, rig.session.clock.seconds) == (
        "amber",
        36,
        7,
    )
    assert [
        (row.player, row.game, row.played, row.won, row.best_seconds)
        for row in results.stats(database)
    ] == [
        ("Ann", "classic", 2, 1, 30),
        ("Zoë", "crossing", 1, 1, None),
        ("Zoë", "shapes", 1, 0, None),
    ]
    assert scores.table(database, CHRISTMAS, 9) == [("Zoë", 625, True)]
    assert scores.plays_made(database, "zoë", CHRISTMAS) == 1
    assert all(rig.context.games.load(game.id).moves for game in results.finished(database, 9))
    rig.close()


def test_a_version_1_file_opens_whole(stored):
    assert_version_1_is_whole(stored.parent)


def test_a_version_2_file_opens_whole(tmp_path):
    shutil.copy(FIXTURE.with_name("version-2.sqlite3"), tmp_path / FILE_NAME)
    rig = Rig("sequel --player Zoë", folder=tmp_path).keys("SPACE")
    database = rig.context.database
    assert (rig.session.clock.seconds, list(rig.machine.notices)) == (5, [])
    assert [(row.field, row.won, row.best_seconds) for row in results.stats(database)] == [
        ("9x9 level 3, medium", 1, 12),
        ("9x9 level 3, seeded", 0, None),
    ]
    assert rig.context.games.load(2).outcome_in_words() == "lost, then won"
    assert learning.progress(database, "Ann") == {"one number": (2, 0, 2)}
    assert next(learning.mistakes_to_put_right(database, "Ann")).square == (5, 0)


def test_a_version_3_file_opens_whole(tmp_path):
    shutil.copy(FIXTURE.with_name("version-3.sqlite3"), tmp_path / FILE_NAME)
    rig = Rig("sequel --player Zoë", folder=tmp_path).keys("SPACE")
    database = rig.context.database
    assert (rig.session.clock.seconds, list(rig.machine.notices)) == (7, [])
    assert days.first_tries(database, "Ann") == {date(2026, 12, 21): (days.Fate.WON, 5)}
    assert learning.pages_done(database, "Ann") == {"numbers": 1}


def test_a_version_4_file_opens_whole(tmp_path):
    shutil.copy(FIXTURE.with_name("version-4.sqlite3"), tmp_path / FILE_NAME)
    rig = Rig("sequel --player Bob", folder=tmp_path).keys("SPACE")
    assert (rig.session.clock.seconds, rig.session.rival.name) == (4, "Cy")
    assert days.first_tries(rig.context.database, "Bob") == {CHRISTMAS.date(): (days.Fate.WON, 9)}


def test_a_version_4_file_that_a_join_and_a_wrong_clock_spoilt_comes_out_right(tmp_path):
    """Ann won one game a month ahead, lost three, and joined three later wins from elsewhere.

    There she had also won the day, which she had begun and left here. Bob has a game in a log.
    """
    shutil.copy(FIXTURE.with_name("version-4-spoilt.sqlite3"), tmp_path / FILE_NAME)
    shutil.copy(FIXTURE.with_name("version-4-in-hand.log"), tmp_path / "in-hand-0123.log")
    rig = Rig("sequel --player Bob", folder=tmp_path).keys("SPACE")
    database = rig.context.database
    assert (rig.session.clock.seconds, rig.game.state.marked.bit_count()) == (6, 1)
    assert days.first_tries(database, "Ann") == {CHRISTMAS.date(): (days.Fate.WON, 9)}
    assert [row.streak for row in results.stats(database, "Ann") if row.field == "beginner"] == [4]
    assert sorted(game.id for game in results.finished(database)) == [1, 2, 3, 4, 6, 7, 8, 9]
    rig.close()


def test_a_version_5_file_opens_whole(tmp_path):
    shutil.copy(FIXTURE.with_name("version-5.sqlite3"), tmp_path / FILE_NAME)
    rig = Rig("sequel --player Bob", folder=tmp_path).keys("SPACE")
    assert rig.session.clock.seconds == 6
    assert roll(rig.context.database) == [("Anne", 8, 0, 1), ("Bob", 0, 0, 1)]
    rig.close()


def test_an_old_game_keeps_the_identity_that_version_4_first_gave_it(cli, tmp_path):
    """The version 4 file was made from the version 3 one."""
    files = [FIXTURE.with_name(f"version-{version}.sqlite3") for version in (4, 3)]
    assert cli("import", files[0], "--data-dir", tmp_path).status == 0
    assert "Added 0 games" in cli("import", files[1], "--data-dir", tmp_path).out


def test_a_later_version_migrates_it(stored, monkeypatch):
    add_step(monkeypatch, "ALTER TABLE games ADD note")
    assert_version_1_is_whole(stored.parent)
    assert Database(stored.parent, pytest.fail).read("SELECT count(note) FROM games") == [(0,)]


def test_a_migration_that_fails_changes_nothing(stored, monkeypatch):
    with monkeypatch.context() as later:
        add_step(later, "DELETE FROM moves", "CREATE UNIQUE INDEX too_strict ON games (player)")
        assert "not being saved" in Rig(folder=stored.parent).machine.notices[0]
    assert_version_1_is_whole(stored.parent)


def test_a_missing_folder_is_created_and_holds_the_file_and_its_backup(tmp_path):
    folder = tmp_path / "a" / ("b #%" if sys.platform == "win32" else "b? #%")
    assert play_two(folder) == []
    assert {path.name for path in folder.iterdir()} - {f"{FILE_NAME}.lock"} == {
        FILE_NAME,
        f"{FILE_NAME}.backup",
    }


def test_a_file_from_a_newer_version_is_left_untouched(stored):
    with closing(sqlite3.connect(stored)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = stored.read_bytes()
    (notice,) = play_two(stored.parent)
    assert "newer" in notice
    assert stored.read_bytes() == before


@pytest.mark.parametrize("tool", ["stats", "stats --json", "replay --list", "replay --keys X"])
def test_a_tool_never_reports_a_newer_file_as_empty(stored, cli, tool):
    with closing(sqlite3.connect(stored)) as connection:
        connection.execute("PRAGMA user_version = 999")
    result = cli(*tool.split(), "--data-dir", stored.parent)
    assert (result.status, result.out, "need a newer Minefield" in result.err) == (1, "", True)


@pytest.mark.parametrize("tool", ["stats", "review", "export"])
def test_a_tool_never_reports_a_file_that_it_cannot_open_as_empty(tmp_path, cli, tool):
    (tmp_path / FILE_NAME).mkdir()  # which not even root can open
    result = cli(tool, "--data-dir", tmp_path)
    assert (result.status, result.out) == (1, "")
    assert FILE_NAME in result.err.splitlines()[-1]


@pytest.mark.parametrize("intact_bytes", [0, 4096])
def test_a_corrupt_file_is_set_aside_and_never_overwritten(stored, intact_bytes):
    damaged = FIXTURE.read_bytes()[:intact_bytes].ljust(FIXTURE.stat().st_size, b"x")
    for number in (1, 2):
        stored.write_bytes(damaged)
        (notice,) = play_two(stored.parent)
        assert f"damaged-{number}" in notice
        assert Path(f"{stored}.damaged-{number}").read_bytes() == damaged
    assert len(results.finished(Database(stored.parent, pytest.fail), 9)) == 4


def test_a_folder_that_cannot_be_made_lets_play_go_on_with_one_notice(file):
    (notice,) = play_two(file("not a folder") / "records")
    assert "not being saved" in notice


@pytest.mark.parametrize(
    ("trouble", "cure"),
    [("query_only = ON", "query_only = OFF"), ("max_page_count = 1", "max_page_count = 9999")],
)
def test_a_read_only_or_full_disk_gives_one_notice_and_saving_catches_up_later(
    trouble, cure, tmp_path
):
    rig = Rig("--seed 1", folder=tmp_path).keys(f"{START} SPACE")
    rig.context.database.read(f"PRAGMA {trouble}")
    rig.keys(f"RETURN*1000 RESET {START} SPACE RESET")
    assert len(rig.machine.notices) == 1
    rig.context.database.read(f"PRAGMA {cure}")
    rig.close()
    assert [len(game["moves"].split()) for game in stored_games(tmp_path)] == [1001, 1]


def test_another_writer_does_not_stop_a_move_or_lose_it(tmp_path):
    rig = Rig("--seed 1", folder=tmp_path).keys(f"{START} SPACE")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        rig.keys("RETURN")
    rig.close()
    assert not rig.machine.notices
    assert len(Rig(folder=tmp_path).keys("SPACE").game.moves) == 2


@pytest.mark.parametrize("damage", ["moves SET action = 'zz'", "boards SET layout = '??'"])
def test_a_saved_game_that_makes_no_sense_is_skipped_with_a_notice(stored, damage):
    with closing(sqlite3.connect(stored)) as connection, connection:
        connection.execute(f"UPDATE {damage}")
    rig = Rig(folder=stored.parent).keys("SPACE")
    assert "DIFFICULTY" in rig.text
    assert "damaged" in rig.machine.notices[0]


def test_a_result_that_could_not_be_saved_is_saved_later(tmp_path):
    rig = Rig("--seed 1", folder=tmp_path).keys(f"{START} SPACE")
    rig.context.database.read("PRAGMA query_only = ON")
    rig.lose().context.database.read("PRAGMA query_only = OFF")
    assert results.finished(rig.keys("X").context.database, 9)[0].outcome == "lost"


@pytest.mark.parametrize(
    ("change", "label"),
    [
        ("games SET guarantee = '', first_move = 'open'", "9x9 level 3, opening start"),
        ("games SET guarantee = '', first_move = 'risky'", "9x9 level 3"),
        ("games SET first_move = 'open'", "9x9 level 3, medium"),
        ("games SET guarantee = 'again'", "9x9 level 3, again"),
    ],
)
def test_stored_games_are_ranked_by_their_own_terms(tmp_path, change, label):
    shutil.copy(FIXTURE.with_name("version-2.sqlite3"), tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute(f"UPDATE {change} WHERE outcome = 'won'")
    context = Rig(folder=tmp_path).context
    (won,) = (part for part in results.totals(context.database, "Ann") if part.won)
    assert won.label == label
    assert won.group.category == context.games.load(1).field.category


def test_an_ordinary_write_waits_for_another_writer_and_a_hurried_one_does_not(stored):
    database = Database(stored.parent, lambda _: None)
    with closing(sqlite3.connect(stored, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert database.write(lambda _: "done", hurried=True) is None
        commit = threading.Timer(0.2, other.commit)
        commit.start()
        assert database.write(lambda _: "done") == "done"
        commit.join()


@pytest.mark.parametrize("change", ["mines = 'x'", "scene = x'ff'"])
def test_a_board_with_a_value_of_the_wrong_type_is_never_loaded(change, board):
    rig = Rig("--board", board("*..")).keys("SPACE")
    assert rig.context.games.load(1)
    rig.context.database.write(lambda sql: sql.execute(f"UPDATE boards SET {change}"))
    assert rig.context.games.load(1) is None


def test_launching_and_quitting_read_no_table_of_games_from_end_to_end(tmp_path, monkeypatch):
    def steps_with(games):
        folder, steps, connect = tmp_path / str(games), [], sqlite3.connect
        Rig(folder=folder).keys(f"{START} SPACE RESET " * games).close()

        def counted(*arguments, **options):
            sql = connect(*arguments, **options)
            sql.set_progress_handler(lambda: steps.append(1), 1)
            return sql

        with monkeypatch.context() as patched:
            patched.setattr("apple2ui.records.file.database._LARGEST_CHECKED_AT_LAUNCH", 0)
            patched.setattr(sqlite3, "connect", counted)
            Rig("sequel --seed 1", folder=folder).keys("X 1 SPACE").close()
        return len(steps)

    assert steps_with(40) - steps_with(2) < 100
