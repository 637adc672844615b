"""Bad disks and bad files: play goes on, no figure is wrong, and all that can be read is kept."""

import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from apple2ui.machine.switches import MONITOR
from apple2ui.records.file.database import FILE_NAME, Database
from apple2ui.records.file.schema import MisshapenError, version_of
from tests.desktop import ROOT, eventually
from tests.engine.formats import strangers
from tests.records.test_database import FIXTURE, assert_version_1_is_whole
from tests.rig import START, Rig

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


def alter(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.fixture(scope="module")
def later(sound, tmp_path_factory):
    """The same file, with five more games than its backup would have."""
    folder = folder_with(tmp_path_factory.mktemp("later"), "records", sound)
    Rig("--seed 1", folder=folder).keys(f"RESET {START} SPACE " * 5 + "RESET").close()
    return (folder / FILE_NAME).read_bytes()


@pytest.mark.parametrize("has_backup", [True, False])
@pytest.mark.parametrize("place", [0, 16, 18, 21, 28, 44, 56, 60, 68, 100, 103, 108, PAGE - 1])
def test_a_changed_byte_in_the_first_page_loses_no_game(
    later, sound, tmp_path, cli, place, has_backup
):
    data = flipped(later, place)
    folder = backed_up(tmp_path, place, data, has_backup and sound)
    assert played(cli, folder)[0] == GAMES + 5
    if notices := launch(folder) + launch(folder):
        assert re.search(r"damaged\. \d+ games kept, 0 lost", notices)
        assert (folder / f"{FILE_NAME}.damaged-1").exists()
    assert played(cli, folder) == (GAMES + 7, "")


def test_a_bit_flipped_anywhere_in_the_schema_loses_no_game(sound, tmp_path, cli):
    with closing(sqlite3.connect(folder_with(tmp_path, "sound", sound) / FILE_NAME)) as connection:
        texts = [t.encode() for (t,) in connection.execute("SELECT sql FROM sqlite_master") if t]
    places = [sound.index(t) + n for t in texts if sound.count(t) == 1 for n in range(len(t))]
    for number, place in enumerate(random.Random(1).sample(places, 16)):
        data = flipped(sound, place, 0x80 >> number % 8)
        notice = launch(folder := folder_with(tmp_path, place, data))
        assert f"{GAMES + 1} games kept, 0 lost" in notice, place
        assert played(cli, folder) == (GAMES + 1, "")
        assert (folder / f"{FILE_NAME}.damaged-1").read_bytes() == data


@pytest.mark.parametrize(("filling", "has_backup"), [(b"\0", False), (b"\xa5", True)])
def test_whichever_page_is_damaged_every_game_is_kept_or_said_to_be_lost(
    later, sound, tmp_path, cli, filling, has_backup
):
    losses, latest_outlives_a_loss = set(), False
    for page in range(PAGE, len(later), PAGE):
        data = later[:page] + filling * PAGE + later[page + PAGE :]
        folder = backed_up(tmp_path, page, data, has_backup and sound)
        found = re.search(r", (\d+) lost", launch(folder) + launch(folder))
        losses.add(lost := int(found[1]) if found else 0)
        count, notice = played(cli, folder)
        if 0 < lost < GAMES and not latest_outlives_a_loss:
            latest_outlives_a_loss = bool(Rig(folder=folder).context.games.load(GAMES + 5))
        # The one waiting game is among the lost, but not among the played.
        assert (count + lost - 2 - (GAMES + 5) in (0, 1), notice) == (True, ""), page
    assert 0 in losses
    assert max(losses) <= 5 if has_backup else latest_outlives_a_loss


@pytest.mark.parametrize("remains", [b"", b"x" * 9999, None], ids=["empty", "garbage", "missing"])
def test_a_file_that_is_wholly_gone_comes_back_from_the_backup(sound, tmp_path, cli, remains):
    folder = backed_up(tmp_path, "records", remains or b"", sound)
    if remains is None:
        (folder / FILE_NAME).unlink()
    count, notice = played(cli, folder)
    assert (count, "any played since the backup of 20" in notice) == (GAMES, True)
    assert "any played since the backup" in launch(folder)
    assert played(cli, folder) == (GAMES + 1, "")


def test_with_nothing_readable_and_no_backup_stats_does_not_say_that_none_were_played(cli, file):
    result = cli("stats", "--data-dir", file(b"x" * 9999, FILE_NAME).parent)
    assert (result.status, result.out, "damaged" in result.err) == (1, "", True)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET x = 3 WHERE game = 1",
        "UPDATE boards SET layout = '??' WHERE game = 1",
        "UPDATE players SET name = 'Anm' WHERE id = 1",
        "UPDATE games SET seconds = 9.0 WHERE id = 1",
        "UPDATE games SET seconds = 'x' WHERE id = 1",
    ],
)
def test_a_game_that_has_changed_never_replaces_its_backup_and_is_put_right(
    sound, tmp_path, damage
):
    folder = backed_up(tmp_path, "records", sound, None)
    launch(folder)
    original = Rig(folder=folder).context.games.load(1)
    alter(folder / FILE_NAME, damage)
    assert "damaged" in launch(folder) + launch(folder)
    restored = Rig(folder=folder).context.games.load(1)
    assert (restored.player, restored.moves, restored.seconds, restored.at_end().faces()) == (
        original.player,
        original.moves,
        original.seconds,
        original.at_end().faces(),
    )


def test_a_backup_that_has_changed_never_overrules_the_records(stored, cli):
    launch(stored.parent)
    data = (backup := stored.with_name(BACKUP)).read_bytes()
    backup.write_bytes(flipped(data, data.rindex(b"*..."), 4))
    assert launch(stored.parent) + launch(stored.parent) == ""


def test_a_changed_name_hides_none_of_its_games(stored, cli):
    alter(stored, "UPDATE players SET name = 'Anm' WHERE id = 1")
    assert played(cli, stored.parent)[0] == GAMES


def test_text_that_no_longer_decodes_is_mended_and_never_backed_up(stored, cli):
    alter(stored, "UPDATE games SET started = CAST(x'ff' AS TEXT) WHERE id = 1")
    assert "damaged" in launch(stored.parent) + launch(stored.parent)
    result = cli("stats", "--csv", "--data-dir", stored.parent)
    assert (len(result.out.splitlines()), result.err) == (1 + GAMES + 2, "")


def test_a_changed_version_is_damage_unless_something_has_written_the_file(stored):
    launch(stored.parent)
    stored.write_bytes(flipped(stored.read_bytes(), 63, 4))
    assert ", 0 lost" in launch(stored.parent)
    alter(stored, "PRAGMA user_version = 7")
    assert "newer" in launch(stored.parent)


def test_a_game_that_makes_no_sense_is_taken_from_the_backup(stored, cli):
    launch(stored.parent)
    alter(stored, "UPDATE moves SET action = 'zz' WHERE game = 1")
    assert "first" in cli("review", 1, "--data-dir", stored.parent).out


def test_a_damaged_backup_is_replaced_and_never_restored(sound, tmp_path, cli):
    folder = backed_up(
        tmp_path, "records", flipped(sound, 0), sound[:PAGE] + bytes(len(sound) - PAGE)
    )
    assert f"{GAMES + 1} games kept, 0 lost" in launch(folder)
    (folder / FILE_NAME).unlink()
    assert played(cli, folder)[0] == GAMES + 1


def test_the_backup_is_refreshed_only_by_a_run_that_changed_something(stored):
    launch(stored.parent)
    (backup := stored.with_name(BACKUP)).write_bytes(b"untouched")
    Rig("records", folder=stored.parent).keys("RETURN").close()
    assert backup.read_bytes() == b"untouched"
    launch(stored.parent)
    assert backup.read_bytes().startswith(b"SQLite")


def test_a_large_file_is_backed_up_by_a_process_that_quitting_does_not_wait_for(
    stored, monkeypatch
):
    monkeypatch.setattr("apple2ui.records.file.backup._LARGEST_WAITED_FOR", 0)
    monkeypatch.setattr("apple2ui.records.file.backup.refresh", pytest.fail)
    launch(stored.parent)
    assert eventually(stored.with_name(BACKUP).exists)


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
    with full_disk():
        count, _ = played(cli, stored.parent)
        rig = Rig(folder=stored.parent).keys("SPACE")
        resumed = "RESUME" in rig.text
        rig.keys(f"RETURN RESET {START} SPACE RESET {START} SPACE")
        rig.machine.flip(MONITOR, MONITOR.read("amber"))
    assert (count, resumed, len(rig.machine.notices)) == (GAMES, True, 1)
    rig.keys("RETURN")
    assert played(cli, stored.parent) == (GAMES + 2, "")
    rig.close()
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


def test_stats_notices_damage_that_leaves_every_page_readable(stored, cli):
    data = stored.read_bytes()
    with closing(sqlite3.connect(stored)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_games_1'"
        ((page,),) = connection.execute(query)
    cells = (page - 1) * PAGE + 3  # where the page says how many entries it has
    stored.write_bytes(data[:cells] + (5).to_bytes(2) + data[cells + 2 :])
    count, notice = played(cli, stored.parent)
    assert (count, ", 0 lost" in notice) == (GAMES, True)


def test_a_file_is_repaired_under_another_instance_which_goes_on_saving(stored, cli):
    with closing(sqlite3.connect(stored)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'plays'")
    with stored.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"x" * PAGE)
    playing = Rig("--player Cy", folder=stored.parent).keys(f"{START} SPACE")
    notices = []
    with closing(Database(stored.parent, notices.append)) as other:
        other.read("SELECT * FROM plays")
    playing.keys("RESET").close()
    assert ", 0 lost" in notices[0]
    assert played(cli, stored.parent) == (GAMES + 1, "")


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


@pytest.mark.parametrize("value", ["''", "x'ff'"])
def test_a_wrong_type_in_any_column_of_a_game_gives_no_traceback(sound, tmp_path, cli, value):
    with closing(sqlite3.connect(folder_with(tmp_path, "sound", sound) / FILE_NAME)) as connection:
        columns = [
            (table, key, column)
            for table, key in (("games", "id"), ("boards", "game"), ("moves", "game"))
            for _, column, *_, is_key in connection.execute(f"PRAGMA table_info({table})")
            if not is_key and column != "finish_order"
        ]
    for table, key, column in columns:
        folder = folder_with(tmp_path, table + column, sound)
        with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
            connection.execute(f"UPDATE {table} SET {column} = {value} WHERE {key} >= {GAMES}")
        result = cli("--player", "Ann", "--keys", "SPACE RETURN WAIT:2", "--data-dir", folder)
        assert result.status == 0
        assert "damaged" in result.err or column != "seconds"
        assert played(cli, folder)[0] in (GAMES - 1, GAMES)
        assert cli("replay", "--list", "--data-dir", folder).status == 0
        Rig("records --player Bob", folder=folder).keys("RETURN*3").close()


def test_a_death_that_was_undone_and_then_won_is_told_as_both(tmp_path, cli):
    rig = Rig("--coach", folder=tmp_path).keys(f"{START} SPACE").lose().keys("U").win()
    assert "LOST, THEN WON" in rig.keys("F4").text
    assert "was lost, then won" in rig.keys("W WAIT:999").words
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


def test_a_repair_keeps_the_moves_of_newer_games_and_never_gives_out_an_id_twice(
    later, sound, tmp_path
):
    newest = Rig(folder=folder_with(tmp_path, "whole", later)).context.games.load(GAMES + 6)
    folder = backed_up(tmp_path, "damaged", later, sound)
    alter(folder / FILE_NAME, "UPDATE sqlite_sequence SET seq = 500 WHERE name = 'games'")
    alter(folder / FILE_NAME, "UPDATE games SET seconds = 'x' WHERE id = 1")
    assert "damaged" in launch(folder)
    games = Rig(folder=folder).context.games
    assert games.load(GAMES + 6).moves == newest.moves
    assert games.load(501)


def test_another_programs_database_is_not_taken_for_empty_records(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
        with pytest.raises(MisshapenError):
            version_of(other)
