"""Bad disks and bad files: play goes on, no figure is wrong, and all that can be read is kept."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from apple2ui.engine.slices import finish
from apple2ui.machine.switches import MONITOR
from apple2ui.records import days, learning, results, scores
from apple2ui.records.file import schema
from apple2ui.records.file.database import FILE_NAME, Database
from apple2ui.records.file.schema import MisshapenError, version_of
from apple2ui.records.importing import Importer
from tests.desktop import ROOT
from tests.engine.formats import strangers
from tests.games.test_crossing import cross, door
from tests.records.test_database import FIXTURE, assert_version_1_is_whole
from tests.release.stored import stored_games
from tests.rig import CHRISTMAS, START, Rig

GAMES = 60
BACKUP = f"{FILE_NAME}.backup"
PAGE = 4096
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses a limit or a fork")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a file with one game waiting, and the rest abandoned by two players."""
    folder = tmp_path_factory.mktemp("sound")
    for player in ("Ann", "Bob"):
        rig = Rig(f"--player {player} --seed 1", folder=folder)
        rig.keys(f"{START} SPACE RETURN*9 RESET " * (GAMES // 2)).close()
    Rig("--seed 1", folder=folder).keys(f"{START} SPACE").close()
    return (folder / FILE_NAME).read_bytes()


@pytest.fixture
def stored(sound, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(sound)
    return tmp_path / FILE_NAME


def folder_with(tmp_path, name, data):
    (folder := tmp_path / str(name)).mkdir()
    (folder / FILE_NAME).write_bytes(data)
    return folder


def played(cli, folder):
    result = cli("stats", "--json", "--data-dir", folder)
    rows = json.loads(result.out)
    assert all(row["player"] for row in rows)
    return sum(row["played"] for row in rows), result.err


def launch(folder):
    """Plays one game, and gives the notices."""
    rig = Rig(folder=folder).keys(f"RESET {START} SPACE RESET")
    rig.close()
    return " ".join(rig.machine.notices)


def backed_up(tmp_path, name, data, backup):
    folder = folder_with(tmp_path, name, data)
    if backup:
        (folder / BACKUP).write_bytes(backup)
    return folder


def flipped(data, place, bits=0xFF):
    return data[:place] + bytes([data[place] ^ bits]) + data[place + 1 :]


def spoil(path, table):
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        ((page,),) = connection.execute(query, (table,))
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"x" * PAGE)


def alter(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def reported(cli, folder):
    """What a report says of the damage, and the games that it finds; then play mends the file."""
    count, notice = played(cli, folder)
    Rig(folder=folder).close()
    assert played(cli, folder) == (count, "")
    return count, notice


@pytest.mark.parametrize("filling", [b"\0", b"\xa5"])
def test_whichever_page_is_damaged_no_game_is_lost_that_the_backup_has(
    sound, tmp_path, cli, filling
):
    for page in range(0, len(sound), 3 * PAGE):
        data = sound[:page] + filling * PAGE + sound[page + PAGE :]
        folder = backed_up(tmp_path, page, data, sound)
        count, notice = reported(cli, folder)
        assert (count, "is damaged" in notice) == (GAMES, True), page
        assert (folder / f"{FILE_NAME}.damaged-1").read_bytes() == data
        assert stored_games(folder) == stored_games(folder_with(tmp_path, f"whole{page}", sound))


def test_with_no_backup_every_game_that_sqlite_can_read_is_kept_and_the_rest_are_owned_up_to(
    sound, tmp_path
):
    kept = set()
    for page in range(PAGE, len(sound), PAGE):
        data = sound[:page] + bytes(PAGE) + sound[page + PAGE :]
        notices = []
        with closing(Database(folder_with(tmp_path, page, data), notices.append)) as database:
            games = results.finished(database)
            replayable = len(database.read("SELECT DISTINCT game FROM moves"))
        kept.add(len(games))
        assert {game.player for game in games} <= {"Ann", "Bob", "ann", "bob"}
        assert f"{len(games) or 'No'} game" in notices[0]
        assert replayable == GAMES + 1 or "could not" in notices[0] or not games, page
    assert GAMES in kept
    assert any(0 < count < GAMES for count in kept)


def test_a_file_that_is_cut_short_keeps_what_is_left_of_it(sound, tmp_path, cli):
    count, notice = reported(cli, folder_with(tmp_path, "cut", sound[: -2 * PAGE]))
    assert (count > GAMES / 2, f"{count} games could be read" in notice) == (True, True)


@pytest.mark.parametrize("damage", ["DROP TABLE plays", "ALTER TABLE skills RENAME TO knacks"])
def test_a_table_that_sqlite_cannot_find_is_made_again(stored, damage):
    launch(stored.parent)
    alter(stored, damage)
    rig = Rig("drills", folder=stored.parent).keys("RETURN")
    scores.plays_made(rig.context.database, "Ann", CHRISTMAS)
    assert f"{GAMES + 1} games could be read" in rig.machine.notices[0]


@pytest.mark.parametrize("remains", [b"", b"x" * 9999, None], ids=["empty", "garbage", "missing"])
def test_a_file_that_is_wholly_gone_comes_back_from_the_backup(sound, tmp_path, cli, remains):
    folder = backed_up(tmp_path, "records", remains or b"", sound)
    if remains is None:
        (folder / FILE_NAME).unlink()
    count, notice = played(cli, folder)
    assert (count, "came back from the backup" in notice) == (GAMES, True)
    assert f"{GAMES} games" in launch(folder)
    assert played(cli, folder) == (GAMES + 1, "")


@pytest.mark.parametrize("remains", [b"", b"x" * 9999], ids=["empty", "garbage"])
def test_a_repair_keeps_the_course_the_drills_the_settings_and_the_waiting_game(tmp_path, remains):
    rig = Rig(folder=tmp_path).keys(f"{START} SPACE")
    learning.count_page(rig.context.database, "Ann", "flags", 3)
    learning.count_answer(rig.context.database, "Ann", "1-2", solved=True)
    rig.machine.flip(MONITOR, MONITOR.read("amber"))
    rig.close()
    (tmp_path / FILE_NAME).write_bytes(remains)
    rig = Rig(folder=tmp_path).keys("SPACE")
    assert learning.pages_done(rig.context.database, "Ann") == {"flags": 3}
    assert learning.progress(rig.context.database, "Ann") == {"1-2": (1, 0, 1)}
    assert (rig.machine.settings[MONITOR], "RESUME" in rig.text) == ("amber", True)


def test_a_damaged_file_with_no_backup_keeps_the_course(stored):
    with closing(Database(stored.parent, pytest.fail)) as database:
        learning.count_page(database, "Ann", "flags", 3)
    stored.with_name(BACKUP).unlink()
    spoil(stored, "plays")
    assert learning.pages_done(Database(stored.parent, lambda _: None), "Ann") == {"flags": 3}


def test_with_nothing_readable_and_no_backup_stats_does_not_say_that_none_were_played(cli, file):
    result = cli("stats", "--data-dir", file(b"x" * 9999, FILE_NAME).parent)
    assert (result.status, result.out, "damaged" in result.err) == (1, "", True)


def test_a_damaged_backup_is_set_aside_and_made_afresh(sound, tmp_path, cli):
    folder = backed_up(tmp_path, "records", sound, sound[:PAGE] + bytes(len(sound) - PAGE))
    assert launch(folder) == ""
    (folder / FILE_NAME).unlink()
    assert played(cli, folder)[0] == GAMES + 1
    assert (folder / f"{BACKUP}.damaged-1").exists()


def test_a_backup_that_cannot_be_written_stops_no_saving(stored, cli):
    stored.with_name(BACKUP).mkdir()
    assert launch(stored.parent).count("is not being kept") == 1
    stored.with_name(BACKUP).rmdir()
    assert played(cli, stored.parent) == (GAMES + 1, "")


@posix_only
def test_every_copy_is_as_private_as_the_records(sound, tmp_path):
    folder = backed_up(tmp_path, "records", flipped(sound, 0), sound)
    (folder / FILE_NAME).chmod(0o600)
    rig = Rig("--data-dir", folder, folder=folder).keys(f"RESET {START} SPACE")
    rig.open("records").keys("S").open("classic").keys(f"RESET {START} SPACE")
    files = [path for path in folder.iterdir() if path.suffix != ".lock"]
    assert (len(files), {path.stat().st_mode & 0o777 for path in files}) == (5, {0o600})


@pytest.mark.parametrize("state", ["none", "version 1", "sound", "damaged"])
@pytest.mark.parametrize(
    "tool", ["stats", "replay --list", "review", "export", "replay --gif", "replay --keys X"]
)
def test_a_tool_that_only_reads_creates_and_changes_no_file(sound, tmp_path, cli, tool, state):
    (folder := tmp_path / "records").mkdir()
    data = {"version 1": FIXTURE.read_bytes(), "sound": sound, "damaged": flipped(sound, 0)}
    files = {FILE_NAME: data[state]} if state in data else {}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    cli(*tool.split(), *[tmp_path / "a.gif"] * ("gif" in tool), "--data-dir", folder)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == files


def test_nor_does_watching_a_file_or_looking_at_empty_records(file, tmp_path, cli):
    for command in (["replay", file(strangers.avf())], ["records"]):
        cli(*command, "--keys", "WAIT:9", "--data-dir", tmp_path / "records")
    assert not (tmp_path / "records").exists()


@posix_only
@pytest.mark.parametrize("existed", [False, True])
def test_the_default_folder_is_private(tmp_path, existed):
    if existed:
        (tmp_path / "records").mkdir(0o755)
    launch(tmp_path / "records")
    assert (tmp_path / "records").stat().st_mode & 0o077 == 0


@contextmanager
def full_disk():
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@posix_only
def test_on_a_full_disk_old_records_are_read_and_saving_catches_up(stored, cli):
    Rig(folder=stored.parent).close()
    with full_disk():
        count, _ = played(cli, stored.parent)
        rig = Rig(folder=stored.parent).keys("SPACE")
        resumed = "RESUME" in rig.text
        rig.keys(f"RETURN RESET {START} SPACE RESET {START} SPACE")
        rig.machine.flip(MONITOR, MONITOR.read("amber"))
    assert (count, resumed, len(rig.machine.notices)) == (GAMES, True, 1)
    rig.keys("RETURN").close()
    assert played(cli, stored.parent) == (GAMES + 2, "")
    rig = Rig(folder=stored.parent).keys("SPACE")
    assert (len(rig.game.moves), rig.machine.settings[MONITOR]) == (2, "amber")


@posix_only
def test_a_first_launch_on_a_full_disk_is_saved_at_exit(tmp_path, cli):
    with full_disk():
        rig = Rig(folder=tmp_path).keys(f"{START} SPACE RESET " * 2)
    rig.close()
    assert played(cli, tmp_path) == (2, "")


def test_a_disk_that_fills_after_launch_still_resumes_the_waiting_game(stored):
    rig = Rig(folder=stored.parent)
    rig.context.database.read("PRAGMA query_only = ON")
    assert "RESUME" in rig.keys("SPACE").text


@posix_only
def test_catching_up_never_overwrites_a_game_that_took_the_same_id(stored, cli):
    with full_disk():
        late = Rig("--player Cy", folder=stored.parent).keys(f"{START} SPACE RESET")
    Rig("--player Di", folder=stored.parent).keys(f"{START} SPACE RESET").close()
    late.close()
    assert played(cli, stored.parent) == (GAMES + 2, "")


def test_a_folder_that_cannot_be_entered_lets_play_go_on_with_a_notice(stored, cli, monkeypatch):
    def refusing(real):
        def call(path, *arguments, **options):
            if stored.parent.name in str(path):
                raise PermissionError(13, "Permission denied")
            return real(path, *arguments, **options)

        return call

    for name in ("stat", "mkdir", "scandir"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    result = cli("--keys", "SPACE RETURN RESET", "--data-dir", stored.parent)
    monkeypatch.undo()
    assert (result.status, "Permission denied" in result.err) == (0, True)


def test_a_death_that_was_undone_and_then_won_is_told_as_both(tmp_path, cli):
    rig = Rig("--coach", folder=tmp_path).keys(f"{START} SPACE").lose().keys("U").win()
    assert "LOST, THEN WON" in rig.keys("F4").text
    assert "was lost, then won" in rig.keys("R SPACE WAIT:999").words
    rig.close()
    for tool in (["replay", "--list"], ["review"]):
        assert "lost, then won" in cli(*tool, "--data-dir", tmp_path).out


_MIGRATES = """
import os, sys, time
from pathlib import Path
import apple2ui.records.file.old_rows
from apple2ui.records.file.database import Database
for folder in sys.stdin:
    if os.fork():
        os.wait()
        print("dead", flush=True)
        continue
    print(os.getpid(), flush=True)
    Database(Path(folder.strip()), print)
    time.sleep(60)
"""


@posix_only
@pytest.mark.parametrize("shared", [False, True])
def test_the_migration_killed_at_any_moment_loses_nothing(tmp_path, shared):
    dice = random.Random(1)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _MIGRATES], cwd=ROOT, text=True, **pipes) as child:
        for number in range(20):
            folder = folder_with(tmp_path, number, FIXTURE.read_bytes())
            with closing(sqlite3.connect(folder / FILE_NAME)) as other:
                if shared:
                    other.execute("SELECT * FROM games").fetchall()
                print(folder, file=child.stdin, flush=True)
                pid = int(child.stdout.readline())
                time.sleep(dice.random() * 0.012)
                os.kill(pid, 9)
                assert child.stdout.readline() == "dead\n"
                assert_version_1_is_whole(folder)
            assert not list(folder.glob("*damaged*"))


def test_a_game_that_could_not_be_saved_is_loaded_as_soon_as_it_can_be(tmp_path):
    rig = Rig(folder=tmp_path)
    rig.context.database.read("PRAGMA query_only = ON")
    rig.keys(f"{START} SPACE RESET").context.database.read("PRAGMA query_only = OFF")
    assert rig.context.games.load(1).outcome == "abandoned"


def test_another_programs_database_is_not_taken_for_empty_records(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
        with pytest.raises(MisshapenError):
            version_of(other)


def test_damage_in_a_large_file_is_mended_when_it_is_met_and_other_instances_go_on(
    stored, cli, monkeypatch
):
    monkeypatch.setattr("apple2ui.records.file.database._LARGEST_CHECKED_AT_LAUNCH", 0)
    playing = Rig("--player Cy", folder=stored.parent).keys(f"{START} SPACE")
    spoil(stored, "plays")
    notices = []
    first, second = (Database(stored.parent, notices.append) for _ in range(2))
    for database in (first, second):
        assert database.read("SELECT count(*) FROM plays") == [(0,)]
    playing.keys("RESET").close()
    assert (len(notices), len(list(stored.parent.glob("*damaged*")))) == (1, 1)
    assert played(cli, stored.parent) == (GAMES + 1, "")


def test_stats_has_sqlite_check_the_games_of_a_large_file(stored, cli, monkeypatch):
    monkeypatch.setattr("apple2ui.records.file.database._LARGEST_CHECKED_AT_LAUNCH", 0)
    spoil(stored, "by_date")
    count, notice = played(cli, stored.parent)
    assert (count, "is damaged" in notice) == (GAMES, True)


@pytest.fixture(scope="module")
def every_table(tmp_path_factory):
    """The bytes of a small file with a row in each table."""
    folder = tmp_path_factory.mktemp("every")
    cross(rig := door(folder).keys("SPACE"))
    rig.close()
    rig = Rig("sequel", folder=folder).keys("X D SPACE").lose().keys("X 1 SPACE")
    database, saved = rig.context.database, rig.context.last_game()
    learning.count_page(database, "Ann", "flags", 3)
    learning.count_answer(database, "Ann", "one number", solved=True)
    mistake = learning.Mistake(
        saved.id,
        1,
        replace(saved.layout, opened=saved.at_end().state.opened),
        saved.moves[-1].square,
    )
    learning.keep_mistakes(database, [mistake])
    rig.close()
    return (folder / FILE_NAME).read_bytes()


@pytest.mark.parametrize("value", ["'x'", "x'ff'"])
@pytest.mark.parametrize(
    "table",
    ["games", "boards", "moves", "players", "skills", "chapters", "mistakes", "scores", "plays"],
)
def test_a_wrong_type_in_any_column_is_passed_over_with_no_traceback(
    every_table, tmp_path, table, value
):
    with closing(sqlite3.connect(":memory:")) as model:
        schema.build(model, range(schema.VERSION))
        columns = [row[1] for row in model.execute(f"PRAGMA table_info({table})") if not row[-1]]
    for column in columns:
        folder = backed_up(tmp_path, column, every_table, every_table)
        alter(folder / FILE_NAME, f"UPDATE OR IGNORE {table} SET {column} = {value}")
        context = Rig("records", folder=folder).keys("RETURN RETURN").context
        database = context.database
        json.dumps([results.stats(database), results.finished(database)])
        context.games.claim(context.games.waiting("Ann"))
        days.streaks(days.first_tries(database, "Ann"), CHRISTMAS.date())
        list(learning.mistakes_to_put_right(database, "Ann"))
        counts = [
            *learning.pages_done(database, "Ann").values(),
            *map(sum, learning.progress(database, "Ann").values()),
            *(score.points for score in scores.table(database, CHRISTMAS, 9)),
            scores.plays_made(database, "Ann", CHRISTMAS),
        ]
        assert sum(counts) >= 0
        with closing(Database(None, print)) as other:
            finish(Importer(other, print, program="sequel", now=CHRISTMAS).bring_in([folder]))
        context.close()
        assert not list(folder.glob("*damaged*"))


def test_a_row_that_is_passed_over_is_named_once_and_counts_again_when_it_is_mended(stored, cli):
    alter(stored, "UPDATE games SET seconds = 'x' WHERE id = 1")
    count, notice = played(cli, stored.parent)
    assert (count, notice.count("Passed over 1 row of the records' table games")) == (GAMES - 1, 1)
    launch(stored.parent)
    alter(stored, "UPDATE games SET seconds = 1 WHERE id = 1")
    assert played(cli, stored.parent) == (GAMES + 1, "")


def test_the_drills_pass_over_a_skill_that_holds_text(every_table, tmp_path):
    folder = folder_with(tmp_path, "records", every_table)
    alter(folder / FILE_NAME, "UPDATE skills SET run = 'x'")
    rig = Rig("drills", folder=folder).keys("RETURN N N")
    assert "table skills" in rig.machine.notices[0]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_wrong_type_in_an_old_files_moves_does_not_stop_its_migration(tmp_path, cli, version):
    path = folder_with(
        tmp_path, "old", FIXTURE.with_name(f"version-{version}.sqlite3").read_bytes()
    )
    alter(path / FILE_NAME, "UPDATE moves SET seconds = 'x', x = x'ff'")
    assert "not being saved" not in launch(path)
    assert played(cli, path)[0] > 1


def test_damage_that_the_backup_makes_good_is_not_told_as_a_loss(stored):
    launch(stored.parent)
    spoil(stored, "moves")
    assert "could not" not in launch(stored.parent)


@posix_only
def test_the_backup_follows_the_records_when_they_are_made_private(stored):
    launch(stored.parent)
    stored.chmod(0o600)
    launch(stored.parent)
    assert stored.with_name(BACKUP).stat().st_mode & 0o777 == 0o600


def test_a_copy_that_cannot_be_saved_says_so(stored):
    rig = Rig("records", folder=stored.parent)
    rig.context.saving_folder = lambda: stored.with_name("missing")
    assert rig.keys("S").machine.notices[-1].startswith("Not saved")
