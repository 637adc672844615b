import re
import shutil
import signal
import sys
from base64 import b64decode

import pytest

from tests.desktop import MINEFIELD, eventually
from tests.ptys import on_pty
from tests.rig import THE_DISK

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")

F1, F12, RIGHT, DOWN = "\x1bOP", "\x1b[24~", "\x1b[C", "\x1bOB"


def restored(terminal):
    last = terminal.received.rfind
    modes = [(b"?1049h", b"?1049l"), (b"?1000h", b"?1000l"), (b"?25l", b"?25h")]
    modes += [(b"?2004h", b"?2004l"), (b"?1004h", b"?1004l")]
    still_blinks = b"?12l" not in terminal.received
    return terminal.cooked and still_blinks and all(last(on) < last(off) for on, off in modes)


def test_a_game_with_arrows_pause_panel_bell_and_reset(board):
    with on_pty("--terminal", "--board", board(".*/..")) as terminal:
        terminal.see("SQUARES 004").send(" \x1b").see("RESUME").send("\r").see("!1:!")
        assert terminal.cell("1:").reverse
        terminal.send(F1).see("Guide").send(F1 + DOWN + " " + RIGHT + " ").see("YOU WIN")
        terminal.send(F12).see("AARON HEISS")
        assert b"\a" in terminal.received


def test_pasted_text_is_never_taken_for_keys_and_a_pasted_code_is_played(board):
    with on_pty("mines", "--terminal", "--board", board("S*../..../..**")) as terminal:
        terminal.see("MINES 003").send(" ").see(" 1[]")
        assert b"?2004h" in terminal.received
        terminal.send("\x1b[200~back in a sec, quick call\r\x1b[201~").see("Cannot open")
        assert terminal.shows(" 1[]")
        terminal.send("\x1b[200~5x3:0,1,u2008\x1b[201~").see("MINES 002")


def test_flashing_sends_only_the_cells_that_change():
    with on_pty("--terminal") as terminal:
        was = terminal.see("PRESS ANY KEY").cell("PRESS").reverse
        terminal.read(0.05)
        size = len(terminal.received)
        eventually(lambda: terminal.read() and terminal.cell("PRESS").reverse != was)
        assert len(terminal.received) - size < 150


@pytest.mark.parametrize("no_color", ["", "1"])
def test_the_mouse_and_colour(no_color):
    with on_pty("mines", "--terminal", NO_COLOR=no_color) as terminal:
        terminal.see("OBERON").send(" ").see("MINES 010").send("\x1b[<2;32;7M\x1b[<2;32;7m")
        assert (terminal.see("MINES 009").cell("##").bg == "default") == bool(no_color)
        assert terminal.screen.display[6].index("##") == 31


def test_a_small_terminal_is_told_the_size_and_a_resize_redraws():
    with on_pty("--terminal") as terminal:
        terminal.see("HEISS").resize(60, 20).see("Needs 40x24").resize(100, 30).see("HEISS")
        assert terminal.screen.display[22].index("AFTER") == 31


@pytest.mark.parametrize(
    "ending", ["\x11", "\x03", " zzz" + RIGHT + "\r", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"]
)
def test_the_terminal_is_restored_after_every_exit(ending):
    with on_pty("--terminal") as terminal:
        assert not terminal.see("HEISS").cooked
        if ending.startswith("SIG"):
            terminal.process.send_signal(getattr(signal, ending))
        else:
            terminal.send(ending)
        assert terminal.exit_status() == 0
        assert restored(terminal)


def test_and_after_a_crash():
    broken = "import apple2ui.machine.computer as c; del c.Machine.press; import apple2ui.__main__"
    with on_pty("--terminal", command=[sys.executable, "-c", broken]) as terminal:
        assert terminal.see("HEISS").send(" ").exit_status() == 1
        assert restored(terminal)


def test_ctrl_z_hands_the_terminal_to_the_shell_and_fg_takes_it_back():
    with on_pty(command=["/bin/sh", "-i"], PS1="shell>", ENV="") as terminal:
        terminal.see("shell>").send(" ".join([*MINEFIELD, "--terminal\n"])).see("HEISS")
        terminal.send("\x1a").see("Stopped")
        assert terminal.received.rfind(b"?1049h") < terminal.received.rfind(b"?1049l")
        terminal.send("fg\n")
        eventually(lambda: terminal.read() and not terminal.shows("Stopped"))
        terminal.send(" ").see("DIFFICULTY").send("\x11").see("shell>").send("exit\n").exit_status()


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell whose kill wakes the job")
@pytest.mark.parametrize("kill", ["kill %1", "kill -HUP %1", "bg; wait %1; kill %1"])
def test_a_suspended_game_can_be_killed_and_leaves_the_terminal_alone(kill):
    with on_pty(command=["/usr/bin/env", "bash", "--norc", "-ib"], PS1="shell>") as terminal:
        terminal.see("shell>").send(" ".join([*MINEFIELD, "--terminal\n"])).see("HEISS")
        terminal.send("\x1a").see("Stopped").send(f"{kill}\n").see("Done")
        assert terminal.received.count(b"?1049h") == 1
        terminal.send("exit\n").exit_status()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a window would open")
def test_with_no_display_it_says_why_and_plays_in_the_terminal():
    with on_pty() as terminal:
        terminal.see("HEISS")
        assert b"cannot open a window" in terminal.received.splitlines()[0]


def test_f3_f4_the_border_and_the_wheel():
    with on_pty("lessons", "--terminal") as terminal:
        terminal.see("F3 Disk").send("\x1bOS").see("LAST GAME").send("\x1bOS").see("MINES-ELEMENTS")
        terminal.send("\x1b[<0;2;2M\x1b[<0;2;2m").see(THE_DISK).send("\x1bOR").see("MINES-ELEMENTS")
        terminal.send(" ").see("INSIDE A TEXT").send("\x1b[<65;40;9M" * 9).see("YOUR OWN TEXT")


def test_losing_the_focus_pauses_and_no_unknown_key_does_anything(board):
    focus, f13, keypad = "\x1b[I", "\x1b[57376;5u", "\x1bOz"
    with on_pty("--terminal", "--board", board(".*./...")) as terminal:
        terminal.see("SQUARES 006").send(" ").see("SQUARES 005")
        terminal.send(focus + f13 + keypad + RIGHT * 2 + " ")
        terminal.see("!1:1!").send("\x1b[O").see("RESUME")


@pytest.mark.parametrize("esc_and_right", ["\x1b" + RIGHT, "\x1b[1;3C"])
def test_esc_and_a_key_that_arrive_together_are_both_taken(board, esc_and_right):
    with on_pty("--terminal", "--board", board(".*./...")) as terminal:
        terminal.see("SQUARES 006").send(" \x1b\r").see("SQUARES 005").send("\r").see("MINES 001")
        assert not terminal.shows("#")
        eventually(lambda: terminal.send(esc_and_right).see("> ABORT <"))


def test_the_terminals_own_cursor_rests_on_what_is_selected(board):
    def rests_on(text):
        terminal.read()
        cursor = terminal.screen.cursor
        return text in terminal.screen.display[cursor.y][cursor.x :][: len(text) + 3]

    with on_pty("--terminal", "--board", board(".*./...")) as terminal:
        terminal.see("SQUARES 006").send(" " + RIGHT + "\r").see("TIME 00:01")
        eventually(lambda: rests_on("#"))
        assert not rests_on("1")
        terminal.send("\x1b")
        eventually(lambda: rests_on("RESUME"))
        terminal.send(F12 + " " + DOWN)
        eventually(lambda: rests_on("HEIGHT"))


def test_a_copy_goes_to_the_clipboard_and_is_shown_whole(board):
    with on_pty("--terminal", "--board", board("S*")) as terminal:
        terminal.see("SQUARES").send(" ").see("YOU WIN").send("\x1bOS").see("Copy").read(0.6)
        terminal.send("c").see("select it here")
        copied = b64decode(re.search(rb"\x1b]52;c;(.*?)\x1b\\", terminal.received)[1])
        assert copied.startswith(b"2x1:")
        assert b"\n" + copied in terminal.received.rpartition(b"?1049l")[2]
        terminal.screen.reset()
        assert terminal.send("x").see("LAST GAME").send("\x11").exit_status() == 0
        assert restored(terminal)


def test_ctrl_q_quits_even_on_the_heels_of_esc():
    with on_pty("--terminal") as terminal:
        assert terminal.see("HEISS").send("\x1b\x11").exit_status() == 0


def test_and_on_the_heels_of_half_a_sequence():
    with on_pty("--terminal") as terminal:
        assert terminal.see("HEISS").send("\x1b[9\x11").exit_status() == 0
