import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import date

import pytest

from apple2ui.engine import crossing
from apple2ui.engine.dice import Dice
from apple2ui.records import results, scores
from apple2ui.records.file.database import Database
from tests.desktop import MINEFIELD, ROOT, eventually
from tests.hosts.door.dropfiles import door32, door_sys
from tests.ptys import on_pty, on_socket
from tests.rig import safe_path

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")

PATH = safe_path(crossing.plant(3, Dice(1)))
# A chosen seed would earn no points, so the door's own dice are loaded.
_LOADS_DICE = "import apple2ui.cli.wiring as w; w.fresh_seed = lambda: 1; import apple2ui.__main__"
LOADED_DICE = [sys.executable, "-c", _LOADS_DICE]
POINTS = 500 + 25 * len(PATH)


def go_on(caller):
    """Past a game's ending, which is deaf for a moment."""
    time.sleep(0.6)
    return caller.send(" ").see("YOUR SCORE")


@pytest.fixture
def call(tmp_path):
    """Starts a door for a caller, on a pty or a socket."""
    with ExitStack() as calls:

        def start(*words, socket=False, **caller):
            def arguments(handle=0):
                node = tmp_path / f"node{len(list(tmp_path.iterdir()))}"
                node.mkdir()
                (node / "door32.sys").write_bytes(door32(kind=2, handle=handle, **caller))
                return ["door", node, *words, "--data-dir", tmp_path / "records"]

            return calls.enter_context(
                on_socket(arguments, LOADED_DICE)
                if socket
                else on_pty(*arguments(), command=LOADED_DICE)
            )

        yield start


@pytest.fixture
def records(tmp_path):
    return lambda: Database(tmp_path / "records", pytest.fail)


@pytest.mark.parametrize("socket", [False, True])
def test_a_caller_is_greeted_plays_and_returns_to_the_board(call, socket):
    caller = call("/p2", socket=socket).see("WELCOME, WREN").see("MINUTES 45  PLAYS 2")
    caller.send(f"\r\n3{PATH}").see(f"{POINTS} POINTS").see("PLAYS 1")
    go_on(caller).send("q").see("Returning")
    assert caller.exit_status() == 0
    assert caller.received.isascii()
    assert socket or caller.cooked


@pytest.mark.parametrize("word", ["/S", "/s", "--no-status"])
def test_the_status_bar_can_be_hidden(call, word):
    assert not call(word).see("PRESS ANY KEY").shows("MINUTES")


def test_a_caller_without_ansi_is_told_in_plain_text(call):
    caller = call(emulation=0).see("ANSI is required")
    assert caller.exit_status() == 0
    assert b"\x1b" not in caller.received


@pytest.mark.parametrize("caller", [{}, {"emulation": 0}])
def test_parting_words_outlast_the_boards_scrolling(call, caller):
    viewer = call(**caller).send("" if caller else " q").see("Returning")
    viewer.screen.cursor_position(24, 1)
    viewer.screen.linefeed()
    viewer.screen.linefeed()
    assert viewer.shows("Returning")


def test_a_caller_reaches_only_the_game_and_a_name_stays_text(call):
    caller = call(name="\x1b[5;31mEve\x07\xa0!").see("?[5;31MEVE")
    caller.send(" \x1bOP\x1bOR\x1bOS\x1b[24~\x12\x1a\x03\x1c3\x1b\x1b[A\x1b[B").see("DETECTOR")
    caller.send(PATH)
    go_on(caller.see("YOU MADE IT"))
    assert b"\x1b[5;31m" not in caller.received.lower()
    assert b"Panel" not in caller.received


def test_a_held_key_does_not_use_up_plays(call):
    caller = call("/P5").see("WELCOME").send(" 59").see("DETECTOR")
    for _ in range(30):
        caller.send("6").read(0.01)
    assert caller.send("r").see("BOOM").shows("PLAYS 4")


@pytest.mark.parametrize("paste", ["\x1b[200~345\x1b[201~", "555 867 5309"])
def test_a_paste_makes_no_move_and_uses_no_play(call, paste):
    caller = call("/P5").see("WELCOME").send(" ").see("YOUR SCORE")
    caller.send(paste).read(0.2)
    assert caller.send("3").see("MINES 3").shows("PLAYS 4")
    assert b"?2004h" in caller.received


def test_r_redraws_after_line_noise(call):
    caller = call().send(" 3").see("DETECTOR")
    caller.screen.reset()
    assert caller.send("r").see("DETECTOR").see("FINISH")


@pytest.mark.parametrize("how", ["pty", "socket", "SIGHUP", "SIGTERM"])
def test_any_hang_up_ends_the_door_with_the_scores_whole(call, records, how):
    caller = call(socket=how == "socket").see("WELCOME").send(f" 3{PATH}")
    go_on(caller.see("YOU MADE IT")).send("39").see("WORTH 525")
    caller.process.send_signal(getattr(signal, how)) if "SIG" in how else caller.hang_up()
    assert caller.process.wait(10) == 0
    assert scores.table(records(), date.today(), 9) == [("Wren", POINTS, True)]
    assert [game.outcome for game in results.finished(records(), 9)] == ["abandoned", "won"]


def test_a_flood_to_a_caller_who_reads_nothing_does_not_outlive_the_call(call):
    caller = call(socket=True).see("WELCOME").send(" ")
    for _ in range(2000):
        caller.send("r" * 500)
    caller.hang_up()
    assert caller.process.wait(10) == 0


def test_on_pipes_it_finds_the_drop_file_here_and_keeps_only_the_name(file, tmp_path):
    file(door_sys(), "Door.Sys")
    result = subprocess.run(
        [*MINEFIELD, "door", "--seed", "1", "--data-dir", "records"],
        input=f" 3{PATH}".encode(),
        capture_output=True,
        cwd=tmp_path,
        env={"PYTHONPATH": ROOT},
    )
    stored = b"".join(path.read_bytes() for path in (tmp_path / "records").iterdir())
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Wren" in stored
    assert b"SECRET" not in stored + result.stdout
    assert b"A Caller" not in stored


def test_local_mode_needs_no_drop_file():
    with on_pty("door", "--local", "--player", "Sysop") as sysop:
        assert sysop.see("WELCOME, SYSOP").send(" q").exit_status() == 0


def test_callers_at_once_lose_no_score_and_cannot_exceed_their_plays(call, records):
    callers = [call("/P3", name=f"Caller {n % 3}", socket=n >= 6) for n in range(12)]
    for caller in callers:
        caller.see("WELCOME", seconds=60)
    for caller in callers:
        caller.send(" 3")
    for caller in callers:
        eventually(lambda caller=caller: caller.shows("DETECTOR") or caller.shows("NO PLAYS LEFT"))
    playing = [caller for caller in callers if caller.shows("DETECTOR")]
    for caller in playing:
        caller.send(PATH)
    for caller in playing:
        caller.see("YOU MADE IT")
    assert sorted(scores.table(records(), date.today(), 99)) == [
        (f"Caller {n}", 3 * POINTS, True) for n in range(3)
    ]
