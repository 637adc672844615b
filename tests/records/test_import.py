"""`minefield import`, and the same with no shell."""

import json
import os
import shutil
from pathlib import Path

import pytest

from apple2ui.engine.formats.reading import read
from apple2ui.records import results, rows
from apple2ui.records.file.database import FILE_NAME
from apple2ui.records.roll import roll
from tests.engine.formats import strangers
from tests.records.computers import Computer
from tests.records.test_damage import alter, full_disk, posix_only
from tests.rig import START, Rig

HERE = Path(__file__).parent


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "records"


@pytest.fixture
def run(cli, folder):
    return lambda *arguments: cli(*arguments, "--data-dir", folder)


def stats(run):
    return json.loads(run("stats", "--json").out)


def slower(milliseconds):
    return [*strangers.WIN[:-1], ("lr", 1250 + milliseconds, 1, 1)]


@pytest.mark.parametrize(("version", "games"), [(1, 4), (2, 2), (3, 1)])
def test_a_file_of_any_version_is_added_once_and_is_not_changed(run, tmp_path, version, games):
    (source := tmp_path / "source").mkdir()
    path = Path(shutil.copy(HERE / f"version-{version}.sqlite3", source / "mine.db"))
    before = path.read_bytes()
    assert run("import", path).out.startswith(f"Added {games} game")
    assert run("import", path).out.startswith(f"Added 0 games; {games} w")
    assert (list(source.iterdir()), path.read_bytes()) == ([path], before)


def test_a_folder_that_was_left_by_a_kill_is_read_whole_and_is_not_changed(run, tmp_path):
    old = Computer(tmp_path / "old", "olga")
    old.play_as_version_3(killed=True)
    before = {path: path.read_bytes() for path in old.folder.iterdir()}
    assert run("import", old.folder).out.startswith("Added 1 game; 0 were there already.\n")
    assert {path: path.read_bytes() for path in old.folder.iterdir()} == before


def test_each_bad_file_is_named_with_its_cause_and_stops_no_other(run, file, tmp_path):
    newer = Path(shutil.copy(HERE / "version-3.sqlite3", tmp_path / "newer.sqlite3"))
    alter(newer, "PRAGMA user_version = 99")
    (tmp_path / "empty").mkdir()
    causes = {
        tmp_path / "missing.avf": "No such file",
        tmp_path / "missing.sqlite3": "cannot read",
        tmp_path / "empty": "no records and no replays",
        newer: "newer Minefield",
        file(b"x" * 9999, "junk.sqlite3"): "not a records file",
        file(b"", "nothing.sqlite3"): "is empty",
        file(strangers.evf4()[:60], "cut.evf"): "truncated",
        file(strangers.evf4(strangers.WIN[:2]), "false.evf"): "says that it was won",
        file("S.*"): "neither a replay nor",
    }
    result = run("import", *causes, file(strangers.avf(), "good.avf"))
    assert result.status == 2
    assert result.out == "Added 1 game; 0 were there already; 9 files were refused.\n  Ann got 1\n"
    for path, cause in causes.items():
        assert any(str(path) in line and cause in line for line in result.err.splitlines()), path


def test_a_folder_gives_its_replays_at_any_depth_and_in_any_letter_case(run, tmp_path, file):
    (tmp_path / "replays/old").mkdir(parents=True)
    file(strangers.avf(), "replays/A.AVF")
    file(strangers.rmv(slower(500)), "replays/old/b.rmv")
    file("Not a replay", "replays/notes.txt")
    result = run("import", tmp_path / "replays")
    assert (result.status, result.out) == (0, "Added 2 games; 0 were there already.\n  Ann got 2\n")


def test_one_game_in_several_formats_is_added_once(run, file):
    paths = [file(write(), f"{write.__name__}.dat") for write in strangers.WRITERS]
    assert run("import", *paths).out == "Added 1 game; 4 were there already.\n  Ann got 1\n"


@pytest.mark.parametrize("extension", [".evf", ".rawvf"])
def test_our_own_export_is_there_already(run, folder, tmp_path, extension):
    Rig(folder=folder).keys(f"{START} SPACE WAIT:2.345").win().close()
    run("export", "--to", path := tmp_path / f"game{extension}")
    assert run("import", path).out == "Added 0 games; 1 was there already.\n"


@pytest.mark.parametrize(
    ("name", "flags", "player"),
    [(b"Zed", [], "Zed"), (b"Zed", ["--player", "Bob"], "Bob"), (b"", [], "Nobody")],
)
def test_a_replay_belongs_to_the_player_given_or_else_the_one_it_names(
    run, file, monkeypatch, name, flags, player
):
    monkeypatch.setattr("getpass.getuser", lambda: "secret")
    run("import", file(strangers.rmv(name=name)), *flags)
    assert [row["player"] for row in stats(run)] == [player]


def test_a_replay_ranks_by_time_with_its_date_and_can_be_studied(run, folder, file):
    run("import", file(strangers.avf()))
    (row,) = stats(run)
    assert (row["best_seconds"], row["best_bbbv_per_second"]) == (1.25, 2 / 1.25)
    assert "2020-02-01 10:00  Ann     Arbiter" in run("replay", "--list").out
    assert json.loads(run("review", 1, "--json").out)["bbbv_solved"] == 2
    rig = Rig("records", folder=folder).keys("Z*2 RETURN")
    assert "1. 2020-02-01" in rig.words
    assert "The game was won" in rig.keys("RETURN W WAIT:9").words


def test_a_replay_stays_out_of_the_win_rate_and_the_streaks(run, folder, file):
    Rig("sequel", folder=folder).keys("X 1 SPACE").lose().close()
    mines = ["*" * 9, "*" + "0" * 8, *["0" * 9] * 7]
    board = "\n".join(["Player: Ann", "Width: 9", "Height: 9", "Board:", *mines])
    run("import", file(f"{board}\n0 lc (130 130)\n0 lr (130 130)"))
    (row,) = stats(run)
    assert [row[key] for key in ("played", "won", "best_streak", "imported")] == [1, 0, 0, 1]
    database, everything = Rig(folder=folder).context.database, results.Group("Ann")
    assert results.recent(database, everything, 9)[2:4] == (1, 0)
    assert results.combined("Ann", results.totals(database, "Ann"))[2:4] == (1, 0)


@pytest.mark.parametrize(
    ("data", "field", "ranks"),
    [
        (strangers.rmv(mode=1), "3x3 with 2", False),
        (strangers.rmv(mode=2), "3x3 with 2", False),
        (strangers.rmv(mode=3), "3x3 with 2", False),
        (strangers.rawvf(keys="Mode: UPK"), "3x3 with 2", False),
        (strangers.rawvf(keys="Mode: Classic"), "3x3 with 2", True),
        (strangers.rmv(mode=5), "3x3 with 2, no-guess", True),
    ],
    ids=["known", "cheat", "other rules", "known in text", "classic", "no-guess"],
)
def test_a_replay_ranks_only_with_games_of_its_own_mode(run, file, data, field, ranks):
    run("import", file(data))
    assert [(row["field"], bool(row["best_seconds"])) for row in stats(run)] == [(field, ranks)]


@pytest.mark.parametrize(
    ("title", "program"),
    [("Minesweeper X 1.15", "Minesweeper X"), ("Minefield 2.0.0", "Minefield"), ("", "RAWVF")],
)
def test_a_program_is_named_without_its_version(title, program):
    assert read(strangers.rawvf(keys=f"Program: {title}")).program == program


def test_an_interruption_leaves_whole_games_and_the_rest_can_follow(
    run, folder, tmp_path, monkeypatch
):
    source = Computer(tmp_path / "source", "olga")
    played, put = source.play(5), rows.write

    def interrupted(sql, game, verdict, game_id):
        if put(sql, game, verdict, game_id) == 4:
            raise KeyboardInterrupt
        return game_id

    with monkeypatch.context() as patched:
        patched.setattr("apple2ui.records.rows._GAMES_A_BATCH", 2)
        patched.setattr("apple2ui.records.rows.write", interrupted)
        result = run("import", source.file)
    assert (result.status, result.out.split("\n")[0]) == (1, "Added 2 games; 0 were there already.")
    assert Computer(folder, "me").games() == played[:2]
    assert run("import", source.file).out.startswith("Added 3 games; 2 were there already.\n")


@posix_only
def test_an_import_that_cannot_be_saved_says_so_and_fails(run, file):
    path = file(strangers.avf())
    with full_disk():
        result = run("import", path)
    assert (result.status, "Added 0 games" in result.out) == (1, True)
    assert "cannot write to the records" in result.err


def test_the_records_screen_saves_a_copy_that_another_window_joins_after_a_question(folder):
    Rig(folder=folder).keys(f"{START} SPACE RESET").close()
    Rig("records --data-dir", folder, folder=folder).keys("S").close()
    (copy,) = folder.glob("minefield-*.sqlite3")
    rig = Rig("records")
    for answer, games in (("ESC", 0), ("RETURN", 1)):
        rig.machine.bring(copy)
        assert f"Add the games in {copy.name}" in rig.words
        assert len(results.finished(rig.keys(answer).context.database)) == games
    assert "ANN'S RECORDS" in rig.text
    assert list(rig.machine.notices) == ["Added 1 game; 0 were there already"]


def test_a_dropped_folder_or_several_replays_are_joined_but_one_replay_just_opens(tmp_path, file):
    replays = file(strangers.avf(), "a.avf"), file(strangers.avf(slower(500)), "b.avf")
    for dropped, games in ((replays[0], 0), (replays, 2), (tmp_path, 2)):
        rig = Rig()
        rig.machine.bring(dropped)
        assert len(results.finished(rig.keys("RETURN").context.database)) == games


def test_the_records_can_be_imported_into_themselves(run, folder):
    Rig(folder=folder).keys(f"{START} SPACE RESET").close()
    assert run("import", folder / FILE_NAME).out == "Added 0 games; 1 was there already.\n"


def test_importing_again_with_a_player_moves_replays_and_an_older_copy_does_not_undo_it(
    run, file, folder, tmp_path
):
    replay = file(strangers.rmv(name=b""))
    assert "Nobody got 1" in run("import", replay).out
    older = shutil.copy(folder / FILE_NAME, tmp_path / "older.sqlite3")
    assert "No game" in run("progress").out + run("progress").err.capitalize()
    moved = run("import", replay, "--player", "Friend").out
    assert moved == "Added 0 games; 1 was there already, of which 1 moved.\n  Friend got 1\n"
    run("import", replay, older)
    assert [row["player"] for row in stats(run)] == ["Friend"]


def test_ones_own_game_stays_ones_own_when_its_replay_is_imported_for_another(
    run, folder, tmp_path
):
    Rig(folder=folder).keys(f"{START} SPACE WAIT:2").win().close()
    run("export", "--to", path := tmp_path / "game.evf")
    run("import", path, "--player", "Bob")
    assert [row["player"] for row in stats(run)] == ["Ann"]


@pytest.mark.parametrize("extension", [".evf", ".rawvf"])
def test_our_export_of_an_abandoned_game_is_there_already(run, folder, tmp_path, extension):
    Rig("--level 9", folder=folder).keys(
        f"{START} SPACE WAIT:2 RIGHT*9 RETURN WAIT:7 RESET"
    ).close()
    run("export", "--to", path := tmp_path / f"game{extension}")
    assert run("import", path).out == "Added 0 games; 1 was there already.\n"


def test_importing_again_mends_a_replay_that_was_read_wrongly_and_adds_no_second(
    run, file, folder, tmp_path
):
    late = [("lc", 0, 2, 1), ("lr", 0, 2, 1), ("rc", 1250, 2, 0)]
    run("import", file(strangers.avf(late), "misread.avf"), "--player", "Me")
    older = shutil.copy(folder / FILE_NAME, tmp_path / "older.sqlite3")
    assert [row["best_seconds"] for row in stats(run)] == [None]
    run("import", file(strangers.avf(), "right.avf"), older)
    assert [(row["player"], row["imported"], row["best_seconds"]) for row in stats(run)] == [
        ("Me", 1, 1.25)
    ]


def test_on_screen_an_import_ends_by_asking_which_names_are_you(file, folder):
    names = [b"A. Smith", b"ann s", b"Bob", b""]
    paths = [file(strangers.rmv(slower(9 * n), name), f"{n}.rmv") for n, name in enumerate(names)]
    rig = Rig(folder=folder)
    rig.machine.drop(map(str, paths))
    assert "WHICH ARE YOU?" in rig.keys("RETURN").text
    rig.keys("PICK:Smith RETURN PICK:ann RETURN D")
    assert [player[:2] for player in roll(rig.context.database)] == [
        ("Ann", 2),
        ("Bob", 1),
        ("Nobody", 1),
    ]
    rig.close()


def test_imported_games_are_plain_to_see_with_their_dates_and_levels(run, folder, file):
    mines = ["*" * 9, "*" + "0" * 8, *["0" * 9] * 7]
    board = "\n".join(["Player: Ann", "Width: 9", "Height: 9", "Board:", *mines])
    os.utime(path := file(f"{board}\n0 lc (130 130)\n0 lr (130 130)"), (1.6e9, 1.6e9))
    run("import", path)
    rig = Rig("records", folder=folder)
    assert rig.line_with("Beginner") == ["Beginner", "-", "1"]
    assert ("replay" in rig.text, "won in all" in rig.text, "0/0" in rig.line_with("All")) == (
        True,
        False,
        False,
    )
    assert rig.keys("RETURN").line_with("2020-09")[1:3] == ["won", "Beginner"]
    assert "Replays: 1" in rig.text
    rig.close()
