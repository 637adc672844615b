import compileall
import gc
import importlib
import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from PIL import Image

from apple2ui.cli.main import main
from tests import desktop
from tests.screenshots.compare import check_against

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Hundreds of tests start the program, which must not be compiled afresh for each."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(desktop.ROOT / "apple2ui", quiet=1)


def pytest_collection_finish():
    """Look for garbage seldom, as the program does."""
    gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--update-references", action="store_true", help="rewrite the screenshots")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test may touch the records or pictures of whoever runs it."""
    for name in (
        "HOME",
        "USERPROFILE",
        "XDG_DATA_HOME",
        "XDG_CONFIG_HOME",
        "WIN_PD_OVERRIDE_LOCAL_APPDATA",
    ):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    # Or each window would compile the shaders again.
    monkeypatch.setenv("MESA_SHADER_CACHE_DIR", str(tmp_path.parent / "shaders"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def file(tmp_path):
    def write(content, name="board.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def board(file):
    """A board file from rows separated by slashes."""
    return lambda rows: file(rows.replace("/", "\n"))


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture
def matches_reference(request):
    def check(image, name, tolerance=0):
        path = (
            Path(__file__).parent
            / "screenshots/references"
            / f"{re.sub('[^a-z0-9]+', '-', name)}.png"
        )
        if request.config.getoption("--update-references"):
            image.save(path, optimize=True)
        check_against(image, Image.open(path), path.stem, tolerance)

    return check


@pytest.fixture(scope="session")
def display():
    """The name of a private 1024x768 X display."""
    if sys.platform == "win32":
        pytest.skip("needs X11")
    if missing := desktop.missing_tools():
        reason = f"window tests need {', '.join(missing)}"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with desktop.x_server(1024, 768) as environment:
        yield environment["DISPLAY"]


@pytest.fixture(scope="session")
def any_display(request):
    """A value for DISPLAY, for tests that need pyglet but not X11. Windows needs none."""
    return "" if sys.platform == "win32" else request.getfixturevalue("display")


@pytest.fixture(scope="session")
def ms_toollib():
    """Another program's rules and odds, to compare with."""
    if os.environ.get("CI") and sys.platform != "win32":  # Wine 8 lacks a library that it needs
        return importlib.import_module("ms_toollib")
    return pytest.importorskip("ms_toollib", exc_type=ImportError)
