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
from apple2ui.records.database import FILE_NAME, Database
from tests.desktop import ROOT
from tests.records.test_database import FIXTURE, assert_version_1_is_whole
from tests.rig import START, Rig

GAMES = 60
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
    assert (count, "0 lost" in notice) == (GAMES, True)


def test_a_bit_flipped_anywhere_in_the_schema_loses_no_game(sound, tmp_path, cli):
    with closing(sqlite3.connect(folder_with(tmp_path, "sound", sound) / FILE_NAME)) as connection:
        current = [
            text.encode() for (text,) in connection.execute("SELECT sql FROM sqlite_master") if text
        ]
    places = [
        sound.index(text) + n
        for text in current
        if sound.count(text) == 1
        for n in range(len(text))
    ]
    dice = random.Random(1)
    for number, place in enumerate(dice.sample(places, 24)):
        data = bytearray(sound)
        data[place] ^= 0x80 >> number % 8
        count, notice = played(cli, folder := folder_with(tmp_path, place, data))
        assert (count, f"{GAMES + 1} games kept, 0 lost" in notice) == (GAMES, True), place
        assert (folder / f"{FILE_NAME}.damaged-1").read_bytes() == data


@pytest.mark.parametrize("filling", [b"\0", b"\xa5"])
def test_whichever_page_is_damaged_every_game_is_counted_as_kept_or_lost(
    sound, tmp_path, cli, filling
):
    losses = []
    for page in range(PAGE, len(sound), PAGE):
        data = sound[:page] + filling * PAGE + sound[page + PAGE :]
        count, notice = played(cli, folder := folder_with(tmp_path, page, data))
        if found := re.search(r"(\d+) games? kept.*, (\d+) lost", notice):
            kept, lost = map(int, found.groups())
            assert (kept + lost, kept - count in (0, 1)) == (GAMES + 1, True), page
            losses.append(lost)
        else:
            assert count == GAMES or "Nothing in it" in notice, page
        rig = Rig(folder=folder).keys("SPACE RETURN RESET F4 W WAIT:9")
        rig.keys(f"RESET {START} SPACE RESET").close()
        assert played(cli, folder)[0] > count or "lost" in str(rig.machine.notices), page
    assert 0 in losses
    assert any(0 < lost < GAMES for lost in losses)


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
    assert "0 lost" in notices[0]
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
    assert "LOST, THEN WON" in rig.keys("W WAIT:999").text
    rig.close()
    for tool in (["replay", "--list"], ["review"]):
        assert "lost, then won" in cli(*tool, "--data-dir", tmp_path).out


_MIGRATES = """
import os, sys, time
from pathlib import Path
import apple2ui.records.version1
from apple2ui.records.database import Database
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
