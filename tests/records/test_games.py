import errno
import json
import random
import shutil
import subprocess
import sys
import time

import pytest

from apple2ui.records import results
from apple2ui.records.file.database import Database
from tests.desktop import ROOT
from tests.rig import NEW_PLAYER, START, Rig

IN_PLAY = {
    "classic": f"{START} RIGHT RETURN Z*5 SPACE",
    "shapes": "SPACE RIGHT Z*3 RETURN SPACE",
    "mines": "SPACE 2 SPACE RCLICK:4,3 MCLICK:6,3",
    "lessons": "SPACE RETURN RETURN RIGHT SPACE",
    "typed": "RETURN 2 RETURN TYPE:C3 RETURN",
    "crossing": "SPACE 4 9",
    "sequel": f"{START} RIGHT RETURN Z*5 SPACE",
}


def outcomes(rig):
    return [game.outcome for game in reversed(results.finished(rig.context.database, 99))]


def timed_win(rig, seconds):
    rig.keys(f"SPACE WAIT:{seconds}").win()
    return "BEST TIME" in rig.text


def small(flags="", **options):
    return Rig(f"--width 6 --height 6 --no-guess {flags}", **options).keys(START)


def dense(flags="", **options):
    """Too many mines for the first move to win."""
    return Rig(f"--width 8 --height 8 --level 9 {flags}", **options).keys(START)


def test_every_started_game_ends_as_won_lost_or_abandoned():
    again = "X Z*3 RETURN"
    rig = small().keys("SPACE").win().keys(f"{again} SPACE").lose()
    rig.keys(f"{again} SPACE ESC RIGHT RETURN {again} SPACE RESET {again} RETURN RESET")
    assert outcomes(rig) == ["won", "lost", "abandoned", "abandoned"]


def test_a_win_says_when_it_is_a_best_time_for_that_size_and_level():
    rig = small()
    bests = [timed_win(rig.keys("RESET X Z*3 RETURN"), seconds) for seconds in (20, 30, 10)]
    assert bests == [True, False, True]
    assert timed_win(rig.keys("X RIGHT Z*3 RETURN"), 50)
    row = results.stats(rig.context.database)[0]
    assert row[:9] == ("Ann", "classic", "6x6 level 3, no-guess", 3, 3, 1, 3, 3, 10)


def test_a_tie_is_not_a_best_time():
    rig = dense()
    assert timed_win(rig, 20)
    assert not timed_win(rig.keys("X Z*3 RETURN"), 20)


def test_each_player_has_their_own_best_time(tmp_path):
    dense("--player Bob", folder=tmp_path).keys("SPACE WAIT:10").win().close()
    assert timed_win(dense(folder=tmp_path), 20)


@pytest.mark.parametrize(
    ("flags", "keys"),
    [("--seed 1", ""), ("--coach", "H"), ("--coach", "P"), ("--coach", "RETURN U")],
)
def test_a_chosen_seed_a_hint_or_an_undo_sets_no_best_time(flags, keys):
    rig = small(flags).keys(keys)
    assert not timed_win(rig, 5)
    assert [(row.won, row.best_seconds) for row in results.stats(rig.context.database)] == [
        (1, None)
    ]


def test_a_chosen_board_sets_no_best_time(board):
    assert not timed_win(Rig("--board", board(".*.")), 5)


def test_a_chosen_seed_sets_no_best_time_after_a_resume_either(tmp_path):
    dense("--seed 1", folder=tmp_path).keys("SPACE").close()
    assert not timed_win(Rig(folder=tmp_path).keys("SPACE RETURN"), 5)


@pytest.mark.parametrize(("keys", "player"), [("{} SPACE", "Bob"), ("SPACE {}", "Ann")])
def test_a_game_belongs_to_the_player_at_its_first_reveal(keys, player, cli, tmp_path):
    rig = dense(folder=tmp_path).keys(keys.format(f"{NEW_PLAYER} TYPE:Bob RETURN ESC"))
    rig.lose().close()
    assert json.loads(cli("stats", "--json", "--data-dir", tmp_path).out)[0]["player"] == player


def test_the_record_keeps_a_death_that_was_taken_back(tmp_path):
    small("--coach", folder=tmp_path).keys("SPACE").lose().keys("U").close()
    rig = Rig(folder=tmp_path).keys("SPACE RETURN").win()
    assert outcomes(rig) == ["lost"]


def test_a_loss_ends_the_streak_but_not_the_longest():
    rig = small()
    for ending in (Rig.win, Rig.win, Rig.lose, Rig.win):
        ending(rig.keys("SPACE")).keys("X Z*3 RETURN")
    (row,) = results.stats(rig.context.database)
    assert (row.win_rate, row.streak, row.best_streak) == (0.75, 1, 2)


@pytest.mark.parametrize("game", IN_PLAY)
def test_the_next_launch_resumes_from_the_pause_screen_with_everything_intact(game, tmp_path):
    first = Rig(f"{game} --seed 4", folder=tmp_path).keys(f"{IN_PLAY[game]} WAIT:12.5")
    screen = first.text
    first.close()
    rig = Rig(game, folder=tmp_path)
    assert rig.text == Rig(game).text
    assert "RESUME" in rig.keys("WAIT:500 RETURN WAIT:500").text
    assert rig.keys("RETURN").text == screen
    assert max(session.clock.seconds for session in rig.app.in_hand.in_play) == 12.5


def test_the_clock_is_saved_every_second(tmp_path):
    running, killed = tmp_path / "running", tmp_path / "killed"
    rig = dense(folder=running).keys("SPACE WAIT:1*3")
    shutil.copytree(running, killed, ignore=shutil.ignore_patterns("*.lock", "*-shm"))
    rig.close()
    assert "TIME 00:03" in Rig(folder=killed).keys("SPACE").text


def test_the_latest_saved_game_is_offered_first(board, tmp_path):
    for rows in (".*.", ".*.*."):
        Rig("--board", board(rows), folder=tmp_path).keys("SPACE").close()
    assert Rig(folder=tmp_path).keys("SPACE").game.faces() == ["1::::"]


def test_marks_made_before_the_first_reveal_resume_too(tmp_path):
    Rig(folder=tmp_path).keys(f"{START} RETURN").close()
    rig = Rig(folder=tmp_path).keys("SPACE RETURN Z SPACE")
    assert (rig.game.mines_left, rig.game.layout.mines.bit_count()) == (36, 37)


@pytest.mark.parametrize("keys", ["RESET", "RIGHT RETURN"])
def test_reset_and_abort_abandon_a_resumed_game(keys, tmp_path):
    small(folder=tmp_path).keys("SPACE").close()
    Rig(folder=tmp_path).keys(f"SPACE {keys}").close()
    rig = Rig(folder=tmp_path).keys("SPACE")
    assert "DIFFICULTY" in rig.text
    assert outcomes(rig) == ["abandoned"]


def test_a_saved_game_waits_for_its_own_player_in_any_letter_case(tmp_path):
    small("--player Straße", folder=tmp_path).keys("SPACE").close()
    assert "RESUME" not in Rig(folder=tmp_path).keys("SPACE").text
    assert "RESUME" in Rig("--player STRASSE", folder=tmp_path).keys("SPACE").text


def test_two_instances_lose_no_result_and_never_share_a_game(tmp_path):
    small(folder=tmp_path).keys("SPACE").close()
    one, two = Rig(folder=tmp_path).keys("SPACE"), Rig("--no-guess", folder=tmp_path).keys("SPACE")
    assert ("RESUME" in one.text, "RESUME" in two.text) == (True, False)
    two.keys("Z*3 RETURN SPACE")
    one.keys("RETURN").win()
    assert outcomes(two.lose()) == ["won", "lost"]


@pytest.mark.parametrize(
    "name",
    ["Zoë 李", "Robert'); DROP TABLE games;--", "\x1b]0;x\x07", "x" * 50_000],
    ids=["scripts", "sql", "escape", "long"],
)
def test_any_name_is_stored_whole_and_printed_harmlessly(name, cli, board, tmp_path):
    cli("--board", board("S*"), "--keys", "SPACE", "--player", name, "--data-dir", tmp_path)
    assert json.loads(cli("stats", "--json", "--data-dir", tmp_path).out)[0]["player"] == name
    for report in (
        cli("stats", "--data-dir", tmp_path),
        cli("replay", "--list", "--data-dir", tmp_path),
    ):
        assert all(line.isprintable() and len(line) < 150 for line in report.out.splitlines())


_PLAYS_UNTIL_KILLED = """
import os, sys
from pathlib import Path
import filelock
from tests.rig import START, Rig
Rig().keys(f"{START} SPACE").close()  # so that no child has anything to import
for _ in sys.stdin:
    if os.fork():
        os.wait()
        print("dead", flush=True)
        continue
    rig = Rig("--seed 1", folder=Path(sys.argv[1])).keys("SPACE")
    rig.keys("RETURN" if "RESUME" in rig.text else "Z*3 RETURN SPACE").at(19, 14)
    os.write(1, b"%d %d\\n" % (os.getpid(), len(rig.game.moves)))
    while True:
        rig.machine.press("\\r")
        os.write(1, b"%d\\n" % len(rig.game.moves))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="forks, to start 50 times quickly")
def test_kills_at_random_moments_lose_at_most_the_move_in_flight(tmp_path):
    import os
    import signal

    dice, made = random.Random(1), 1
    command = [sys.executable, "-c", _PLAYS_UNTIL_KILLED, tmp_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as player:
        for _ in range(50):
            print(file=player.stdin, flush=True)
            pid, resumed = map(int, player.stdout.readline().split())
            time.sleep(dice.random() * 0.001)
            os.kill(pid, signal.SIGKILL)
            assert resumed in (made, made + 1)
            made = max([resumed, *map(int, iter(lambda: player.stdout.readline().strip(), "dead"))])
    assert made > 50
    assert Database(tmp_path, pytest.fail).read("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("game", IN_PLAY)
def test_a_fields_description_comes_back_whole(game, tmp_path):
    helps = "--score-retraced" if game == "crossing" else "--no-guess --first-move open"
    rig = Rig(f"{game} --seed 4 {helps}", folder=tmp_path).keys(IN_PLAY[game])
    field = next(session.field for session in rig.app.in_hand.in_play if session.game.moves)
    rig.app.in_hand.leave_all()
    stored = rig.context.games.load(1).field
    assert stored.grid.squares == field.grid.squares
    assert stored._replace(grid=None, layout=None) == field._replace(grid=None, layout=None)


def test_a_log_that_cannot_be_written_is_told_of_and_play_goes_on(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("apple2ui.records.hand.Hold.note", refuse)
    rig = Rig(folder=tmp_path).keys(f"{START} SPACE")
    assert rig.game.started
    assert "not being saved" in rig.machine.notices[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no flock")
@pytest.mark.filterwarnings("ignore:.*flock")
def test_on_a_disk_with_no_flock_a_game_is_still_kept(tmp_path, monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOSYS, "no flock here")

    monkeypatch.setattr("fcntl.flock", flock)
    Rig(folder=tmp_path).keys(f"{START} SPACE").close()
    assert "SAVED GAME" in Rig(folder=tmp_path).keys("SPACE").text
