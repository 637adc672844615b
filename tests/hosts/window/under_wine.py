"""Windows Python's real window, given real key and mouse events through Wine.

Only `.ci/windows` runs this file, since it makes the Python and the Wine prefix.
"""

import os
import re
import subprocess
from contextlib import ExitStack

import pytest

from apple2ui.hosts.monitor.geometry import Placement
from apple2ui.settings import Settings
from tests.desktop import ROOT, eventually, running
from tests.hosts.window.conftest import Window
from tests.ptys import on_pty

PYTHON = ["wine", os.environ["WINDOWS_PYTHON"]]
MINEFIELD = [*PYTHON, "-m", "apple2ui"]
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
PATIENCE = 60  # seconds, for Wine to start on a busy machine

FIRST_ATTRIBUTE = """
from pyglet import options
options.shadow_window = False
from pyglet import gl
from apple2ui.hosts.monitor.geometry import Placement
from apple2ui.hosts.window.creation import open_window
from apple2ui.hosts.window.video.renderer import Renderer
from tests.rig import Rig

window, machine = open_window(fullscreen=False), Rig().machine
Renderer().draw(machine, Placement.fitted(*window.get_framebuffer_size(), machine.settings))
enabled, program = gl.GLint(), gl.GLint()
gl.glGetVertexAttribiv(0, gl.GL_VERTEX_ATTRIB_ARRAY_ENABLED, enabled)
gl.glGetIntegerv(gl.GL_CURRENT_PROGRAM, program)
print(enabled.value, gl.glGetAttribLocation(program.value, b"corner"), gl.glGetError())
"""

FAILED_OPENING = """
import ctypes, gc
from apple2ui.errors import NoWindowError
from apple2ui.hosts.window.creation import open_window

gc.disable()  # a collection may close the window too, but at no certain time
try:
    open_window(fullscreen=True)
except NoWindowError:
    print(ctypes.windll.user32.FindWindowW(None, "Minefield"))
"""


def run(*command):
    return subprocess.run(command, cwd=ROOT, text=True, timeout=PATIENCE, **PIPES)


def stop_wine():
    """Only this prefix's. It reads the scaling, and takes its display, when it starts again."""
    run("wineserver", "--kill")
    run("wineserver", "--wait")


def set_scaling(percent):
    setting = ("/v", "LogPixels", "/t", "REG_DWORD", "/d", str(96 * percent // 100), "/f")
    run("wine", "reg", "add", r"HKCU\Control Panel\Desktop", *setting).check_returncode()
    stop_wine()


def is_window_showing():
    return run("xdotool", "search", "--onlyvisible", "--name", "^Minefield$").returncode == 0


def quits(console):
    """The terminal swallows a Ctrl+Q that comes before the game has made it raw."""
    console.send("\x11").read(patience=0.2)
    return console.process.poll() is not None


@pytest.fixture(autouse=True)
def wine(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    yield
    stop_wine()


@pytest.fixture
def old_opengl(monkeypatch):
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    monkeypatch.setenv("MESA_GLSL_VERSION_OVERRIDE", "120")


@pytest.fixture
def launch():
    with ExitStack() as windows:

        def start(*arguments):
            process = windows.enter_context(running([*MINEFIELD, *map(str, arguments)], **PIPES))
            eventually(is_window_showing, PATIENCE)
            return Window(process)

        yield start


def test_a_game_is_won_by_keys(launch, board):
    window = launch("--board", board("S../..*"))
    assert window.size == (1024, 768)
    window.keys("space Right Right space").see("YOU WIN").keys("ctrl+q")
    assert window.process.wait(PATIENCE) == 0
    assert b"Traceback" not in window.process.stderr.read()


def test_a_click_finds_its_square_in_fullscreen_at_150_percent(launch, board, request):
    request.addfinalizer(lambda: set_scaling(100))
    set_scaling(150)
    scale = (
        "from pyglet import display; print(display.get_display().get_default_screen().get_scale())"
    )
    assert run(*PYTHON, "-c", scale).stdout.strip() == "1.5"
    window = launch("mines", "--graphics", "off", "--board", board("*..../...../...../....*"))
    assert window.size == (1024, 768)
    left, bottom, width, height, *_ = Placement.fitted(*window.size, Settings())
    x, y = left + 18 * width / 40, bottom + 10.5 * height / 24
    window.xdotool(f"mousemove {x:.0f} {y:.0f} click 1")
    eventually(lambda: window.text().splitlines()[10].strip() == "[] 1[][][]")


def test_drawing_uses_attribute_0_as_a_compatibility_context_may_demand():
    result = run(*PYTHON, "-c", FIRST_ATTRIBUTE)
    assert result.stdout.split() == ["1", "0", "0"], result.stderr


def test_a_window_that_failed_is_closed_at_once(old_opengl):
    result = run(*PYTHON, "-c", FAILED_OPENING)
    assert result.stdout.strip() == "0", result.stderr


def test_old_opengl_without_a_console_says_what_is_missing(old_opengl):
    result = run(*MINEFIELD)
    assert result.returncode == 1
    assert "OpenGL 3.1" in result.stderr
    assert "Traceback" not in result.stderr


def test_old_opengl_falls_back_to_the_console_and_leaves_no_window(old_opengl, display):
    with on_pty(command=["/usr/bin/env", *MINEFIELD], DISPLAY=display) as console:
        # Wine garbles the game's escape codes, so the game is known by its obeying Ctrl+Q.
        console.see("playing in the terminal", PATIENCE)
        assert not is_window_showing()
        assert console.process.poll() is None
        eventually(lambda: quits(console), PATIENCE)
        assert console.exit_status() == 0
        assert b"Traceback" not in console.received


def test_started_from_the_start_menu_with_old_opengl_a_dialog_says_so(old_opengl):
    windowless = PYTHON[1].replace("python.exe", "pythonw.exe")
    start = ["wine", "start", "/wait", "/d", f"Z:{ROOT}", "/unix", windowless]
    with running([*start, "-m", "apple2ui"], **PIPES):
        search = ("search", "--onlyvisible", "--name", "^Minefield$")
        dialog = ("xdotool", *search, "getwindowgeometry")  # and not the failed window, 768 high
        eventually(lambda: re.search(r"Geometry: \d+x1?\d\d$", run(*dialog).stdout), PATIENCE)
