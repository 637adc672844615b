"""The real window, under a window manager, with real key and mouse events."""

import os
import signal
import subprocess

import pytest
from PIL import Image
from platformdirs import user_data_path

from apple2ui.hosts.monitor.geometry import BorderLine, Placement
from apple2ui.machine.keys import SHORTCUTS_LINE
from apple2ui.machine.speaker import Sound, samples
from apple2ui.settings import Settings
from tests.desktop import MINEFIELD, ROOT, eventually
from tests.rig import NEW_PLAYER, THE_DISK, Rig, spelled
from tests.screenshots.compare import largest_difference

OPENGL_2 = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLES_VERSION_OVERRIDE": "2.0"}


def test_fullscreen_launch_a_win_on_ii_plus_keys_reset_twice_over_and_quit(launch, board):
    window = launch("--board", board(".*./***/..."), "--model", "ii+", "--effects", "crt")
    assert window.geometry == (0, 0, 1024, 768)
    window.keys("space Right Return Right space z z space Left space a z Left space").see("YOU WIN")
    window.xdotool("sleep 0.5")
    for reset in ("F12", "F12", "ctrl+F12", "ctrl+r", "ctrl+Pause", "ctrl+Pause"):
        window.keys("space").see("DIFFICULTY").keys(reset).see("AARON HEISS")
    window.keys("space z z z Right Return")
    assert (window.process.wait(10), window.process.stderr.read()) == (0, b"")


def test_the_pixels_agree_with_the_software_picture_through_toggles_and_a_resize(launch):
    window = launch().keys("space z")
    machine = Rig("--effects off").keys("SPACE Z").machine
    eventually(lambda: window.agrees_with(machine))
    window.keys("F11")
    eventually(lambda: window.size == (816, 653))
    window.xdotool("getactivewindow windowmove 0 0 windowsize 1000 620")
    eventually(lambda: window.size == (1000, 620) and window.agrees_with(machine))
    window.keys("alt+Return")
    eventually(lambda: window.size == (1024, 768) and window.agrees_with(machine))
    window.keys("Right").see("HEIGHT 16")


def test_a_held_key_repeats_until_released_and_does_not_dismiss_the_ending(launch, board):
    window = launch("--board", board("....*"))
    window.xdotool("keydown Right sleep 1.5 keyup Right keydown space sleep 1 keyup space")
    window.see("BOOM")


@pytest.mark.parametrize(("layout", "a", "z"), [("fr", 24, 25), ("de", 38, 29), ("ru", 38, 52)])
def test_a_and_z_work_on_other_layouts(launch, layout, a, z):
    window = launch()
    machine = Rig("--effects off").keys("SPACE Z Z A").machine
    subprocess.run(["setxkbmap", layout], check=True)
    window.keys(f"65 {z} {z} {a}")
    eventually(lambda: window.agrees_with(machine))


@pytest.mark.parametrize("layout", ["fr", "cz"])
def test_the_row_of_digits_needs_no_shift_on_other_layouts(launch, layout):
    window, control, one, three = launch(), 37, 10, 12
    subprocess.run(["setxkbmap", layout], check=True)
    window.keys(f"{control}+{three} {one} space")
    subprocess.run(["setxkbmap", "us"], check=True)
    window.see("Intermediate")


def test_a_name_is_typed_with_dead_keys(launch, monkeypatch, private_home):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    window = launch()
    subprocess.run(["setxkbmap", "us", "-variant", "intl"], check=True)
    acute, e, j, o, space = 48, 26, 44, 32, 65
    to_a_name = spelled(NEW_PLAYER).title().replace("Z", "z")
    window.keys(f"{to_a_name} {o} {acute} {space} {acute} {e} {o}").see("o'eo_")
    window.keys(f"{acute} {j} {e} Return").see("o'eoe")
    window.keys("ctrl+q").process.wait(10)
    assert any("o'éoe".encode() in path.read_bytes() for path in private_home.rglob("*.sqlite3*"))


def test_caps_lock_does_not_matter_and_the_keypad_works_with_numlock_on_or_off(launch):
    down, right = 88, 85
    window = launch().keys(f"space Caps_Lock 52 Caps_Lock {right} Num_Lock {down} {right} Num_Lock")
    window.see("HEIGHT 16").see("DIFFICULTY 4")


def test_being_minimised_pauses_and_swallows_no_key(launch, board):
    window = launch("--windowed", "--board", board(".*./...")).keys("space").see("SQUARES 005")
    name = window.xdotool("getactivewindow").strip()
    window.xdotool(f"keydown z windowminimize --sync {name} keyup z windowactivate --sync {name}")
    window.see("RESUME").keys("Return a z space").see("SQUARES 004")


@pytest.mark.parametrize("arguments", [[], ["--windowed"]])
def test_fullscreen_leaves_the_mouse_to_a_window_in_front(launch, arguments):
    behind = launch(*arguments).keys("F11" if arguments else "")
    eventually(lambda: behind.size == (1024, 768))
    front = launch("mines", "--windowed").see("OBERON")
    front.xdotool("mousemove 512 384 click 1")
    front.see("MINES 010")


@pytest.mark.parametrize("dpi", ["96", "192", "120.5"])
def test_the_mouse_finds_its_cell_through_curvature_and_hidpi(launch, dpi):
    subprocess.run(["xrdb", "-nocpp", "-merge"], input=f"Xft.dpi: {dpi}\n".encode(), check=True)
    window = launch("mines", "--windowed", "--width", 36, "--height", 18, "--effects", "crt")
    window.keys("space").see("MINES 030")
    left, top, width, height = window.geometry
    # The top left square is found by its colour, so this checks the shader against the geometry.
    lit = window.grab().getchannel("B").point(lambda level: 255 * (level > 120))
    below_counters = lit.crop((0, height // 8, width // 5, height // 3))
    x = below_counters.getbbox()[0] + width // 100
    y = lit.crop((x, 0, x + 1, height)).getbbox()[1] + 2
    window.xdotool(f"mousemove {left + x} {top + y} click 3")
    assert window.see("MINES 029").text().splitlines()[2].startswith("  #:")


def test_a_game_is_won_with_the_mouse(launch, board):
    window = launch(
        "mines",
        "--graphics",
        "off",
        "--effects",
        "crt",
        "--board",
        board("*..../...../...../....*"),
    )
    left, bottom, width, height, *_ = Placement.fitted(*window.size, Settings())

    def point(column, row):
        x, y = left + (16 + 2 * column) * width / 40, bottom + (9.5 + row) * height / 24
        return f"mousemove {x:.0f} {y:.0f}"

    chord = "mousedown 1 mousedown 3 mouseup 1 mouseup 3"
    window.xdotool(f"{point(1, 1)} click 1 {point(0, 0)} click 3 {point(1, 1)} {chord}")
    assert "8-)" in window.see("YOU WIN").text()


def test_f8_saves_what_is_on_screen_and_never_overwrites(launch, private_home):
    (private_home / "minefield-001.png").write_text("mine")
    window = launch("--effects", "crt").keys("space F9 F9 shift+F9 F8").see("WIDTH")
    assert (private_home / "minefield-001.png").read_text() == "mine"
    saved, above_notice = Image.open(private_home / "minefield-002.png"), (0, 0, 1024, 730)
    eventually(
        lambda: largest_difference(saved.crop(above_notice), window.grab().crop(above_notice)) == 0
    )
    assert window.agrees_with(Rig("--monitor amber --effects off").keys("SPACE").machine)


@pytest.mark.parametrize("ending", ["ctrl+q", signal.SIGINT, signal.SIGTERM])
def test_leaving_is_quiet_and_keeps_the_game(launch, ending, cli):
    window = launch("--seed", 1).keys("space z z z Return space").see("TIME")
    window.keys(ending) if ending == "ctrl+q" else window.process.send_signal(ending)
    assert window.process.wait(10) == 0
    # Reading the screen copies it, and a notice that had no time to show is printed.
    assert window.process.stderr.read() in (b"", b"minefield: Copied the screen as text\n")
    assert "RESUME" in cli("--keys", "SPACE", "--data-dir", user_data_path("minefield")).out


def test_sound_goes_to_the_systems_player(launch, file, monkeypatch):
    player = file('#!/bin/sh\ncp "$1" "$0.tmp" && mv "$0.tmp" "$0.heard"\n', "paplay")
    player.chmod(0o755)
    monkeypatch.setenv("PATH", f"{player.parent}:{os.environ['PATH']}")
    launch().keys("F12")
    eventually(player.with_suffix(".heard").exists)
    assert player.with_suffix(".heard").read_bytes().endswith(samples(Sound.BELL))


@pytest.mark.parametrize(
    ("variables", "cause"), [({"DISPLAY": ""}, "no display"), (OPENGL_2, "OpenGL 3.1")]
)
def test_with_no_window_and_no_terminal_a_dialog_says_what_is_missing(
    display, file, variables, cause
):
    dialog = file('#!/bin/sh\necho "$@" >"$0.shown"\n', "zenity")
    dialog.chmod(0o755)
    environment = {**os.environ, "DISPLAY": display, "PATH": str(dialog.parent), **variables}
    result = subprocess.run(MINEFIELD, env=environment, cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    shown = dialog.with_suffix(".shown")
    eventually(lambda: shown.exists() and cause in shown.read_text())


def test_fullscreen_follows_a_change_of_resolution(launch):
    """The display is shared, so only the window is resized, as a window manager would do it."""
    window = launch().keys("space")
    window.xdotool("getactivewindow set_window --overrideredirect 1 windowsize 800 600")
    machine = Rig("--effects off").keys("SPACE").machine
    eventually(lambda: window.size == (800, 600) and window.agrees_with(machine))


def test_ctrl_gives_the_function_keys_twins(launch):
    window = launch().keys("ctrl+3").see(THE_DISK).keys("ctrl+4").see("LAST GAME")
    window.keys("ctrl+1").see("Guide").keys("ctrl+f")
    eventually(lambda: window.size == (816, 653))


def test_f3_and_f4_from_every_program_and_the_border_by_mouse(launch):
    window = launch()
    for number in "134567890":
        window.keys("F4").see("LAST GAME").keys("F3").see(THE_DISK).keys(number)
    window.see("RECORDS").xdotool("mousemove 5 5 click 1 sleep 0.2")
    picture = Placement.fitted(1024, 768, Settings())
    caption = BorderLine.under(picture, f"{SHORTCUTS_LINE}   F11 Fullscreen   Ctrl+Q Quit")
    window.xdotool(f"mousemove {caption.left + 20} 755 click 1")
    window.see("Guide")


def test_the_borders_own_keys_can_be_clicked(launch):
    line = f"{SHORTCUTS_LINE}   F11 Fullscreen   Ctrl+Q Quit"
    caption = BorderLine.under(Placement.fitted(1024, 768, Settings()), line)

    def click(words):
        window = launch()
        x = next(x for x in range(1024) if caption.place_at(x, 13)[1] == line.index(words))
        window.xdotool(f"mousemove 5 5 click 1 sleep 0.2 mousemove {x} 755 click 1")
        return window

    assert click("Quit").process.wait(15) == 0
    window = click("Fullscreen")
    eventually(lambda: window.size == (816, 653))


def test_the_window_remembers_its_size(launch):
    window = launch("--windowed")
    window.xdotool("getactivewindow windowsize 700 500")
    eventually(lambda: window.size == (700, 500))
    window.keys("ctrl+q").process.wait(10)
    assert launch("--windowed").size == (700, 500)


def test_graphics_ctrl_click_and_the_one_and_a_half_click(launch, board):
    field = board("..*../...../..*../...../*...*")
    window = launch("mines", "--player", "Ann", "--board", field)
    rig = Rig("mines --graphics on --effects off --board", field)
    machine = rig.machine
    # A dot is only a pixel and a half wide here, so its middle may be blended with its neighbour.
    eventually(lambda: window.agrees_with(machine, tolerance=150))
    left, bottom, width, height, *_ = Placement.fitted(*window.size, Settings())
    tiles = rig.screen.pane.picture

    def point(column, row):
        x = tiles.box.x + (column + 0.5) * tiles.size.dots
        y = tiles.box.y + (row + 0.5) * tiles.size.height
        return f"mousemove {left + x * width / 560:.0f} {bottom + y * height / 192:.0f}"

    window.xdotool(
        f"{point(0, 0)} click 1 {point(2, 2)} keydown ctrl click 1 keyup ctrl"
        f" {point(2, 0)} mousedown 3 {point(1, 0)} mousedown 1 mouseup 1 mouseup 3"
    )
    rows = window.see("MINES 002").text().splitlines()[8:11]
    assert [row[16:21].replace(" ", "") for row in rows] == [".1##", ".22", ".1##"]


def test_f4_copies_a_code_and_pasting_it_plays_the_field(launch, board):
    window = launch("--board", board("S.*/.../..*"))
    window.keys("space Right Right Down space").see("YOU WIN").xdotool("sleep 0.5")
    window.keys("F4").see("C Copy").keys("c ctrl+v").see("SQUARES 009")
